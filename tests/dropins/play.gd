# Carries out each line of scenario.txt on broadphase.gd, and writes a line for each to answers.txt. Unlike
# the drop-ins, it is for Godot 3 only.
extends SceneTree

const Broadphase = preload("res://broadphase.gd")
const _SPECIAL_NUMBERS: Dictionary = {"nan": NAN, "inf": INF, "-inf": -INF}

# A Rect2 cannot run from -INF to a finite end, so such a box starts here.
const _FAR_LEFT: float = -65536.0

var _grid = Broadphase.new()  # It has no type, since only the quadtree has `cells`.
var _ids: Array = []
var _words: Array = []


func _initialize() -> void:
	quit(0 if _play_all() else 1)


func _play_all() -> bool:
	var scenario: File = File.new()
	var answers: File = File.new()
	if scenario.open("res://scenario.txt", File.READ) != OK:
		return false
	if answers.open("res://answers.txt", File.WRITE) != OK:
		return false
	for line in scenario.get_as_text().split("\n", false):
		_words = line.split(" ")
		answers.store_line(call("_play_" + _words.pop_front()))
	answers.close()
	return true


func _play_insert() -> String:
	var id: int = _integer()
	var layer: int = _integer()
	return _outcome(_grid.insert(id, _box(), layer))


func _play_move() -> String:
	var id: int = _integer()
	return _outcome(_grid.move(id, _box()))


func _play_remove() -> String:
	return _outcome(_grid.remove(_integer()))


func _play_clear() -> String:
	_grid.clear()
	return "ok"


func _play_has() -> String:
	return "1" if _grid.has(_integer()) else "0"


func _play_pairs() -> String:
	return _listing(_grid.find_pairs(_ids))


func _play_query() -> String:
	var mask: Array = _mask()
	return _listing(_grid.callv("query", [_box(), _ids] + mask))


func _play_ray() -> String:
	var mask: Array = _mask()
	var from: Vector2 = _point()
	return _listing(_grid.callv("query_ray", [from, _point(), _ids] + mask))


func _play_nearest() -> String:
	var mask: Array = _mask()
	var count: int = _integer()
	var max_distance: float = _number()
	return _listing(_grid.callv("query_nearest", [_point(), count, _ids, max_distance] + mask))


func _play_cells() -> String:
	var leaves: Array = _grid.cells()
	var words: PoolStringArray = [str(leaves.size())]
	for leaf in leaves:
		words.append(str(leaf.depth))
		for corner in [leaf.box.position, leaf.box.end]:
			words.append("%.15f %.15f" % [corner.x, corner.y])
	return words.join(" ")


func _outcome(is_done: bool) -> String:
	return "ok" if is_done else "refused"


func _listing(count: int) -> String:
	return PoolStringArray([count] + _ids).join(" ")


# The last arguments of a search: a mask, or none.
func _mask() -> Array:
	var word: String = _words.pop_front()
	return [] if word == "all" else [int(word)]


func _integer() -> int:
	return int(_words.pop_front())


# `float` would read only 32 bits.
func _number() -> float:
	var word: String = _words.pop_front()
	return _SPECIAL_NUMBERS[word] if word in _SPECIAL_NUMBERS else parse_json(word)


func _point() -> Vector2:
	var x: float = _number()
	return Vector2(x, _number())


func _box() -> Rect2:
	var start: Vector2 = _point()
	var end: Vector2 = _point()
	var size: Vector2 = Vector2.ZERO
	for axis in 2:
		if start[axis] == -INF and abs(end[axis]) < INF:
			start[axis] = _FAR_LEFT
		if end[axis] != start[axis]:
			size[axis] = end[axis] - start[axis]
	return Rect2(start, size)
