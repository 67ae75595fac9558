# A gridtune adapter in GDScript, for Godot 3 and Godot 4. It works as it is:
#     gridtune tune SCENE --adapter example.gd
# To time your own tree, keep this file in your Godot project, change the calls in the second part, and put a
# line like this in place of the first:
#     const Quadtree = preload("res://quadtree.gd")

# ---- Your tree ----


# Keeps each object in the smallest node that it fits. Objects are sorted by the centre lines alone, so those
# outside the bounds are found too.
class Quadtree:
	var _x: float  # The centre.
	var _y: float
	var _size: Vector2
	var _levels_below: int
	var _limit: int
	var _objects: Array = []
	var _children: Array = []
	var _is_leaf: bool = true

	func _init(x: float, y: float, size: Vector2, levels_below: int, limit: int) -> void:
		_x = x
		_y = y
		_size = size
		_levels_below = levels_below
		_limit = limit

	func insert(object: Object) -> void:
		var node: Object = _node_for(object.min_x, object.min_y, object.max_x, object.max_y)
		node._objects.append(object)
		if node._is_leaf and node._levels_below > 0 and node._objects.size() > _limit:
			node._split()

	func remove(object: Object) -> void:
		_node_for(object.min_x, object.min_y, object.max_x, object.max_y)._objects.erase(object)

	# Adds the objects that touch the area.
	func retrieve(left: float, top: float, right: float, bottom: float, found: Array) -> void:
		for box in _objects:
			if box.min_x <= right and left <= box.max_x and box.min_y <= bottom and top <= box.max_y:
				found.append(box)
		if _is_leaf:
			return
		if top < _y and left < _x:
			_children[0].retrieve(left, top, right, bottom, found)
		if top < _y and right >= _x:
			_children[1].retrieve(left, top, right, bottom, found)
		if bottom >= _y and left < _x:
			_children[2].retrieve(left, top, right, bottom, found)
		if bottom >= _y and right >= _x:
			_children[3].retrieve(left, top, right, bottom, found)

	func _node_for(left: float, top: float, right: float, bottom: float) -> Object:
		if _is_leaf or (left < _x and right >= _x) or (top < _y and bottom >= _y):
			return self
		var quarter: int = (0 if top < _y else 2) + (0 if left < _x else 1)
		return _children[quarter]._node_for(left, top, right, bottom)

	func _split() -> void:
		_is_leaf = false
		for y in [_y - _size.y / 4, _y + _size.y / 4]:
			for x in [_x - _size.x / 4, _x + _size.x / 4]:
				_children.append(get_script().new(x, y, _size / 2, _levels_below - 1, _limit))
		var objects: Array = _objects
		_objects = []
		for object in objects:
			insert(object)


# ---- The adapter ----

# `value` is your game's, and `sweep` has the values to try.
const PARAMETERS: Dictionary = {
	"max_depth": {"value": 4, "sweep": [2, 3, 4, 5, 6, 7, 8]},
	"cell_limit": {"value": 10, "sweep": [4, 8, 16, 32, 64, 128]},
}

var _tree: Quadtree


# The world, an object and an area have min_x, min_y, max_x, max_y, their centre x and y, width, height and
# radius, and in 3D min_z, max_z, z and depth. An object also has id, and item, which is yours to use.
func _init(setting: Dictionary, world: Object) -> void:
	var size: Vector2 = Vector2(world.width, world.height)
	_tree = Quadtree.new(world.x, world.y, size, setting.max_depth, setting.cell_limit)


func insert(object: Object) -> void:
	_tree.insert(object)


# Optional. It sees the old box, and lets gridtune time updating as well as rebuilding.
func remove(object: Object) -> void:
	_tree.remove(object)


# Returns candidates, as objects or ids. Extras and repeats are allowed.
func query(area: Object) -> Array:
	var found: Array = []
	_tree.retrieve(area.min_x, area.min_y, area.max_x, area.max_y, found)
	return found

# Also optional: move, clear, finish, unwrap, ray and nearest. The manual describes them.
