# Uses all that a harness offers. The function that `fault` names fails. With the fault "layer" a query
# finds only its own layer, and with "odd" the pairs have one candidate too many.

const Crate = preload("crate.gd")
const PARAMETERS: Dictionary = {
	"fault": {"value": "none", "sweep": ["none", "déjà vu"]},
	"slack": {"value": 0.001, "sweep": [0.1, 2]},
	"answer": {"value": 42},
	"is_sound": {"value": true, "sweep": [false, true]},
}

var _fault: String
var _slack: float
var _crates: Array = []
var _finished: Array = []


func _init(setting: Dictionary, _world: Object) -> void:
	_fault = setting.fault
	_slack = setting.slack
	_check("create", setting.is_sound is bool and setting.is_sound)
	_check("create", setting.answer is int and setting.answer == 42 and setting.slack is float)


func insert(object: Object) -> void:
	_check("insert", object.radius == 0 or abs(2 * object.radius - object.width) < _slack)
	object.item = _fit(Crate.new(), object)
	_crates.append(object.item)


func remove(object: Object) -> void:
	_check("remove", object.item in _crates)
	_crates.erase(object.item)


func move(object: Object) -> void:
	_check("move")
	object.item = _fit(object.item, object)


func clear() -> void:
	_check("clear")
	_crates.clear()


func finish() -> void:
	_check("finish")
	_finished = _crates.duplicate()


func query(area: Object) -> Array:
	var found: Array = []
	for crate in _near(_fit(Crate.new(), area), 0.0):
		if _fault != "layer" or crate.layer == area.layer:
			found.append(crate)
	return found


func pairs() -> Array:
	_check("pairs")
	var found: Array = []
	for a in range(_finished.size()):
		for b in range(a + 1, _finished.size()):
			found.append(_finished[a])
			found.append(_finished[b])
	if _fault == "odd":
		found.append(_finished[0])
	return found


func ray(from: Object, to: Object) -> Array:
	_check("ray")
	var area: Crate = Crate.new()
	area.center = [(from.x + to.x) / 2, (from.y + to.y) / 2, (from.z + to.z) / 2]
	area.size = [abs(to.x - from.x), abs(to.y - from.y), abs(to.z - from.z)]
	return _near(area, 0.0)


func nearest(point: Object, count: int, within: float) -> Array:
	_check("nearest")
	var at: Crate = Crate.new()
	at.center = [point.x, point.y, point.z]
	var distances: Array = []
	for crate in _finished:
		distances.append(crate.distance_to(at))
	distances.sort()
	return _near(at, within if count > distances.size() else min(within, distances[count - 1]))


func unwrap(crate: Crate) -> int:
	return crate.id


func _near(area: Crate, within: float) -> Array:
	var found: Array = []
	for crate in _finished:
		if crate.distance_to(area) <= within + _slack:
			found.append(crate)
	return found


func _fit(crate: Crate, shape: Object) -> Crate:
	crate.id = shape.id
	crate.layer = shape.layer
	crate.center = [shape.x, shape.y, shape.z]
	crate.size = [shape.width, shape.height, shape.depth]
	return crate


func _check(call_name: String, is_right: bool = true) -> void:
	if call_name == _fault or not is_right:
		call("fault in " + call_name)  # The failure.
