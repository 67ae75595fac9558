# A spatial hash for Godot 3 and Godot 4, which finds the boxes that touch each other, a box or a ray, and
# those nearest to a point. It comes from gridtune under the MIT licence, and is yours to keep and change.
#
# Each object is listed in every square cell that its box touches, and the cells have no bounds. A box runs
# from `position` to `end`, and touching counts. A call with a bad argument changes nothing: it pushes an
# error, and returns false or 0.

# gridtune: begin scene
const CELL_SIZE = 64.0
const WORLD = Rect2(0, 0, 1024, 1024)
const LAYERS = {"default": 0}
const COLLISION_MASKS = [0x1]
const PASSIVE_LAYERS = 0x0
# gridtune: end scene

const ALL_LAYERS: int = 0xFFFFFFFF

const _GREATEST_ID: int = 4194303
const _MOST_CELLS: int = 1024  # An object that touches more is kept out of the cells.
const _NUMBERED_CELLS: Rect2 = Rect2(-4e6, -4e6, 8e6, 8e6)  # A Vector2 cannot count much farther.
const _ROUNDING: float = 1.0 / (1 << 20)  # More than a few steps in 32-bit floats lose, as a fraction.
const _BAD_BOX: String = "the box %s has a NaN or a negative size"

var _cell_size: float = CELL_SIZE
var _pair_masks: Array = []  # For each layer, the layers that find_pairs pairs it with.
var _cells: Dictionary = {}  # Vector2(column, row): the ids there. No cell is empty.
var _oversized: Array = []  # The ids that are in no cell. Every search checks them.
var _spans: Dictionary = {}  # Each stored id: a Rect2 from its first cell to its last.

# By id. Arrays are faster to read than dictionaries.
var _boxes: Array = []
var _layers: Array = []


## The setting may have "cell_size".
func _init(setting: Dictionary = {}) -> void:
	for key in setting:
		var value = setting[key]
		if key == "cell_size" and (value is float or value is int) and value > 1e-30 and value < 1e30:
			_cell_size = value
		else:
			push_error("Broadphase: %s cannot be %s; the setting is a cell_size above 0" % [key, value])
	for layer in COLLISION_MASKS.size():
		var skipped: int = PASSIVE_LAYERS if PASSIVE_LAYERS & (1 << layer) else 0
		_pair_masks.append(COLLISION_MASKS[layer] & ~skipped)


## Stores an object. Memory grows with the greatest id, so use ids again.
func insert(id: int, box: Rect2, layer: int = 0) -> bool:
	if id < 0 or id > _GREATEST_ID:
		return _refuse("the id %d is not from 0 to %d" % [id, _GREATEST_ID])
	if id in _spans:
		return _refuse("the id %d is already stored" % id)
	if layer < 0 or layer >= _pair_masks.size():
		return _refuse("the layer %d is not from 0 to %d" % [layer, _pair_masks.size() - 1])
	if box != box.abs():
		return _refuse(_BAD_BOX % box)
	if id >= _boxes.size():
		_boxes.resize(id + 1)
		_layers.resize(id + 1)
	_boxes[id] = box
	_layers[id] = layer
	_link(id, _span_of(box))
	return true


## Gives an object another box.
func move(id: int, box: Rect2) -> bool:
	if box != box.abs():
		return _refuse(_BAD_BOX % box)
	var span: Rect2 = _span_of(box)
	if span != _spans.get(id):
		if not remove(id):
			return false
		_link(id, span)
	_boxes[id] = box
	return true


func remove(id: int) -> bool:
	if not id in _spans:
		return _refuse("the id %d is not stored" % id)
	var span: Rect2 = _spans[id]
	_spans.erase(id)
	if not _fits(span, _MOST_CELLS):
		_oversized.erase(id)
		return true
	for row in int(span.size.y) + 1:
		for column in int(span.size.x) + 1:
			var key: Vector2 = span.position + Vector2(column, row)
			var cell: Array = _cells[key]
			cell.erase(id)
			if not cell:
				_cells.erase(key)
	return true


func clear() -> void:
	_cells.clear()
	_oversized.clear()
	_spans.clear()


func has(id: int) -> bool:
	return id in _spans


## Fills `pairs` with a0, b0, a1, b1 and so on: the objects whose boxes touch and whose layers collide, unless
## both layers are passive. Returns the number of pairs.
func find_pairs(pairs: Array) -> int:
	pairs.clear()
	var earlier: Array = []
	for key in _cells:
		earlier.clear()
		for id in _cells[key]:
			var box: Rect2 = _boxes[id]
			for other in earlier:
				if box.intersects(_boxes[other], true):
					# Two boxes may share several cells. The pair belongs to the first of them, where one
					# or the other starts along each axis.
					if (_spans[id].position - key) * (_spans[other].position - key) == Vector2.ZERO:
						if _pair_masks[_layers[id]] & (1 << _layers[other]):
							pairs.append(id)
							pairs.append(other)
			earlier.append(id)
	var done: Dictionary = {}
	for id in _oversized:
		done[id] = true
		query(_boxes[id], earlier, _pair_masks[_layers[id]])
		for other in earlier:
			if not other in done:
				pairs.append(id)
				pairs.append(other)
	return pairs.size() >> 1


## Fills `ids` with the objects whose boxes touch `box`, in no order, and returns their number. `mask` has a
## bit for each layer to find.
func query(box: Rect2, ids: Array, mask: int = ALL_LAYERS) -> int:
	ids.clear()
	if box != box.abs():
		return int(_refuse(_BAD_BOX % box))
	var span: Rect2 = _span_of(box)
	var uses_cells: bool = _fits(span, _spans.size())
	for id in _oversized if uses_cells else _spans.keys():
		if box.intersects(_boxes[id], true) and mask & (1 << _layers[id]):
			ids.append(id)
	if not uses_cells:
		return ids.size()
	for row in int(span.size.y) + 1:
		for column in int(span.size.x) + 1:
			var offset: Vector2 = Vector2(column, row)
			var key: Vector2 = span.position + offset
			if key in _cells:
				for id in _cells[key]:
					if box.intersects(_boxes[id], true):
						if offset * (_spans[id].position - key) == Vector2.ZERO and mask & (1 << _layers[id]):
							ids.append(id)
	return ids.size()


## Fills `ids` with the objects whose boxes the segment touches, in the order in which it enters them.
func query_ray(from: Vector2, to: Vector2, ids: Array, mask: int = ALL_LAYERS) -> int:
	ids.clear()
	if not (_is_finite(from) and _is_finite(to)):
		return int(_refuse("the ray from %s to %s is not finite" % [from, to]))
	var ranks: Dictionary = {}
	for id in _near_ray(from, to):
		if mask & (1 << _layers[id]):
			var entry: float = _entry_into(_boxes[id], from, to)
			if entry <= 1.0:
				_rank(ranks, entry, id)
	return _list_in_order(ranks, ids)


## Fills `ids` with the `count` objects whose boxes are nearest to the point, nearest first. None is farther
## than `max_distance`.
func query_nearest(
	point: Vector2, count: int, ids: Array, max_distance: float = INF, mask: int = ALL_LAYERS
) -> int:
	ids.clear()
	if not _is_finite(point):
		return int(_refuse("the point %s is not finite" % point))
	if count < 0 or not max_distance >= 0.0:
		return int(_refuse("the count %d and the distance %s must be 0 or more" % [count, max_distance]))
	var ranks: Dictionary = {}
	var reach: float = _cell_size / 2.0 if _cell_size < max_distance else max_distance
	while _rank_within(reach, point, mask, ranks) < count and reach < max_distance:
		reach *= 2.0
		# Once the search would scan the objects anyway, one more is enough.
		if reach > max_distance or 2.0 * reach > _cell_size * sqrt(_spans.size()):
			reach = max_distance
	if _list_in_order(ranks, ids) > count:
		ids.resize(count)
	return ids.size()


func _span_of(box: Rect2) -> Rect2:
	var first: Vector2 = (box.position / _cell_size).floor()
	return Rect2(first, (box.end / _cell_size).floor() - first)


# It is false for an infinite box too, whose span may have a NaN.
func _fits(span: Rect2, most_cells: int) -> bool:
	return span.grow(0.5).get_area() <= most_cells and _NUMBERED_CELLS.encloses(span)


func _link(id: int, span: Rect2) -> void:
	_spans[id] = span
	if not _fits(span, _MOST_CELLS):
		_oversized.append(id)
		return
	for row in int(span.size.y) + 1:
		for column in int(span.size.x) + 1:
			var key: Vector2 = span.position + Vector2(column, row)
			if key in _cells:
				_cells[key].append(id)
			else:
				_cells[key] = [id]


# Gives a dictionary whose keys are the ids that the ray may touch. It takes the ray a column at a time.
func _near_ray(from: Vector2, to: Vector2) -> Dictionary:
	var margin: float = (from.length() + to.length() + _cell_size) * _ROUNDING
	var span: Rect2 = _span_of(Rect2(from, to - from).abs().grow(margin))
	if not (span.size.x + span.size.y < _spans.size() and _NUMBERED_CELLS.encloses(span)):
		return _spans
	var near: Dictionary = {}
	for id in _oversized:
		near[id] = true
	var step: Vector2 = to - from
	for column in range(int(span.position.x), int(span.end.x) + 1):
		var start: Vector2 = from
		var stop: Vector2 = to
		if step.x != 0.0:
			var left: float = column * _cell_size - from.x
			start = from + step * clamp((left - margin) / step.x, 0.0, 1.0)
			stop = from + step * clamp((left + _cell_size + margin) / step.x, 0.0, 1.0)
		var piece: Rect2 = Rect2(start, stop - start).abs().grow(margin)
		for row in range(int(floor(piece.position.y / _cell_size)), int(floor(piece.end.y / _cell_size)) + 1):
			var key: Vector2 = Vector2(column, row)
			if key in _cells:
				for id in _cells[key]:
					if piece.intersects(_boxes[id], true):
						near[id] = true
	return near


# Ranks the objects within `reach` of the point by their squared distances, and returns their number.
func _rank_within(reach: float, point: Vector2, mask: int, ranks: Dictionary) -> int:
	var near: Array = []
	query(Rect2(point, Vector2.ZERO).grow(reach + (reach + point.length()) * _ROUNDING), near, mask)
	ranks.clear()
	var count: int = 0
	for id in near:
		var box: Rect2 = _boxes[id]
		var x: float = point.x - (box.end.x if point.x > box.end.x else max(box.position.x, point.x))
		var y: float = point.y - (box.end.y if point.y > box.end.y else max(box.position.y, point.y))
		if x * x + y * y <= reach * reach:
			_rank(ranks, x * x + y * y, id)
			count += 1
	return count


# The fraction of the ray at which it enters the box, or INF. Dividing keeps an exact touch exact, which
# `min` and `max` would not: Godot 3 rounds their results to 32 bits.
static func _entry_into(box: Rect2, from: Vector2, to: Vector2) -> float:
	var enter: float = 0.0
	var leave: float = 1.0
	for axis in 2:
		var step: float = to[axis] - from[axis]
		var low: float = box.position[axis] - from[axis]
		var high: float = box.end[axis] - from[axis]
		if step != 0.0:
			var first: float = (low if step > 0.0 else high) / step
			var last: float = (high if step > 0.0 else low) / step
			enter = first if first > enter else enter
			leave = last if last < leave else leave
		elif low > 0.0 or high < 0.0:
			return INF
	return enter if enter <= leave else INF


# Ids are grouped by distance so that the engine's own sort can order them, which is far faster than a custom
# one and has the same name in Godot 3 and Godot 4.
static func _rank(ranks: Dictionary, distance: float, id: int) -> void:
	if distance in ranks:
		ranks[distance].append(id)
	else:
		ranks[distance] = [id]


static func _list_in_order(ranks: Dictionary, ids: Array) -> int:
	var distances: Array = ranks.keys()
	distances.sort()
	for distance in distances:
		var tied: Array = ranks[distance]
		tied.sort()
		for id in tied:
			ids.append(id)
	return ids.size()


static func _is_finite(point: Vector2) -> bool:
	return abs(point.x) + abs(point.y) < INF


static func _refuse(problem: String) -> bool:
	push_error("Broadphase: " + problem)
	return false
