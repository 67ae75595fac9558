# The game's quadtree, which is kept up to date and never rebuilt. A thing is in every leaf that its
# rectangle touches, and a leaf that has split stays split.
extends Reference

var _middle: Vector2
var _size: Vector2
var _split_at: int
var _min_size: float
var _rects: Dictionary = {}  # By thing. Only a leaf has any.
var _children: Array = []


func _init(bounds: Rect2, split_at: int, min_size: float) -> void:
	_middle = bounds.position + bounds.size / 2
	_size = bounds.size
	_split_at = split_at
	_min_size = min_size


func add(thing: Object, rect: Rect2) -> void:
	if not _children.empty():
		for child in _children_under(rect):
			child.add(thing, rect)
		return
	_rects[thing] = rect
	if _rects.size() >= _split_at and _size.x / 2 >= _min_size:
		_split()


# `rect` is the one with which the thing was added.
func erase(thing: Object, rect: Rect2) -> void:
	if _children.empty():
		var _was_there: bool = _rects.erase(thing)
		return
	for child in _children_under(rect):
		child.erase(thing, rect)


# A thing may come several times.
func things_near(rect: Rect2) -> Array:
	if _children.empty():
		return _rects.keys()
	var found: Array = []
	for child in _children_under(rect):
		found += child.things_near(rect)
	return found


func _children_under(rect: Rect2) -> Array:
	var under: Array = []
	for row in range(int(rect.position.y >= _middle.y), int(rect.end.y >= _middle.y) + 1):
		for column in range(int(rect.position.x >= _middle.x), int(rect.end.x >= _middle.x) + 1):
			under.append(_children[2 * row + column])
	return under


func _split() -> void:
	var half: Vector2 = _size / 2
	for corner in [-half, Vector2(0, -half.y), Vector2(-half.x, 0), Vector2.ZERO]:
		_children.append(get_script().new(Rect2(_middle + corner, half), _split_at, _min_size))
	for thing in _rects:
		add(thing, _rects[thing])
	_rects.clear()
