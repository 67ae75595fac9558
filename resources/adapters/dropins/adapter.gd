# Times either GDScript drop-in, which gridtune writes beside this file.
# warning-ignore-all:return_value_discarded

const Broadphase = preload("res://broadphase.gd")
const PARAMETERS: Dictionary = {
	"cell_size": {"value": 64.0},
	"max_depth": {"value": 8},
	"cell_limit": {"value": 16},
}

# The harness's numbers have 64 bits and a Rect2's have 32, so each box is grown by this fraction of the
# greatest coordinate of the world or the box. The range of a nearest search is widened likewise.
const _ROUNDING: float = 1.0 / (1 << 21)

var _grid: Broadphase
var _usual: Rect2  # Boxes in here all take the same margin.
var _margin: float
var _found: Array = []


func _init(setting: Dictionary, world: Object) -> void:
	var extent: float = 1.5 * max(max(-world.min_x, world.max_x), max(-world.min_y, world.max_y))
	_usual = Rect2().grow(extent)
	_margin = extent * _ROUNDING
	var constants: Dictionary = load("res://broadphase.gd").get_script_constant_map()
	if "CELL_SIZE" in constants:
		_grid = Broadphase.new({"cell_size": setting.cell_size})
	else:
		_grid = Broadphase.new({"max_depth": setting.max_depth, "cell_limit": setting.cell_limit})


# These two run for each object, so they save the time of a call and of checking a class.
func insert(object) -> void:
	var box: Rect2 = Rect2(object.min_x, object.min_y, object.width, object.height)
	_grid.insert(object.id, box.grow(_margin) if _usual.encloses(box) else _box_of(object), object.layer)


func move(object) -> void:
	var box: Rect2 = Rect2(object.min_x, object.min_y, object.width, object.height)
	_grid.move(object.id, box.grow(_margin) if _usual.encloses(box) else _box_of(object))


func remove(object: Object) -> void:
	_grid.remove(object.id)


func clear() -> void:
	_grid.clear()


func pairs() -> Array:
	_grid.find_pairs(_found)
	return _found


func query(area: Object) -> Array:
	_grid.query(_box_of(area), _found, Broadphase.COLLISION_MASKS[area.layer])
	return _found


func ray(from: Object, to: Object) -> Array:
	_grid.query_ray(Vector2(from.x, from.y), Vector2(to.x, to.y), _found)
	return _found


func nearest(point: Object, count: int, within: float) -> Array:
	var at: Vector2 = Vector2(point.x, point.y)
	_grid.query_nearest(at, count, _found, within + _margin + (within + at.length()) * _ROUNDING)
	return _found


func _box_of(shape: Object) -> Rect2:
	var box: Rect2 = Rect2(shape.min_x, shape.min_y, shape.width, shape.height)
	return box.grow(max(_margin, (box.position.length() + box.size.length()) * _ROUNDING))
