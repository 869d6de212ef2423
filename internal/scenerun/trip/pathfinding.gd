extends RefCounted
## Finds a way round walls by asking the physics engine whether a body could move. That moves nothing, and runs none of the game's code.

const _MOST_PLACES: int = 2500
## In strides. A way with few turns needs few steps.
const _TURN_COST: float = 1.5
## Above 1, the search is quicker and the way may be longer.
const _GREED: float = 1.6

var _body: Node
var _places: Array[Vector3] = []
## For each place: the one before it, the stride that led there, and the cost so far.
var _parents: Array[int] = []
var _headings: Array[int] = []
var _costs: Array[float] = []


## Places are as [method place_of] gives them.
func _init(body: Node) -> void:
	_body = body


## Height is left out in 3D, where no input is a way up.
static func place_of(node: Node) -> Vector3:
	if node is Node3D:
		return (node as Node3D).get_global_position() * Vector3(1.0, 0.0, 1.0)
	var flat: Vector2 = (node as Node2D).get_global_position()
	return Vector3(flat.x, flat.y, 0.0)


## The corners of a way to the goal, or to the nearest place that it found. All [param strides] have one length.
func corners_to(goal: Vector3, strides: Array[Vector3]) -> Array[Vector3]:
	var length: float = strides[0].length()
	var start: Vector3 = place_of(_body)
	_add(start, -1, -1, 0.0)
	var seen: Dictionary = {Vector3.ZERO: true}
	# Each is a place's promise and its index, with the most promising last.
	var open: Array[Vector2] = [Vector2.ZERO]
	var nearest: int = 0
	while not open.is_empty() and _places.size() < _MOST_PLACES and _places[nearest].distance_to(goal) > length:
		var next: Vector2 = open.pop_back()
		var at: int = int(next.y)
		if _places[at].distance_to(goal) < _places[nearest].distance_to(goal):
			nearest = at
		for heading: int in strides.size():
			var place: Vector3 = _places[at] + strides[heading]
			var cell: Vector3 = ((place - start) / length).round()
			if seen.has(cell) or _is_blocked(_places[at] - start, strides[heading]):
				continue
			seen[cell] = true
			_add(place, at, heading, _costs[at] + 1.0 + (0.0 if heading == _headings[at] else _TURN_COST))
			var entry: Vector2 = Vector2(-_costs[-1] - _GREED * place.distance_to(goal) / length, _places.size() - 1)
			var _inserted: int = open.insert(open.bsearch(entry), entry)
	return _corners_before(nearest)


func _add(place: Vector3, parent: int, heading: int, cost: float) -> void:
	_places.append(place)
	_parents.append(parent)
	_headings.append(heading)
	_costs.append(cost)


func _corners_before(end: int) -> Array[Vector3]:
	var corners: Array[Vector3] = []
	var heading: int = -1
	var at: int = end
	while at > 0:
		if _headings[at] != heading:
			corners.push_front(_places[at])
			heading = _headings[at]
		at = _parents[at]
	return corners


func _is_blocked(offset: Vector3, stride: Vector3) -> bool:
	if _body is PhysicsBody3D:
		var solid: PhysicsBody3D = _body
		# Lifted a little, so that the floor and its bumps are no wall.
		return solid.test_move(solid.get_global_transform().translated(offset + Vector3.UP * 0.3), stride)
	var flat: PhysicsBody2D = _body
	return flat.test_move(flat.get_global_transform().translated(Vector2(offset.x, offset.y)), Vector2(stride.x, stride.y))
