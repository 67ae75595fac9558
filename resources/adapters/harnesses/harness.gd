# Replays a job through a GDScript adapter. The manual's page "Harnesses" describes the job file and the
# result file. Written for both Godot 3 and Godot 4.
# A project may treat warnings as errors, and the next line exempts this file in Godot 3.
# warnings-disable
extends SceneTree

# Neither version parses the other's names for these, so they are compiled as the harness runs.
const _GODOT_3: String = """
# warnings-disable
func open(path, writes):
	var file = File.new()
	return file if file.open(path, File.WRITE if writes else File.READ) == OK else null
func microseconds():
	return OS.get_ticks_usec()
"""
const _GODOT_4: String = """
func open(path, writes):
	return FileAccess.open(path, FileAccess.WRITE if writes else FileAccess.READ)
func microseconds():
	return Time.get_ticks_usec()
"""
const _OPTIONAL_CALLS: Array = ["remove", "move", "clear", "finish", "ray", "nearest", "pairs"]

# What has no type here is of a class that differs between the versions, or is the user's.
var _engine
var _job
var _result
var _adapter
var _structure
var _unwraps: bool = false
var _setting: Dictionary = {}
var _world: GridtuneShape = GridtuneShape.new()
var _area: GridtuneShape = GridtuneShape.new()
var _from: GridtunePoint = GridtunePoint.new()
var _to: GridtunePoint = GridtunePoint.new()
var _steps: Array = []
var _objects: Array = []
var _found: Array = []
var _unwrapped_candidates: Array = []


# Vector3 and Rect2 would round the numbers to 32 bits.
class GridtunePoint:
	var x: float
	var y: float
	var z: float

	func place(numbers: Array, at: int) -> void:
		x = numbers[at]
		y = numbers[at + 1]
		z = numbers[at + 2]


# An object, an area or the world.
class GridtuneShape:
	var id: int = -1
	var layer: int = 0
	var item = null
	var min_x: float
	var min_y: float
	var min_z: float
	var max_x: float
	var max_y: float
	var max_z: float
	var x: float
	var y: float
	var z: float
	var width: float
	var height: float
	var depth: float
	var radius: float

	func place(numbers: Array, at: int) -> void:
		min_x = numbers[at]
		min_y = numbers[at + 1]
		min_z = numbers[at + 2]
		max_x = numbers[at + 3]
		max_y = numbers[at + 4]
		max_z = numbers[at + 5]
		radius = numbers[at + 6]
		x = (min_x + max_x) * 0.5
		y = (min_y + max_y) * 0.5
		z = (min_z + max_z) * 0.5
		width = max_x - min_x
		height = max_y - min_y
		depth = max_z - min_z


# The project's autoloads exist by now, as they would not in _init. An error ends only the function that it
# is in, so quit is always reached.
func _initialize() -> void:
	_replay()
	quit()


func _replay() -> void:
	var engine_script: GDScript = GDScript.new()
	engine_script.source_code = _GODOT_4 if ClassDB.class_exists("FileAccess") else _GODOT_3
	if engine_script.reload() != OK:
		return
	_engine = engine_script.new()
	_job = _engine.open(OS.get_environment("GRIDTUNE_JOB"), false)
	_result = _engine.open(OS.get_environment("GRIDTUNE_RESULT"), true)
	_write("runtime Godot {major}.{minor}.{patch}".format(Engine.get_version_info()))

	_adapter = load(_read_text())
	if _adapter == null:
		return
	var declared: Dictionary = _declare(_adapter.get_script_constant_map().get("PARAMETERS", {}))
	_read_count()  # The dimensions.
	_world.place(_read_numbers(7), 0)
	for _step in range(_read_count()):
		_steps.append(_read_numbers(_read_count()))
	_write("ready")

	for _lap in range(_read_count()):
		printerr("gridtune: next lap")
		_read_setting(declared)
		if not _play_lap():
			return
		var done: String = "done"
		for call_name in _OPTIONAL_CALLS:
			if _structure != null and _structure.has_method(call_name):
				done += " " + call_name
		_structure = null
		_objects.clear()
		_write(done)


func _declare(parameters: Dictionary) -> Dictionary:
	var declared: Dictionary = {}
	for key in parameters:
		declared[str(key)] = parameters[key]["value"]
		_write("parameter " + str(key))
		_write("value " + _describe(parameters[key]["value"]))
		for value in parameters[key].get("sweep", []):
			_write("sweep " + _describe(value))
	return declared


func _describe(value) -> String:
	if value is bool:
		return "flag true" if value else "flag false"
	if value is float and not is_inf(value):
		return "number %.15f" % value
	return ("word " if value is String else "number ") + str(value)


func _read_setting(declared: Dictionary) -> void:
	_setting = declared.duplicate()
	for _value in range(_read_count()):
		var key: String = _read_text()
		var kind: int = _read_count()
		var value = _read_text() if kind == 1 else _job.get_double()
		if kind == 2:
			value = value == 1
		elif kind == 0 and declared.get(key) is int and value == int(value):
			value = int(value)
		_setting[key] = value


# False if an error has ended a play.
func _play_lap() -> bool:
	var plays: Array = _read_numbers(3 * _read_count())
	var repeat_from: int = 3 * _read_count()
	var least: float = _job.get_double()
	var repeat_until: float = -1.0
	var at: int = 0
	while at < plays.size():
		printerr("gridtune: next play")
		var start: float = _milliseconds()
		if at == repeat_from and repeat_until < 0:
			repeat_until = start + least
		var outcome = _play(_steps[int(plays[at])], start + plays[at + 1])
		var taken: float = _milliseconds() - start
		if not outcome:
			return false
		if outcome == "over":
			_write("over")
			break
		_write("played %.3f" % taken)
		if plays[at + 2] > 0:
			_write(("found " + str(_found).replace(",", "").lstrip("[")).rstrip("] "))
		at += 3
		if at == plays.size() and _milliseconds() < repeat_until:
			at = repeat_from
	return true


# Gives "played" or "over". The operations are tested for in the order of how common they are.
func _play(step: Array, deadline: float) -> String:
	_found.clear()
	var size: int = step.size()
	var at: int = 0
	while at < size:
		for _operation in range(128):
			var code = step[at]
			if code == 8.0:
				_objects[int(step[at + 1])].place(step, at + 2)
				at += 9
			elif code == 3.0:
				_structure.insert(_objects[int(step[at + 1])])
				at += 2
			elif code == 6.0:
				var object = _objects[int(step[at + 1])]
				_test(_structure.query(object), object)
				at += 2
			elif code == 4.0:
				_structure.remove(_objects[int(step[at + 1])])
				at += 2
			elif code == 5.0:
				_structure.move(_objects[int(step[at + 1])])
				at += 2
			elif code == 7.0:
				_make_object(int(step[at + 1]), int(step[at + 2]))
				at += 3
			elif code == 12.0:
				_area.layer = int(step[at + 1])
				at += 2
			elif code == 13.0:
				_test_pairs(_structure.pairs())
				at += 1
			elif code >= 9.0:
				at = _search(code, step, at + 1)
				if not at:
					return ""
			elif code == 0.0:
				_structure = _adapter.new(_setting, _world)
				_unwraps = _structure.has_method("unwrap")
				at += 1
			else:
				_structure.call("clear" if code == 1.0 else "finish")
				at += 1
			if at == size:
				return "played"
		if _milliseconds() > deadline:
			return "over"
	return "played"


func _make_object(id: int, layer: int) -> void:
	if id == _objects.size():
		_objects.append(null)
	_objects[id] = GridtuneShape.new()
	_objects[id].id = id
	_objects[id].layer = layer


# Returns the place of the next operation.
func _search(code: float, step: Array, at: int) -> int:
	_area.item = null
	_area.place(step, at)
	if code == 9.0:
		_test(_structure.query(_area), _area)
		return at + 7
	_from.place(step, at + 7)
	if code == 10.0:
		_to.place(step, at + 10)
		_test(_structure.ray(_from, _to), _area)
		return at + 13
	_test(_structure.nearest(_from, int(step[at + 10]), step[at + 11]), _area)
	return at + 12


# Godot 3 takes time for each line and for each declared type, so these loops have few of either.
func _test(candidates, area) -> void:
	assert(typeof(candidates) >= TYPE_ARRAY, "a search must return an array")
	if _unwraps:
		candidates = _unwrapped(candidates)
	var objects = _objects
	var min_x = area.min_x
	var max_x = area.max_x
	var min_y = area.min_y
	var max_y = area.max_y
	if len(candidates) > 0 and candidates[0] is int:
		for id in candidates:
			var box = objects[id]
			if box.min_x <= max_x and min_x <= box.max_x and box.min_y <= max_y and min_y <= box.max_y:
				if box.min_z <= area.max_z and area.min_z <= box.max_z:
					_found.append(id)
	else:
		for box in candidates:
			if box.min_x <= max_x and min_x <= box.max_x and box.min_y <= max_y and min_y <= box.max_y:
				if box.min_z <= area.max_z and area.min_z <= box.max_z:
					_found.append(box.id)
	_found.append(-1)


func _test_pairs(candidates) -> void:
	assert(typeof(candidates) >= TYPE_ARRAY, "pairs must return an array")
	assert(len(candidates) % 2 == 0, "pairs returned an odd number of candidates, but each pair needs two")
	if _unwraps:
		candidates = _unwrapped(candidates)
	var objects = _objects
	var are_ids = len(candidates) > 0 and candidates[0] is int
	for at in range(1, len(candidates), 2):
		var a = objects[candidates[at - 1]] if are_ids else candidates[at - 1]
		var b = objects[candidates[at]] if are_ids else candidates[at]
		if a.min_x <= b.max_x and b.min_x <= a.max_x and a.min_y <= b.max_y and b.min_y <= a.max_y:
			if a.min_z <= b.max_z and b.min_z <= a.max_z:
				_found.append(a.id)
				_found.append(b.id)
	_found.append(-1)


func _unwrapped(candidates) -> Array:
	_unwrapped_candidates.clear()
	for candidate in candidates:
		_unwrapped_candidates.append(_structure.unwrap(candidate))
	return _unwrapped_candidates


func _milliseconds() -> float:
	return _engine.microseconds() / 1000.0


func _read_count() -> int:
	return int(_job.get_double())


func _read_text() -> String:
	return _job.get_buffer(_read_count()).get_string_from_utf8()


func _read_numbers(count: int) -> Array:
	var numbers: Array = []
	for _number in range(count):
		numbers.append(_job.get_double())
	return numbers


func _write(line: String) -> void:
	_result.store_line(line)
	_result.seek_end()  # This flushes, for which Godot 3.2 has no call.
