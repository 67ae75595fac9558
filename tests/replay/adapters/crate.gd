# A game's own object, for every_call.gd.

var id: int
var layer: int
var center: Array
var size: Array = [0.0, 0.0, 0.0]


func distance_to(other: Object) -> float:
	var sum: float = 0.0
	for axis in range(3):
		var gap: float = abs(center[axis] - other.center[axis]) - (size[axis] + other.size[axis]) / 2
		sum += pow(max(gap, 0.0), 2)
	return sqrt(sum)
