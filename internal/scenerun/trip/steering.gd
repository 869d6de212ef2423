extends RefCounted
## Walks the hero towards an area that reacts to being entered. It learns which way each input leads by watching.

const _Survey = preload("survey.gd")

const _STEPS_FOR_A_GOAL: int = 14
const _SHORTEST_LESSON: float = 0.25
const _LONGEST_STRIDE: float = 2.5
## After a stride that got less than this share of its way, something else is tried first.
const _BLOCKED: float = 0.3

var _random: RandomNumberGenerator
## For each input: a step that makes it, and the velocity that it gave.
var _steps: Dictionary = {}
var _velocities: Dictionary = {}
var _goal: WeakRef = weakref(null)
var _steps_left: int = 0
var _visits: Dictionary = {}
var _hero: WeakRef = weakref(null)
var _from: Vector3
var _was_blocked: bool = false


func _init(random: RandomNumberGenerator) -> void:
	_random = random


## Call it before each step that is chosen.
func look(survey: _Survey) -> void:
	_hero = weakref(survey.hero)
	if survey.hero != null:
		_from = _place_of(survey.hero)


## Call it after each step during which nothing else was held.
func learn(step: Dictionary, input: String) -> void:
	var hero: Node = _hero.get_ref()
	var seconds: float = step.get("seconds", 0.0)
	if hero == null or not hero.is_inside_tree() or input.is_empty() or seconds < _SHORTEST_LESSON:
		return
	var velocity: Vector3 = (_place_of(hero) - _from) / seconds
	var known: Vector3 = _velocities.get(input, Vector3.ZERO)
	_was_blocked = velocity.length() < _BLOCKED * known.length()
	if velocity.length() > 0.7 * known.length():
		_velocities[input] = velocity
		_steps[input] = step


func is_under_way() -> bool:
	return _steps_left > 0


## Chooses a goal, the less visited of two.
func set_out(survey: _Survey) -> void:
	var one: Node = survey.zones[_random.randi() % survey.zones.size()]
	var other: Node = survey.zones[_random.randi() % survey.zones.size()]
	var goal: Node = one if _visits.get(one.get_path(), 0) <= _visits.get(other.get_path(), 0) else other
	_visits[goal.get_path()] = _visits.get(goal.get_path(), 0) + 1
	_goal = weakref(goal)
	_steps_left = _STEPS_FOR_A_GOAL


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
	var way: Vector3 = _centre_of(goal) - _from
	var best: Dictionary = {}
	var most: float = 0.0
	for input: String in _velocities:
		var velocity: Vector3 = _velocities[input]
		var seconds: float = snappedf(minf(way.dot(velocity) / velocity.length_squared(), _LONGEST_STRIDE), 0.05)
		# Chance breaks the habit of walking into the same wall.
		var gain: float = way.dot(velocity.normalized()) * _random.randf()
		if seconds > 0.0 and gain > most:
			var step: Dictionary = _steps[input]
			best = step.duplicate()
			best["seconds"] = seconds
			most = gain
	return best


func _centre_of(zone: Node) -> Vector3:
	for child: Node in zone.get_children():
		if child is CollisionShape2D or child is CollisionShape3D:
			return _place_of(child)
	return _place_of(zone)


# Height is left out in 3D, where no input is a way up.
func _place_of(node: Node) -> Vector3:
	if node is Node3D:
		return (node as Node3D).get_global_position() * Vector3(1.0, 0.0, 1.0)
	var flat: Vector2 = (node as Node2D).get_global_position()
	return Vector3(flat.x, flat.y, 0.0)
