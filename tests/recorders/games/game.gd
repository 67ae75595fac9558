# Makes the calls that script.txt lists. tests/recorders/script.hpp describes it.
extends SceneTree

const Recorder = preload("gridtune_recorder.gd")

var _recorder: Recorder


func _init() -> void:
	# Godot takes the locale's name, and leaves the C library's numbers alone.
	print(OS.get_locale())
	var file: File = File.new()
	if file.open("script.txt", File.READ) == OK:
		for line in file.get_buffer(file.get_len()).get_string_from_utf8().split(char(0x1E)):
			_play(str(line).split(char(0x1F)))
	quit()


func _play(fields: PoolStringArray) -> void:
	var text: String = fields[1]
	var layer: String = fields[2]
	var n: Array = []
	for i in range(3, fields.size() - 1, 2):
		n.append(int(fields[i]) * pow(2, int(fields[i + 1])))

	match fields[0]:
		"open":
			_recorder = Recorder.new(text)
		"limit":
			_recorder = Recorder.new(text, int(n[0]), int(n[1]))
		"numbered":
			_recorder.circle(int(n[0]), Vector2.ZERO, 1)
		"circle":
			_recorder.circle(text, Vector2(n[0], n[1]), n[2], layer)
		"box":
			_recorder.box(text, Vector2(n[0], n[1]), Vector2(n[2], n[3]), layer)
		"sphere":
			_recorder.sphere(text, Vector3(n[0], n[1], n[2]), n[3], layer)
		"box3":
			_recorder.box3(text, Vector3(n[0], n[1], n[2]), Vector3(n[3], n[4], n[5]), layer)
		"passiveCircle":
			_recorder.passive_circle(text, Vector2(n[0], n[1]), n[2], layer)
		"passiveBox":
			_recorder.passive_box(text, Vector2(n[0], n[1]), Vector2(n[2], n[3]), layer)
		"passiveSphere":
			_recorder.passive_sphere(text, Vector3(n[0], n[1], n[2]), n[3], layer)
		"passiveBox3":
			_recorder.passive_box3(text, Vector3(n[0], n[1], n[2]), Vector3(n[3], n[4], n[5]), layer)
		"queryPoint":
			_recorder.query_point(Vector2(n[0], n[1]), layer, text)
		"queryCircle":
			_recorder.query_circle(Vector2(n[0], n[1]), n[2], layer, text)
		"queryBox":
			_recorder.query_box(Vector2(n[0], n[1]), Vector2(n[2], n[3]), layer, text)
		"queryRay":
			_recorder.query_ray(Vector2(n[0], n[1]), Vector2(n[2], n[3]), layer, text)
		"queryFirstHit":
			_recorder.query_first_hit(Vector2(n[0], n[1]), Vector2(n[2], n[3]), layer, text)
		"queryNearest":
			_recorder.query_nearest(Vector2(n[0], n[1]), int(n[2]), n[3], layer, text)
		"queryPoint3":
			_recorder.query_point3(Vector3(n[0], n[1], n[2]), layer, text)
		"querySphere":
			_recorder.query_sphere(Vector3(n[0], n[1], n[2]), n[3], layer, text)
		"queryBox3":
			_recorder.query_box3(Vector3(n[0], n[1], n[2]), Vector3(n[3], n[4], n[5]), layer, text)
		"queryRay3":
			_recorder.query_ray3(Vector3(n[0], n[1], n[2]), Vector3(n[3], n[4], n[5]), layer, text)
		"queryFirstHit3":
			_recorder.query_first_hit3(Vector3(n[0], n[1], n[2]), Vector3(n[3], n[4], n[5]), layer, text)
		"queryNearest3":
			_recorder.query_nearest3(Vector3(n[0], n[1], n[2]), int(n[3]), n[4], layer, text)
		"queryWithDefaults":
			_recorder.query_nearest(Vector2(n[0], n[1]))
		"end":
			_recorder.end_frame()
		"close":
			print("closed" if _recorder.close() else "failed")
		"crash":
			print(OS.kill(OS.get_process_id()))
