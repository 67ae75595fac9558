# Gives objects that print alike as ids. Each x is that of one object.
extends SceneTree

const Recorder = preload("res://gridtune_recorder.gd")


class Block:
	func _to_string() -> String:
		return "a block"


func _init() -> void:
	var recorder: Recorder = Recorder.new("recording.csv")
	var lasting: Array = [Block.new(), Block.new(), Block.new(), Block.new()]
	for frame in range(1, 4):
		for index in range(4):
			recorder.circle(lasting[index], Vector2(index + 1, 0), 1)
		recorder.box(1, Vector2(5, 0), Vector2(1, 1))
		recorder.circle(Block.new(), Vector2(5 + frame, 0), 1)
		recorder.query_point(Vector2(2, 0), "", lasting[1])
		recorder.end_frame()
	quit(0 if recorder.close() else 1)
