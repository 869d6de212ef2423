extends RefCounted
## Walks the hero to an area or to another character. It learns which way each input leads by watching.

const _Pathfinding = preload("pathfinding.gd")

## Besides one for each corner of the way.
const _STEPS_FOR_A_GOAL: int = 10
const _SHORTEST_LESSON: float = 0.25
const _LONGEST_STRIDE: float = 2.5
## After a stride that got less than this share of its way, something else is tried first.
const _BLOCKED: float = 0.3
## The places that are searched for a way lie this many seconds of walking apart.
const _GRID_SECONDS: float = 0.1
const _ARRIVAL_SECONDS: float = 0.06

var _random: RandomNumberGenerator
## For each input: a step that makes it, and the velocity that it gave.
var _steps: Dictionary = {}
var _velocities: Dictionary = {}
## The inputs that have at some time left the hero where it was.
var _still: Dictionary = {}
var _goal: WeakRef = weakref(null)
var _corners: Array[Vector3] = []
var _steps_left: int = 0
var _hero: WeakRef = weakref(null)
var _from: Vector3
var _yaw: float = 0.0
var _was_blocked: bool = false


func _init(random: RandomNumberGenerator) -> void:
	_random = random


## Call it before each step. There may be no hero. [param yaw] is that of the 3D camera, with which the inputs are taken to turn.
func look(hero: Node, yaw: float) -> void:
	for input: String in _velocities:
		var velocity: Vector3 = _velocities[input]
		_velocities[input] = velocity.rotated(Vector3.UP, yaw - _yaw) if hero is Node3D else velocity
	_yaw = yaw
	_hero = weakref(hero)
	if hero != null:
		_from = _Pathfinding.place_of(hero)


## Call it after each step during which nothing else was held.
func learn(step: Dictionary, input: String) -> void:
	var hero: Node = _hero.get_ref()
	var seconds: float = step.get("seconds", 0.0)
	if hero == null or not hero.is_inside_tree() or input.is_empty() or seconds < _SHORTEST_LESSON:
		return
	var velocity: Vector3 = (_Pathfinding.place_of(hero) - _from) / seconds
	var known: Vector3 = _velocities.get(input, Vector3.ZERO)
	_was_blocked = velocity.length() < _BLOCKED * known.length()
	if velocity.length() > 0.85 * known.length():
		_velocities[input] = velocity
		_steps[input] = step
	else:
		_still[input] = true


func knows(input: String) -> bool:
	return _velocities.has(input)


func is_no_movement(input: String) -> bool:
	return _still.has(input) and not _velocities.has(input)


func can_walk() -> bool:
	return _velocities.size() >= 2


func is_under_way() -> bool:
	return _steps_left > 0


func set_out(goal: Node) -> void:
	_goal = weakref(goal)
	_corners.clear()
	var hero: Node = _hero.get_ref()
	var strides: Array[Vector3] = _strides()
	# In a game that is seen from the side, a way through the air would be of no use.
	var is_standing: bool = hero is CharacterBody2D and (hero as CharacterBody2D).is_on_floor()
	if (hero is PhysicsBody2D or hero is PhysicsBody3D) and strides.size() > 2 and not is_standing:
		_corners = _Pathfinding.new(hero).corners_to(_centre_of(goal), strides)
	_steps_left = _STEPS_FOR_A_GOAL + _corners.size()


## The next stride, or no step if chance is to choose one.
func stride() -> Dictionary:
	var goal: Node = _goal.get_ref()
	_steps_left -= 1
	if goal == null or not goal.is_inside_tree() or _hero.get_ref() == null:
		_steps_left = 0
		return {}
	if _was_blocked:
		_was_blocked = false
		return {}
	var near: float = _walking_speed() * _ARRIVAL_SECONDS
	while not _corners.is_empty() and _corners[0].distance_to(_from) < near:
		_corners.remove_at(0)
	var way: Vector3 = (_centre_of(goal) if _corners.is_empty() else _corners[0]) - _from
	if way.length() < near:
		_steps_left = 0
		return {}
	return _stride_along(way)


func _stride_along(way: Vector3) -> Dictionary:
	var best: Dictionary = {}
	var most: float = 0.0
	for input: String in _walking_inputs():
		var velocity: Vector3 = _velocities[input]
		var seconds: float = snappedf(minf(way.dot(velocity) / velocity.length_squared(), _LONGEST_STRIDE), 0.02)
		# With no way worked out, chance breaks the habit of walking into the same wall.
		var gain: float = way.dot(velocity.normalized()) * (_random.randf() if _corners.is_empty() else 1.0)
		if seconds > 0.0 and gain > most:
			var step: Dictionary = _steps[input]
			best = step.duplicate()
			best["seconds"] = seconds
			most = gain
	return best


func _walking_speed() -> float:
	var speeds: Array[float] = []
	for velocity: Vector3 in _velocities.values():
		speeds.append(velocity.length())
	speeds.sort()
	# The fastest may be a fall, a dash or a change of place.
	return speeds[maxi(0, speeds.size() - 2)]


# Leaves out those during which the hero merely drifted.
func _walking_inputs() -> Array[String]:
	var slowest: float = _walking_speed() * _BLOCKED
	var inputs: Array[String] = []
	for input: String in _velocities:
		var velocity: Vector3 = _velocities[input]
		if velocity.length() > slowest:
			inputs.append(input)
	return inputs


# One for each direction in which the hero is known to walk.
func _strides() -> Array[Vector3]:
	var strides: Array[Vector3] = []
	for input: String in _walking_inputs():
		var velocity: Vector3 = _velocities[input]
		if _hero.get_ref() is Node2D:
			velocity = Vector3(velocity.x, 0.0, 0.0) if absf(velocity.x) > absf(velocity.y) else Vector3(0.0, velocity.y, 0.0)
		var one: Vector3 = velocity.normalized() * _walking_speed() * _GRID_SECONDS
		if not strides.any(func(other: Vector3) -> bool: return one.angle_to(other) < PI / 4.0):
			strides.append(one)
	return strides


func _centre_of(goal: Node) -> Vector3:
	return _Pathfinding.place_of(shape_of(goal))


## The node that is where the goal can be touched.
static func shape_of(goal: Node) -> Node:
	for child: Node in goal.get_children():
		if child is CollisionShape2D or child is CollisionShape3D:
			return child
	return goal
