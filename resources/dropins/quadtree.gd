# A quadtree for Godot 3 and Godot 4, which finds the boxes that touch each other, a box or a ray, and those
# nearest to a point. It comes from gridtune under the MIT licence, and is yours to keep and change.
#
# Each object is listed in every leaf that its box touches, and the cells on the border reach outward without
# end. A cell is split while more than `cell_limit` objects count in it, down to `max_depth`. A box runs from
# `position` to `end`, and touching counts. A call with a bad argument changes nothing: it pushes an error,
# and returns false or 0.

# warning-ignore-all:return_value_discarded

# gridtune: begin scene
const MAX_DEPTH = 8
const CELL_LIMIT = 16
const WORLD = Rect2(0, 0, 1024, 1024)
const LAYERS = {"default": 0}
const COLLISION_MASKS = [0x1]
const PASSIVE_LAYERS = 0x0
# gridtune: end scene

const ALL_LAYERS: int = 0xFFFFFFFF

const _GREATEST_ID: int = 4194303
const _ROUNDING: float = 1.0 / (1 << 20)  # More than a few steps in 32-bit floats lose, as a fraction.
const _EVERYWHERE: Rect2 = Rect2(-INF, -INF, INF, INF)  # Its end is NaN, so tests read `not end.x < x`.
const _BAD_BOX: String = "the box %s has a NaN or a negative size"
const _SETTINGS: String = "a max_depth from 0 to 16, a cell_limit of 1 or more, and a world with a size"


class _Cell:
	var x: float  # The centre. A coordinate exactly on a line is in the cell after it.
	var y: float
	var side: float
	var depth: int = 0
	var left: float = -INF  # Where the cell starts. On the border it has no start.
	var top: float = -INF
	var count: int = 0  # The objects that count toward a split. It is not kept at the greatest depth.
	var children: Array = []  # None, or top left, top right, bottom left and bottom right.
	var ids: Array = []  # Only a leaf has any.


var _max_depth: int = MAX_DEPTH
var _cell_limit: int = CELL_LIMIT
var _world: Rect2 = WORLD
var _pair_masks: Array = []  # For each layer, the layers that find_pairs pairs it with.
var _margin: float  # More than a coordinate in the world loses to rounding.
var _root: _Cell = _Cell.new()
var _unsettled: Array = []  # Cells whose counts have crossed the limit.
var _spare_cells: Array = []  # From before the last `clear`, since making a cell is slow.

# For each stored id, the squares in which its box's start and end may move with no change to the tree. Most
# moves stay in them. They are empty until a move has worked them out, and again after a split.
var _start_rooms: Dictionary = {}
var _end_rooms: Array = []

# By id. Arrays are faster to read than dictionaries.
var _boxes: Array = []
var _layer_bits: Array = []
var _masks: Array = []  # From _pair_masks.


## The setting may have "max_depth", "cell_limit" and "world".
func _init(setting: Dictionary = {}) -> void:
	for key in setting:
		var value = setting[key]
		var is_whole: bool = value is int or (value is float and value == int(value))
		if key == "max_depth" and is_whole and value >= 0 and value <= 16:
			_max_depth = int(value)
		elif key == "cell_limit" and is_whole and value >= 1:
			_cell_limit = int(value)
		elif key == "world" and value is Rect2 and _is_finite(value.end) and _side_of(value) > 0.0:
			_world = value
		else:
			push_error("Broadphase: %s cannot be %s; the setting is %s" % [key, value, _SETTINGS])
	for layer in COLLISION_MASKS.size():
		var skipped: int = PASSIVE_LAYERS if PASSIVE_LAYERS & (1 << layer) else 0
		_pair_masks.append(COLLISION_MASKS[layer] & ~skipped)
	_margin = (_world.position.length() + _side_of(_world)) * _ROUNDING
	clear()


## Stores an object. Memory grows with the greatest id, so use ids again.
func insert(id: int, box: Rect2, layer: int = 0) -> bool:
	if id < 0 or id > _GREATEST_ID:
		return _refuse("the id %d is not from 0 to %d" % [id, _GREATEST_ID])
	if id in _start_rooms:
		return _refuse("the id %d is already stored" % id)
	if layer < 0 or layer >= _pair_masks.size():
		return _refuse("the layer %d is not from 0 to %d" % [layer, _pair_masks.size() - 1])
	if box != box.abs():
		return _refuse(_BAD_BOX % box)
	if id >= _boxes.size():
		_end_rooms.resize(id + 1)
		_boxes.resize(id + 1)
		_layer_bits.resize(id + 1)
		_masks.resize(id + 1)
	_start_rooms[id] = Rect2()
	_boxes[id] = box
	_layer_bits[id] = 1 << layer
	_masks[id] = _pair_masks[layer]
	if _root.children:
		_edit(id, box, 1)
	else:  # The same, but faster, for a tree that has just been cleared.
		_root.ids.append(id)
		_root.count += 1
		if _root.count == _cell_limit + 1:
			_unsettled.append(_root)
	return true


## Gives an object another box.
func move(id: int, box: Rect2) -> bool:
	if box != box.abs():
		return _refuse(_BAD_BOX % box)
	if not (_start_rooms.get(id, Rect2()).has_point(box.position) and _end_rooms[id].has_point(box.end)):
		if not id in _start_rooms:
			return _refuse("the id %d is not stored" % id)
		_settle()
		_edit(id, _boxes[id], -1)
		var side: float = _edit(id, box, 1)
		_start_rooms[id] = _room_around(box.position, side)
		_end_rooms[id] = _room_around(box.end, side)
	_boxes[id] = box
	return true


func remove(id: int) -> bool:
	if not id in _start_rooms:
		return _refuse("the id %d is not stored" % id)
	_settle()
	_edit(id, _boxes[id], -1)
	return _start_rooms.erase(id)


func clear() -> void:
	_spare_cells = _cells_touching(_EVERYWHERE, _root)
	_root = _Cell.new()
	_root.side = _side_of(_world)
	_root.x = _world.position.x + _root.side / 2.0
	_root.y = _world.position.y + _root.side / 2.0
	_unsettled.clear()
	_start_rooms.clear()


func has(id: int) -> bool:
	return id in _start_rooms


## Fills `pairs` with a0, b0, a1, b1 and so on: the objects whose boxes touch and whose layers collide, unless
## both layers are passive. Returns the number of pairs.
func find_pairs(pairs: Array) -> int:
	pairs.clear()
	_settle()
	var earlier: Array = []
	for cell in _cells_touching(_EVERYWHERE, _root):
		var left: float = cell.left
		var top: float = cell.top
		var earlier_layers: int = 0
		earlier.clear()
		for id in cell.ids:
			if _masks[id] & earlier_layers:  # A crowd of bullets that ignore each other costs no tests.
				var box: Rect2 = _boxes[id]
				for other in earlier:
					if box.intersects(_boxes[other], true) and _masks[id] & _layer_bits[other]:
						# Two boxes may share several leaves. The pair belongs to the first of them, where
						# one or the other starts along each axis.
						var start: Vector2 = _boxes[other].position
						if start.x >= left or box.position.x >= left:
							if start.y >= top or box.position.y >= top:
								pairs.append(id)
								pairs.append(other)
			earlier_layers |= _layer_bits[id]
			earlier.append(id)
	return pairs.size() >> 1


## Fills `ids` with the objects whose boxes touch `box`, in no order, and returns their number. `mask` has a
## bit for each layer to find.
func query(box: Rect2, ids: Array, mask: int = ALL_LAYERS) -> int:
	ids.clear()
	if box != box.abs():
		return int(_refuse(_BAD_BOX % box))
	_settle()
	for leaf in _cells_touching(box, _root):
		if leaf.children:
			continue
		# An object is reported in the first leaf that it shares with the box.
		var left: float = leaf.left if box.position.x < leaf.left else -INF
		var top: float = leaf.top if box.position.y < leaf.top else -INF
		for id in leaf.ids:
			if box.intersects(_boxes[id], true):
				var start: Vector2 = _boxes[id].position
				if start.x >= left and start.y >= top and mask & _layer_bits[id]:
					ids.append(id)
	return ids.size()


## Fills `ids` with the objects whose boxes the segment touches, in the order in which it enters them.
func query_ray(from: Vector2, to: Vector2, ids: Array, mask: int = ALL_LAYERS) -> int:
	ids.clear()
	if not (_is_finite(from) and _is_finite(to)):
		return int(_refuse("the ray from %s to %s is not finite" % [from, to]))
	_settle()
	var near: Dictionary = {}
	_trace(_root, from, to, 0.0, 1.0, near)
	_keep_hits(near.keys(), from, to, mask, ids)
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
	_settle()
	# It searches a square that grows until it has the circle through the last of the nearest.
	var distances: Array = []
	var reach: float = _cells_touching(Rect2(point, Vector2.ZERO), _root).back().side / 2.0
	while count > 0:
		if reach > max_distance or reach > _root.side:
			reach = max_distance
		var near: Array = []
		query(Rect2(point, Vector2.ZERO).grow(reach + (reach + point.length()) * _ROUNDING), near, mask)
		_keep_nearest(near, point, count, max_distance, ids, distances)
		var needed: float = sqrt(distances.back()) if ids.size() == count else INF
		if needed <= reach or reach == max_distance:
			break
		reach = needed if needed < INF else 2.0 * reach
	return ids.size()


## Lists each leaf as {"box": Rect2, "depth": int}, for drawing.
func cells() -> Array:
	_settle()
	var found: Array = []
	for cell in _cells_touching(_EVERYWHERE, _root):
		if cell.children.size() == 0:
			var box: Rect2 = Rect2(cell.x - cell.side / 2.0, cell.y - cell.side / 2.0, cell.side, cell.side)
			found.append({"box": box, "depth": cell.depth})
	return found


# Adds an object to the tree if `change` is 1, and takes it out if that is -1. Returns the side of the
# smallest leaf that it touches.
func _edit(id: int, box: Rect2, change: int) -> float:
	var extent: float = box.size.length() + _margin  # It surely counts in any cell that is larger.
	var crossed_at: int = _cell_limit + int(change > 0)
	var touched: Array = _cells_touching(box, _root)
	for cell in touched:
		if cell.depth < _max_depth and (extent < cell.side or _counts(box, cell)):
			cell.count += change
			if cell.count == crossed_at:
				_unsettled.append(cell)
		if cell.children.size() == 0:
			if change > 0:
				cell.ids.append(id)
			else:
				cell.ids.erase(id)
	return touched.back().side


# An object counts toward a split only while it touches at most 2 cells along each axis at that depth.
# Otherwise a few large boxes on one spot would split everything under them.
func _counts(box: Rect2, cell: _Cell) -> bool:
	var last: float = (1 << cell.depth) - 1
	for axis in 2:
		var low: float = (box.position[axis] - _world.position[axis]) / cell.side
		var high: float = (box.end[axis] - _world.position[axis]) / cell.side
		if (floor(high) if high < last else last) - max(floor(low), 0.0) >= 2.0:
			return false
	return true


# Splits and merges wait for the next call that needs them, so that filling a cleared tree is one pass.
func _settle() -> void:
	while _unsettled:
		var cell: _Cell = _unsettled.pop_back()
		if cell.count <= _cell_limit:
			if cell.children:
				_merge(cell)
		elif cell.depth < _max_depth and cell.children.size() == 0:
			for id in cell.ids:
				_start_rooms[id] = Rect2()
			_split(cell)


func _split(cell: _Cell) -> void:
	for quarter in 4:
		var child: _Cell = _spare_cells.pop_back() if _spare_cells else _Cell.new()
		child.count = 0
		child.children.clear()
		child.ids.clear()
		child.side = cell.side / 2.0
		child.depth = cell.depth + 1
		child.x = cell.x + child.side * (0.5 if quarter & 1 else -0.5)
		child.y = cell.y + child.side * (0.5 if quarter & 2 else -0.5)
		child.left = cell.x if quarter & 1 else cell.left
		child.top = cell.y if quarter & 2 else cell.top
		cell.children.append(child)
	var x: float = cell.x
	var y: float = cell.y
	var top_left: Array = cell.children[0].ids
	var top_right: Array = cell.children[1].ids
	var bottom_left: Array = cell.children[2].ids
	var bottom_right: Array = cell.children[3].ids
	var small: float = cell.side / 2.0 - _margin if cell.depth + 1 < _max_depth else INF
	for id in cell.ids:
		var box: Rect2 = _boxes[id]
		var start: Vector2 = box.position
		var end: Vector2 = box.end
		if start.y < y:
			if start.x < x:
				top_left.append(id)
			if not end.x < x:
				top_right.append(id)
		if not end.y < y:
			if start.x < x:
				bottom_left.append(id)
			if not end.x < x:
				bottom_right.append(id)
		# The children's counts are their numbers of ids, less the objects that are too large to count.
		if box.size.length() >= small and not _counts(box, cell.children[0]):
			for child in cell.children:
				if child.ids.size() > 0 and child.ids.back() == id:
					child.count -= 1
	cell.ids = []
	for child in cell.children:
		child.count += child.ids.size()
		if child.count > _cell_limit and child.depth < _max_depth:
			_split(child)


func _merge(cell: _Cell) -> void:
	var distinct: Dictionary = {}
	for part in _cells_touching(_EVERYWHERE, cell):
		for id in part.ids:
			distinct[id] = true
	cell.ids = distinct.keys()
	cell.children = []


# The square of this side that has the point, less a margin for rounding. It is empty if the point is in
# that margin.
func _room_around(point: Vector2, side: float) -> Rect2:
	var corner: Vector2 = _world.position + ((point - _world.position) / side).floor() * side
	var room: Rect2 = Rect2(corner, Vector2(side, side)).grow(-_margin)
	return room if side > 2.0 * _margin and room.has_point(point) else Rect2()


# Lists a cell and those under it that the box touches, the deepest last.
func _cells_touching(box: Rect2, first: _Cell) -> Array:
	var left: float = box.position.x
	var top: float = box.position.y
	var right: float = box.end.x
	var bottom: float = box.end.y
	var found: Array = [first]
	for cell in found:  # The loop goes on through the cells that it adds.
		var children: Array = cell.children
		if children:
			var x: float = cell.x
			if top < cell.y:
				if left < x:
					found.append(children[0])
				if not right < x:
					found.append(children[1])
			if not bottom < cell.y:
				if left < x:
					found.append(children[2])
				if not right < x:
					found.append(children[3])
	return found


# Adds to the keys of `near` the ids that the ray may touch. It is in the cell from the fraction `enter` of
# its length to `leave`.
func _trace(cell: _Cell, from: Vector2, to: Vector2, enter: float, leave: float, near: Dictionary) -> void:
	if cell.children.size() == 0:
		var start: Vector2 = from * (1.0 - enter) + to * enter
		var piece: Rect2 = Rect2(start, from * (1.0 - leave) + to * leave - start).abs()
		piece = piece.grow((from.length() + to.length()) * _ROUNDING)
		for id in cell.ids:
			if piece.intersects(_boxes[id], true):
				near[id] = true
		return
	var across: float = _crossing(cell.x, from.x, to.x)
	var down: float = _crossing(cell.y, from.y, to.y)
	var earlier: float = across if across < down else down
	var later: float = down if across < down else across
	var first: int = int(to.x < from.x) + 2 * int(to.y < from.y)  # The child that it would reach first.
	if enter <= earlier:
		_trace(cell.children[first], from, to, enter, earlier if earlier < leave else leave, near)
	if earlier <= leave and enter <= later:
		var next: _Cell = cell.children[first ^ (1 if across < down else 2)]
		_trace(next, from, to, earlier if earlier > enter else enter, later if later < leave else leave, near)
		if across == down:  # Through the centre, it touches all four.
			_trace(cell.children[first ^ 1], from, to, across, across, near)
	if later <= leave:
		_trace(cell.children[first ^ 3], from, to, later if later > enter else enter, leave, near)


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


# The fraction of a ray at which it crosses a line.
func _crossing(line: float, from: float, to: float) -> float:
	if from == to:
		return INF if from < line else -INF
	return (line - from) / (to - from)


func _side_of(world: Rect2) -> float:
	var width: float = world.end.x - world.position.x
	var height: float = world.end.y - world.position.y
	return width if width > height else height


func _is_finite(point: Vector2) -> bool:
	return abs(point.x) + abs(point.y) < INF


func _refuse(problem: String) -> bool:
	push_error("Broadphase: " + problem)
	return false
