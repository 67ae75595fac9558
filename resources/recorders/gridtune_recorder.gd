# Records a game's colliders and queries for gridtune. Written for both Godot 3 and Godot 4.
#
#     var recorder = preload("res://gridtune_recorder.gd").new("user://recording.csv")
#
#     func _physics_process(_delta):
#         # Positions are centres. An id is text, an integer, or the object itself. In 3D: sphere, box3.
#         for bullet in get_tree().get_nodes_in_group("bullets"):
#             recorder.circle(bullet, bullet.global_position, 4, "bullets")
#         recorder.box("boss", $Boss.global_position, Vector2(64, 32))
#         # Those are stored, and query with their own shapes. This one is only stored:
#         recorder.passive_box($Wall, $Wall.global_position, Vector2(16, 256), "walls")
#         # Any other search, with an optional layer and owner:
#         recorder.query_ray($Boss.global_position, $Hero.global_position, "sight", "boss")
#         recorder.end_frame()
#
# It stops after 1,800 frames or 200 MB, or at close(). A failure to write stops it too: that is
# shown in the debugger, and close() then returns false.

# Neither version parses the other's names for these, so they are compiled as the game runs.
const _GODOT_3: String = """
func open(path):
	var file = File.new()
	return file if file.open(path, File.WRITE) == OK else null
func utf8(text):
	return text.to_utf8()
"""
const _GODOT_4: String = """
func open(path):
	return FileAccess.open(path, FileAccess.WRITE)
func utf8(text):
	return text.to_utf8_buffer()
"""
const _UNLIMITED: float = 1e30  # Games write no range as infinity, or as the largest float.

var _engine: Object
var _path: String
var _file: Object  # Null once the recording has stopped.
var _rows: Array = []  # Of the frame in progress, in UTF-8.
var _frame: int = 0
var _bytes: int = 0  # In the file and in _rows.
var _max_frames: int
var _max_bytes: int
var _failed: bool = false


func _init(path: String, max_frames: int = 1800, max_bytes: int = 200000000) -> void:
	_path = path
	_max_frames = max_frames
	_max_bytes = max_bytes
	var engine_script: GDScript = GDScript.new()
	engine_script.source_code = _GODOT_4 if ClassDB.class_exists("FileAccess") else _GODOT_3
	if engine_script.reload() == OK:
		_engine = engine_script.new()
		_file = _engine.call("open", path)
	if _file == null:
		_fail()
		return
	_append("frame,id,layer,query,x,y,z,radius,w,h,d,to_x,to_y,to_z,k\n")
	_write_rows()


# These four are stored, and query with their own shapes.
func circle(id, center: Vector2, radius: float, layer: String = "") -> void:
	sphere(id, _flat(center), radius, layer)


func box(id, center: Vector2, size: Vector2, layer: String = "") -> void:
	box3(id, _flat(center), _flat(size), layer)


func sphere(id, center: Vector3, radius: float, layer: String = "") -> void:
	_add(id, layer, "self", center, radius)


func box3(id, center: Vector3, size: Vector3, layer: String = "") -> void:
	_add(id, layer, "self", center, null, size)


# These four are stored, and never query.
func passive_circle(id, center: Vector2, radius: float, layer: String = "") -> void:
	passive_sphere(id, _flat(center), radius, layer)


func passive_box(id, center: Vector2, size: Vector2, layer: String = "") -> void:
	passive_box3(id, _flat(center), _flat(size), layer)


func passive_sphere(id, center: Vector3, radius: float, layer: String = "") -> void:
	_add(id, layer, "", center, radius)


func passive_box3(id, center: Vector3, size: Vector3, layer: String = "") -> void:
	_add(id, layer, "", center, null, size)


# A query finds the layers that collide with its own, and never the object whose id is owner_id.
func query_point(point: Vector2, layer: String = "", owner_id = null) -> void:
	query_point3(_flat(point), layer, owner_id)


func query_circle(center: Vector2, radius: float, layer: String = "", owner_id = null) -> void:
	query_sphere(_flat(center), radius, layer, owner_id)


func query_box(center: Vector2, size: Vector2, layer: String = "", owner_id = null) -> void:
	query_box3(_flat(center), _flat(size), layer, owner_id)


func query_ray(from: Vector2, to: Vector2, layer: String = "", owner_id = null) -> void:
	query_ray3(_flat(from), _flat(to), layer, owner_id)


func query_first_hit(from: Vector2, to: Vector2, layer: String = "", owner_id = null) -> void:
	query_first_hit3(_flat(from), _flat(to), layer, owner_id)


func query_nearest(
	point: Vector2, count: int = 1, within: float = INF, layer: String = "", owner_id = null
) -> void:
	query_nearest3(_flat(point), count, within, layer, owner_id)


func query_point3(point: Vector3, layer: String = "", owner_id = null) -> void:
	_add(owner_id, layer, "overlap", point)


func query_sphere(center: Vector3, radius: float, layer: String = "", owner_id = null) -> void:
	_add(owner_id, layer, "overlap", center, radius)


func query_box3(center: Vector3, size: Vector3, layer: String = "", owner_id = null) -> void:
	_add(owner_id, layer, "overlap", center, null, size)


func query_ray3(from: Vector3, to: Vector3, layer: String = "", owner_id = null) -> void:
	_add(owner_id, layer, "ray", from, null, null, to)


func query_first_hit3(from: Vector3, to: Vector3, layer: String = "", owner_id = null) -> void:
	_add(owner_id, layer, "first", from, null, null, to)


func query_nearest3(
	point: Vector3, count: int = 1, within: float = INF, layer: String = "", owner_id = null
) -> void:
	var radius = null
	if not within >= _UNLIMITED:
		radius = within
	_add(owner_id, layer, "nearest", point, radius, null, null, str(count))


# Writes the frame whole, so that a game that is killed leaves a good file. An empty one does not count.
func end_frame() -> void:
	if _rows.size() == 0:
		return
	_write_rows()
	_frame += 1
	if _frame >= _max_frames:
		_stop()


# Ends the frame and the recording. False if anything could not be written.
func close() -> bool:
	end_frame()
	_stop()
	return not _failed


func _add(
	id, layer: String, query: String, at: Vector3, radius = null, size = null, to = null, count: String = ""
) -> void:
	if _file == null:
		return
	var labels: Array = [_frame, _field(_name_of(id)), _field(layer), query]
	var values: Array = [_vector(at), _scalar(radius), _vector(size), _vector(to), count]
	_append("%d,%s,%s,%s,%s,%s,%s,%s,%s\n" % (labels + values))
	if _bytes > _max_bytes:
		_stop()


func _append(text: String) -> void:
	_rows.append(_engine.call("utf8", text))
	_bytes += len(_rows.back())


func _write_rows() -> void:
	for row in _rows:
		_file.call("store_buffer", row)
	_rows.clear()
	# Godot 3 has no result for a write. Seeking flushes, and the length then tells.
	_file.call("seek_end")
	if _file.call("get_position") != _bytes:
		_fail()


func _fail() -> void:
	push_error("gridtune: cannot write " + _path)
	_failed = true
	_stop()


func _stop() -> void:
	_rows.clear()
	_file = null  # This closes it.


# An object goes by its instance id, since _to_string may give many the same text.
static func _name_of(id) -> String:
	if id == null:
		return ""
	return "object#%d" % id.get_instance_id() if typeof(id) == TYPE_OBJECT else str(id)


# In quotes, and with the apostrophe that keeps a spreadsheet from running it. gridtune removes both.
static func _field(text: String) -> String:
	var bare: String = text.lstrip("'")
	var first: String = bare.left(1)
	var is_formula: bool = first in ["=", "+", "@", "\t"]
	if first == "-":
		is_formula = bare.lstrip("0123456789.,eE+- \t\n") != ""
	return ("\"'" if is_formula else '"') + text.replace('"', '""') + '"'


static func _flat(value: Vector2) -> Vector3:
	return Vector3(value.x, value.y, 0)


# Null gives empty cells, here and in _scalar.
static func _vector(value) -> String:
	return ",," if value == null else "%s,%s,%s" % [_scalar(value[0]), _scalar(value[1]), _scalar(value[2])]


static func _scalar(value) -> String:
	return "" if value == null else _number(float(value))


# Godot 3 prints too few digits for a float to read back the same, so this works out 17 or more.
static func _number(value: float) -> String:
	var minus: String = "-" if value < 0 else ""
	var high: float = abs(value)
	if is_nan(high) or high > 1e18:
		return str(value)
	if high == floor(high):
		return str(int(value))
	if high > 1:
		return ("%s%d.%016d" % [minus, int(high), int((high - floor(high)) * 1e16)]).rstrip("0")
	# Ten times is 8 times plus 2 times, which are exact. `low` keeps what their sum rounds away.
	var low: float = 0.0
	var places: int = 0
	while high < 1e17:
		var sum: float = high * 8 + high * 2
		low = low * 10 + (high * 2 - (sum - high * 8))
		high = sum
		places += 1
	return ("%s0.%s" % [minus, str(int(high) + int(low)).pad_zeros(places)]).rstrip("0")
