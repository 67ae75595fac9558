# A spatial hash for Godot 3 and Godot 4, which finds the boxes that touch each other, a box or a ray, and
# those nearest to a point. It comes from gridtune under the MIT licence, and is yours to keep and change.
#
# Each object is listed in every square cell that its box touches, and the cells have no bounds. A box runs
# from `position` to `end`, and touching counts. A call with a bad argument changes nothing: it pushes an
# error, and returns false or 0.

# warning-ignore-all:return_value_discarded

# gridtune: begin scene
const CELL_SIZE = 64.0
const WORLD = Rect2(0, 0, 1024, 1024)
const LAYERS = {"default": 0}
const COLLISION_MASKS = [0x1]
const PASSIVE_LAYERS = 0x0
# gridtune: end scene

const ALL_LAYERS: int = 0xFFFFFFFF

const _GREATEST_ID: int = 4194303
const _MOST_CELLS: int = 1024  # An object that touches more is oversized, and so is one outside these.
const _NUMBERED_CELLS: Rect2 = Rect2(-4e6, -4e6, 8e6, 8e6)  # A Vector2 cannot count much farther.
const _ROUNDING: float = 1.0 / (1 << 20)  # More than a few steps in 32-bit floats lose, as a fraction.
const _NO_IDS: Array = []
const _BAD_BOX: String = "the box %s has a NaN or a negative size"

var _cell_size: float = CELL_SIZE
var _pair_masks: Array = []  # For each layer, the layers that find_pairs pairs it with.
var _cells: Dictionary = {}  # Vector2(column, row): the ids there. No cell is empty.
var _oversized: Array = []  # The ids that are in no cell. Every search checks them.
var _spans: Dictionary = {}  # Each stored id: a Rect2 of its cells, which is empty if it is oversized.

# By id. Arrays are faster to read than dictionaries.
var _boxes: Array = []
var _layer_bits: Array = []
var _masks: Array = []  # From _pair_masks.
var _first_cells: Array = []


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
		_layer_bits.resize(id + 1)
		_masks.resize(id + 1)
		_first_cells.resize(id + 1)
	_boxes[id] = box
	_layer_bits[id] = 1 << layer
	_masks[id] = _pair_masks[layer]
	var first: Vector2 = (box.position / _cell_size).floor()
	_link(id, Rect2(first, (box.end / _cell_size).floor() - first + Vector2.ONE), Rect2())
	return true


## Gives an object another box.
func move(id: int, box: Rect2) -> bool:
	if box != box.abs():
		return _refuse(_BAD_BOX % box)
	var first: Vector2 = (box.position / _cell_size).floor()
	var span: Rect2 = Rect2(first, (box.end / _cell_size).floor() - first + Vector2.ONE)
	if span != _spans.get(id, Rect2()):
		if not id in _spans:
			return _refuse("the id %d is not stored" % id)
		var old_span: Rect2 = _spans[id]
		_link(id, span, old_span)
		_unlink(id, old_span, _spans[id])
	_boxes[id] = box
	return true


func remove(id: int) -> bool:
	if not id in _spans:
		return _refuse("the id %d is not stored" % id)
	_unlink(id, _spans[id], Rect2())
	return _spans.erase(id)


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
		var earlier_layers: int = 0
		earlier.clear()
		for id in _cells[key]:
			if _masks[id] & earlier_layers:  # A crowd of bullets that ignore each other costs no tests.
				var box: Rect2 = _boxes[id]
				for other in earlier:
					if box.intersects(_boxes[other], true):
						# Two boxes may share several cells. The pair belongs to the first of them, where
						# one or the other starts along each axis.
						if (_first_cells[id] - key) * (_first_cells[other] - key) == Vector2.ZERO:
							if _masks[id] & _layer_bits[other]:
								pairs.append(id)
								pairs.append(other)
			earlier_layers |= _layer_bits[id]
			earlier.append(id)
	var near: Array = []
	var done: Dictionary = {}
	for id in _oversized:
		done[id] = true
		query(_boxes[id], near, _masks[id])
		for other in near:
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
	var uses_cells: bool = span.get_area() <= _spans.size() and _NUMBERED_CELLS.encloses(span)
	var scanned: Array = _oversized if uses_cells else _spans.keys()
	for id in scanned:
		if box.intersects(_boxes[id], true) and mask & _layer_bits[id]:
			ids.append(id)
	if not uses_cells:
		return ids.size()
	for row in int(span.size.y):
		for column in int(span.size.x):
			var offset: Vector2 = Vector2(column, row)
			var key: Vector2 = span.position + offset
			for id in _cells.get(key, _NO_IDS):
				if box.intersects(_boxes[id], true):
					if offset * (_first_cells[id] - key) == Vector2.ZERO and mask & _layer_bits[id]:
						ids.append(id)
	return ids.size()


## Fills `ids` with the objects whose boxes the segment touches, in the order in which it enters them.
func query_ray(from: Vector2, to: Vector2, ids: Array, mask: int = ALL_LAYERS) -> int:
	ids.clear()
	if not (_is_finite(from) and _is_finite(to)):
		return int(_refuse("the ray from %s to %s is not finite" % [from, to]))
	_keep_hits(_near_ray(from, to), from, to, mask, ids)
	return ids.size()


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
	# It searches a square that grows until it has the circle through the last of the nearest.
	var distances: Array = []
	var reach: float = _cell_size / 2.0
	while count > 0:
		if reach > max_distance or reach > _cell_size * sqrt(_spans.size()):
			reach = max_distance
		var near: Array = []
		query(Rect2(point, Vector2.ZERO).grow(reach + (reach + point.length()) * _ROUNDING), near, mask)
		_keep_nearest(near, point, count, max_distance, ids, distances)
		var needed: float = sqrt(distances.back()) if ids.size() == count else INF
		if needed <= reach or reach == max_distance:
			break
		reach = needed if needed < INF else 2.0 * reach
	return ids.size()


# The cells that a box touches. `insert` and `move` have this written out, since a call takes as long.
func _span_of(box: Rect2) -> Rect2:
	var first: Vector2 = (box.position / _cell_size).floor()
	return Rect2(first, (box.end / _cell_size).floor() - first + Vector2.ONE)


# Lists the object in the cells of `span`, except those of `kept`, where it is already.
func _link(id: int, span: Rect2, kept: Rect2) -> void:
	if not (span.get_area() <= _MOST_CELLS and _NUMBERED_CELLS.encloses(span)):
		_spans[id] = Rect2()
		_oversized.append(id)
		return
	var first: Vector2 = span.position
	_spans[id] = span
	_first_cells[id] = first
	for row in int(span.size.y):
		for column in int(span.size.x):
			var key: Vector2 = first + Vector2(column, row)
			if not kept.has_point(key):
				var cell: Array = _cells.get(key, _NO_IDS)
				if cell:
					cell.append(id)
				else:
					_cells[key] = [id]


func _unlink(id: int, span: Rect2, kept: Rect2) -> void:
	if span == Rect2():
		_oversized.erase(id)
	for row in int(span.size.y):
		for column in int(span.size.x):
			var key: Vector2 = span.position + Vector2(column, row)
			if not kept.has_point(key):
				var cell: Array = _cells[key]
				cell.erase(id)
				if cell.size() == 0:
					_cells.erase(key)


# Lists the ids that the ray may touch. It takes the ray a column at a time, unless a scan is shorter.
func _near_ray(from: Vector2, to: Vector2) -> Array:
	var margin: float = (from.length() + to.length() + _cell_size) * _ROUNDING
	var span: Rect2 = _span_of(Rect2(from, to - from).abs().grow(margin))
	if not (span.size.x + span.size.y < _spans.size() and _NUMBERED_CELLS.encloses(span)):
		return _spans.keys()
	var near: Dictionary = {}
	for id in _oversized:
		near[id] = true
	var step: Vector2 = to - from
	for column in range(int(span.position.x), int(span.end.x)):
		var start: Vector2 = from
		var stop: Vector2 = to
		if step.x != 0.0:
			var left: float = column * _cell_size - from.x
			start = from + step * clamp((left - margin) / step.x, 0.0, 1.0)
			stop = from + step * clamp((left + _cell_size + margin) / step.x, 0.0, 1.0)
		var piece: Rect2 = Rect2(start, stop - start).abs().grow(margin)
		for row in range(int(floor(piece.position.y / _cell_size)), int(floor(piece.end.y / _cell_size)) + 1):
			for id in _cells.get(Vector2(column, row), _NO_IDS):
				if piece.intersects(_boxes[id], true):
					near[id] = true
	return near.keys()


# Puts the nearest of `near` in `ids`, in order, and the squares of their distances in `distances`.
func _keep_nearest(
	near: Array, point: Vector2, count: int, max_distance: float, ids: Array, distances: Array
) -> void:
	ids.clear()
	distances.clear()
	near.sort()  # So that equal distances go by id.
	var limit: float = max_distance * max_distance * (1.0 + 4e-16)  # Squaring may round a root down.
	for id in near:
		var box: Rect2 = _boxes[id]
		var x: float = point.x - (box.end.x if point.x > box.end.x else max(box.position.x, point.x))
		var y: float = point.y - (box.end.y if point.y > box.end.y else max(box.position.y, point.y))
		var distance: float = x * x + y * y
		if distance <= limit:
			var place: int = distances.bsearch(distance, false)
			distances.insert(place, distance)
			ids.insert(place, id)
			if ids.size() > count:
				ids.pop_back()
				limit = distances.pop_back()


# Puts those of `near` that the ray touches in `ids`, in order. Dividing keeps an exact touch exact, which
# `min` and `max` would not: Godot 3 rounds their results to 32 bits.
func _keep_hits(near: Array, from: Vector2, to: Vector2, mask: int, ids: Array) -> void:
	near.sort()  # So that equal distances go by id.
	var entries: Array = []
	for id in near:
		var box: Rect2 = _boxes[id]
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
				enter = INF
		if enter <= leave and mask & _layer_bits[id]:
			var place: int = entries.bsearch(enter, false)
			entries.insert(place, enter)
			ids.insert(place, id)


func _is_finite(point: Vector2) -> bool:
	return abs(point.x) + abs(point.y) < INF


func _refuse(problem: String) -> bool:
	push_error("Broadphase: " + problem)
	return false
