# An adapter that does nothing, so that all of its time is the harness's.

var _nothing: Array = []


func _init(_setting: Dictionary, _world: Object) -> void:
	pass


func clear() -> void:
	pass


func insert(_object: Object) -> void:
	pass


func query(_area: Object) -> Array:
	return _nothing
