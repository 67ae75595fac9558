# A quadtree for Godot 3 and Godot 4, which finds the boxes that touch each other, a box or a ray, and those
# nearest to a point. It comes from gridtune under the MIT licence, and is yours to keep and change.
#
# Each object is listed in every leaf that its box touches, and the cells on the border reach outward without
# end. A cell is split while more than `cell_limit` objects count in it, down to `max_depth`. A box runs from
# `position` to `end`, and touching counts. A call with a bad argument changes nothing: it pushes an error,
# and returns false or 0.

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
const _BAD_BOX: String = "the box %s has a NaN or a negative size"
const _SETTINGS: String = "a max_depth from 0 to 16, a cell_limit of 1 or more, and a world with a size"


class Cell:
	var x: float  # The centre. A coordinate exactly on a line is in the cell after it.
	var y: float
	var side: float
	var depth: int = 0
	var left: float = -INF  # Where the cell starts, which on the border is nowhere.
	var top: float = -INF
	var count: int = 0  # The objects that count toward a split.
	var children: Array = []  # None, or top left, top right, bottom left and bottom right.
	var ids: Array = []  # Only a leaf has any.


var _max_depth: int = MAX_DEPTH
var _cell_limit: int = CELL_LIMIT
var _world: Rect2 = WORLD
var _pair_masks: Array = []  # For each layer, the layers that find_pairs pairs it with.
var _root: Cell
var _unsettled: Array = []  # Cells whose counts have crossed the limit.

# Each stored id: a Rect2 in which its box may start without a change to the tree, which may be empty.
var _start_rooms: Dictionary = {}

# By id. Arrays are faster to read than dictionaries.
var _end_rooms: Array = []
var _boxes: Array = []
var _layers: Array = []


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
		_layers.resize(id + 1)
	_start_rooms[id] = Rect2()
	_boxes[id] = box
	_layers[id] = layer
	_edit(_root, id, box, 1)
	return true


## Gives an object another box.
func move(id: int, box: Rect2) -> bool:
	if not id in _start_rooms:
		return _refuse("the id %d is not stored" % id)
	if box != box.abs():
		return _refuse(_BAD_BOX % box)
	if not (_start_rooms[id].has_point(box.position) and _end_rooms[id].has_point(box.end)):
		_settle()
		_edit(_root, id, _boxes[id], -1)
		var side: float = _edit(_root, id, box, 1)
		_start_rooms[id] = _room_around(box.position, side)
		_end_rooms[id] = _room_around(box.end, side)
	_boxes[id] = box
	return true


func remove(id: int) -> bool:
	if not id in _start_rooms:
		return _refuse("the id %d is not stored" % id)
	_settle()
	_edit(_root, id, _boxes[id], -1)
	return _start_rooms.erase(id)


func clear() -> void:
	_root = Cell.new()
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
	var earlier: Array = []
	_settle()
	for leaf in _leaves_under(_root):
		var left: float = leaf.left
		var top: float = leaf.top
		earlier.clear()
		for id in leaf.ids:
			var box: Rect2 = _boxes[id]
			for other in earlier:
				if box.intersects(_boxes[other], true):
					# Two boxes may share several leaves. The pair belongs to the first of them, where one
					# or the other starts along each axis.
					var start: Vector2 = _boxes[other].position
					if (start.x >= left or box.position.x >= left) and (start.y >= top or box.position.y >= top):
						if _pair_masks[_layers[id]] & (1 << _layers[other]):
							pairs.append(id)
							pairs.append(other)
			earlier.append(id)
	return pairs.size() >> 1


## Fills `ids` with the objects whose boxes touch `box`, in no order, and returns their number. `mask` has a
## bit for each layer to find.
func query(box: Rect2, ids: Array, mask: int = ALL_LAYERS) -> int:
	ids.clear()
	if box != box.abs():
		return int(_refuse(_BAD_BOX % box))
	_settle()
	var leaves: Array = []
	_gather(_root, box.position.x, box.position.y, box.end.x, box.end.y, leaves)
	for leaf in leaves:
		var left: float = leaf.left if box.position.x < leaf.left else -INF
		var top: float = leaf.top if box.position.y < leaf.top else -INF
		for id in leaf.ids:
			if box.intersects(_boxes[id], true):
				var start: Vector2 = _boxes[id].position
				if start.x >= left and start.y >= top and mask & (1 << _layers[id]):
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
	var ranks: Dictionary = {}
	for id in near:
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
	_settle()
	var leaves: Array = []
	_gather(_root, point.x, point.y, point.x, point.y, leaves)
	var ranks: Dictionary = {}
	var reach: float = leaves[0].side / 2.0 if leaves[0].side < max_distance else max_distance
	while _rank_within(reach, point, mask, ranks) < count and reach < max_distance:
		reach *= 2.0
		if reach > max_distance or reach > _root.side:
			reach = max_distance
	if _list_in_order(ranks, ids) > count:
		ids.resize(count)
	return ids.size()


## Lists each leaf as {"box": Rect2, "depth": int}, for drawing.
func cells() -> Array:
	_settle()
	var found: Array = []
	for leaf in _leaves_under(_root):
		var box: Rect2 = Rect2(leaf.x - leaf.side / 2.0, leaf.y - leaf.side / 2.0, leaf.side, leaf.side)
		found.append({"box": box, "depth": leaf.depth})
	return found


# Adds an object to the cell and those under it if `change` is 1, and takes it out if that is -1. Returns the
# side of the smallest leaf that it touches.
func _edit(cell: Cell, id: int, box: Rect2, change: int) -> float:
	if _counts(box, cell):
		cell.count += change
		if cell.count == _cell_limit + int(change > 0):
			_unsettled.append(cell)
	if not cell.children:
		if change > 0:
			cell.ids.append(id)
		else:
			cell.ids.erase(id)
		return cell.side
	var side: float = INF
	for row in range(int(box.position.y >= cell.y), 2 - int(box.end.y < cell.y)):
		for column in range(int(box.position.x >= cell.x), 2 - int(box.end.x < cell.x)):
			side = min(side, _edit(cell.children[2 * row + column], id, box, change))
	return side


# An object counts toward a split only while it touches at most 2 cells along each axis at that depth.
# Otherwise a few large boxes on one spot would split everything under them.
func _counts(box: Rect2, cell: Cell) -> bool:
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
		var cell: Cell = _unsettled.pop_back()
		if cell.count <= _cell_limit:
			if cell.children:
				_merge(cell)
		elif cell.depth < _max_depth and not cell.children:
			_split(cell)


func _split(cell: Cell) -> void:
	for quarter in 4:
		var child: Cell = Cell.new()
		child.side = cell.side / 2.0
		child.depth = cell.depth + 1
		child.x = cell.x + child.side * (0.5 if quarter & 1 else -0.5)
		child.y = cell.y + child.side * (0.5 if quarter & 2 else -0.5)
		child.left = cell.x if quarter & 1 else cell.left
		child.top = cell.y if quarter & 2 else cell.top
		cell.children.append(child)
	var count: int = cell.count
	for id in cell.ids:
		cell.count = -2
		_start_rooms[id] = Rect2()
		_edit(cell, id, _boxes[id], 1)
	cell.count = count
	cell.ids = []


func _merge(cell: Cell) -> void:
	var distinct: Dictionary = {}
	for leaf in _leaves_under(cell):
		for id in leaf.ids:
			distinct[id] = true
	cell.ids = distinct.keys()
	cell.children = []


# The square of this side that has the point, less a margin for rounding. It is empty if the point is in
# that margin.
func _room_around(point: Vector2, side: float) -> Rect2:
	var corner: Vector2 = _world.position + ((point - _world.position) / side).floor() * side
	var margin: float = (_world.position.length() + _root.side) * _ROUNDING
	var room: Rect2 = Rect2(corner, Vector2(side, side)).grow(-margin)
	return room if side > 2.0 * margin and room.has_point(point) else Rect2()


func _leaves_under(cell: Cell) -> Array:
	var leaves: Array = []
	_gather(cell, -INF, -INF, INF, INF, leaves)
	return leaves


# Adds the leaves that a box touches. An endless box has a NaN for its right or bottom.
func _gather(cell: Cell, left: float, top: float, right: float, bottom: float, leaves: Array) -> void:
	if not cell.children:
		leaves.append(cell)
		return
	if top < cell.y:
		if left < cell.x:
			_gather(cell.children[0], left, top, right, bottom, leaves)
		if not right < cell.x:
			_gather(cell.children[1], left, top, right, bottom, leaves)
	if not bottom < cell.y:
		if left < cell.x:
			_gather(cell.children[2], left, top, right, bottom, leaves)
		if not right < cell.x:
			_gather(cell.children[3], left, top, right, bottom, leaves)


# Adds to the keys of `near` the ids that the ray may touch. It is in the cell from the fraction `enter` of
# its length to `leave`.
func _trace(cell: Cell, from: Vector2, to: Vector2, enter: float, leave: float, near: Dictionary) -> void:
	if not cell.children:
		var piece: Rect2 = Rect2(from * (1.0 - enter) + to * enter, Vector2.ZERO)
		piece = piece.expand(from * (1.0 - leave) + to * leave).grow((from.length() + to.length()) * _ROUNDING)
		for id in cell.ids:
			if piece.intersects(_boxes[id], true):
				near[id] = true
		return
	var across: float = _crossing(cell.x, from.x, to.x)
	var down: float = _crossing(cell.y, from.y, to.y)
	var first: int = int(to.x < from.x) + 2 * int(to.y < from.y)
	for quarter in 4:
		var start: float = max(enter, max(across if quarter & 1 else enter, down if quarter & 2 else enter))
		var stop: float = min(leave, min(leave if quarter & 1 else across, leave if quarter & 2 else down))
		if start <= stop:
			_trace(cell.children[first ^ quarter], from, to, start, stop, near)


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


# The fraction of a ray at which it crosses a line.
static func _crossing(line: float, from: float, to: float) -> float:
	if from == to:
		return INF if from < line else -INF
	return (line - from) / (to - from)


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


static func _side_of(world: Rect2) -> float:
	var width: float = world.end.x - world.position.x
	var height: float = world.end.y - world.position.y
	return width if width > height else height


static func _is_finite(point: Vector2) -> bool:
	return abs(point.x) + abs(point.y) < INF


static func _refuse(problem: String) -> bool:
	push_error("Broadphase: " + problem)
	return false
