const RegionTree: GDScript = preload("region_tree.gd")
const PARAMETERS: Dictionary = {
	"split_at": {"value": 4, "sweep": [2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 128, 256]},
	"min_size": {"value": 16, "sweep": [8, 16, 32, 64, 128, 256, 512]},
	"upkeep": {"value": "update"},
}

var _tree: RegionTree


func _init(setting: Dictionary, world: Object) -> void:
	_tree = RegionTree.new(_rect_of(world), setting.split_at, setting.min_size)


func insert(object: Object) -> void:
	object.item = _rect_of(object)
	_tree.add(object, object.item)


func remove(object: Object) -> void:
	_tree.erase(object, object.item)


func query(area: Object) -> Array:
	return _tree.things_near(_rect_of(area))


func _rect_of(box: Object) -> Rect2:
	return Rect2(box.min_x, box.min_y, box.width, box.height)
