# A dungeon full of furniture, which never moves. The monsters update the tree as they walk, and query it.
# tests/libraries/games/programs.js describes the arguments. A setting is SPLIT_AT MIN_SIZE.
extends SceneTree

const Recorder: GDScript = preload("../../../../resources/recorders/gridtune_recorder.gd")


class Thing:
	var rect: Rect2
	var velocity: Vector2
	var bumps: int = 0

	func center() -> Vector2:
		return rect.position + rect.size / 2


class Dungeon:
	const RegionTree: GDScript = preload("region_tree.gd")
	const BOUNDS: Rect2 = Rect2(0, 0, 2048, 2048)
	const FURNITURE: int = 600
	const MONSTERS: int = 80

	var _random: RandomNumberGenerator = RandomNumberGenerator.new()
	var _tree: RegionTree
	var _furniture: Array = []
	var _monsters: Array = []

	func _init(game_seed: int, split_at: int = 4, min_size: float = 16) -> void:
		_random.seed = game_seed
		_tree = RegionTree.new(BOUNDS, split_at, min_size)
		for _count in FURNITURE:
			_furniture.append(_place(_vector_between(12, 40), Vector2.ZERO))
		for _count in MONSTERS:
			_monsters.append(_place(Vector2(20, 28), _vector_between(-2, 2)))

	# Plays one frame, and returns the number of hits.
	func play() -> int:
		for monster in _monsters:
			_walk(monster)
		var hits: int = 0
		for monster in _monsters:
			var touched: Array = [monster]
			for other in _tree.things_near(monster.rect):
				if monster.rect.intersects(other.rect, true) and not other in touched:
					touched.append(other)
					other.bumps += 1
					hits += 1
		return hits

	func record(recorder: Object) -> void:
		for thing in _furniture:
			recorder.passive_box(thing, thing.center(), thing.rect.size, "furniture")
		for thing in _monsters:
			recorder.box(thing, thing.center(), thing.rect.size, "monsters")
		recorder.end_frame()

	func _walk(monster: Thing) -> void:
		_tree.erase(monster, monster.rect)
		if not BOUNDS.encloses(Rect2(monster.rect.position + monster.velocity, monster.rect.size)):
			monster.velocity = -monster.velocity
		monster.rect.position += monster.velocity
		_tree.add(monster, monster.rect)

	func _place(size: Vector2, velocity: Vector2) -> Thing:
		var thing: Thing = Thing.new()
		thing.rect = Rect2(_vector_between(4, BOUNDS.size.x - 44), size)
		thing.velocity = velocity
		_tree.add(thing, thing.rect)
		return thing

	func _vector_between(low: float, high: float) -> Vector2:
		return Vector2(_random.randf_range(low, high), _random.randf_range(low, high))


func _init() -> void:
	var args: Array = Array(OS.get_cmdline_args())
	args = args.slice(args.find("-s") + 2, args.size() - 1)
	var game_seed: int = int(args[0])
	if args[1] == "record":
		_record(Dungeon.new(game_seed), args[2], int(args[3]))
	else:
		for at in range(2, args.size(), 3):
			_lap(Dungeon.new(game_seed, int(args[at + 1]), float(args[at + 2])), float(args[at]))
	quit()


func _record(game: Dungeon, path: String, frames: int) -> void:
	var recorder: Object = Recorder.new(path)
	for _frame in frames:
		var _hits: int = game.play()
		game.record(recorder)
	OS.exit_code = 0 if recorder.close() else 1


func _lap(game: Dungeon, duration: float) -> void:
	var hits: int = game.play()
	var frames: int = 0
	var start: int = OS.get_ticks_usec()
	while OS.get_ticks_usec() - start < duration * 1000:
		var _hits: int = game.play()
		frames += 1
	print("lap %f %d" % [(OS.get_ticks_usec() - start) / 1000.0 / frames, hits])
