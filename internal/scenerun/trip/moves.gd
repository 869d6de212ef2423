extends RefCounted
## Chooses the next step at random from all that a player could do, and prefers what has seldom been tried.
## For a spell of steps some moves are favoured and some left out, since an even mix undoes its own progress.
## Other spells have that even mix, which is what dodging needs.

const _Curiosity = preload("curiosity.gd")
const _Gaze = preload("gaze.gd")
const _Keys = preload("gdgate_player/keys.gd")
const _Steady = preload("gdgate_player/steady.gd")
const _Steering = preload("steering.gd")
const _Steps = preload("steps.gd")
const _Survey = preload("survey.gd")

## The built-in actions that games use as their own, besides ui_cancel.
const _UI_ACTIONS: Array[String] = ["ui_accept", "ui_select", "ui_left", "ui_right", "ui_up", "ui_down"]
const _TASTES: Array[float] = [0.02, 0.02, 1.0, 1.0, 1.0, 1.0, 4.0]
const _STEPS_IN_A_SPELL: int = 30
const _REPEAT_SHARE: float = 0.2
const _MOST_GOALS: int = 40
## For so many steps at a goal, the inputs that are no movement come first: one of them may talk, open or shoot.
const _STEPS_AT_A_GOAL: int = 3
const _MOST_AIMS: int = 20
const _INTERRUPTION_GAIN: float = 200.0

## The name of the last move that was chosen.
var chosen: String = ""
## Whether the next move is to be one that opens a menu, from which the scene may be left in mid-action.
var interrupts: bool
var steps: _Steps
var curiosity: _Curiosity

var _tree: SceneTree
var _random: RandomNumberGenerator = RandomNumberGenerator.new()
var _steering: _Steering = _Steering.new(_random)
var _gaze: _Gaze = _Gaze.new()
var _words: Dictionary
var _only: Array
var _greed: float
var _pausers: Dictionary = {}
var _is_repeatable: bool = false
var _was_halted: bool = false
var _choices: int = 0
var _steps_since_goal: int = _STEPS_AT_A_GOAL
var _spell: int = 0
## For each action and key that is held, the step that lets it go.
var _held: Dictionary = {}
var _survey: _Survey
var _scene: String
## The moves on offer. The first [member _thing_count] use a thing.
var _thing_count: int
var _names: Array[String] = []
var _makers: Array[Callable] = []
var _weights: Array[float] = []


func _init(tree: SceneTree, orders: Dictionary) -> void:
	_tree = tree
	_random.seed = orders["seed"]
	_words = orders["vocabulary"]
	_add_stored_keys()
	steps = _Steps.new(tree, _random, orders)
	curiosity = _Curiosity.new(orders)
	interrupts = orders["interrupts"]
	_greed = orders["greed"]
	_only = orders["only"]


## Call it before each step, whoever chose it.
func look(survey: _Survey) -> void:
	_survey = survey
	_scene = "" if _tree.get_current_scene() == null else _tree.get_current_scene().get_scene_file_path().get_file()
	steps.look(survey)
	if not steps.is_brisk:
		var things: Array[String] = []
		things.assign(survey.names.map(_move_of))
		curiosity.note_things(chosen, _scene, things)
	var camera: Camera3D = _tree.root.get_camera_3d()
	_gaze.look(camera)
	_steering.look(survey.hero, 0.0 if camera == null else _Gaze.heading_of(camera).x)


func choose() -> Dictionary:
	if _choices % _STEPS_IN_A_SPELL == 0:
		_spell = _random.randi()
		curiosity.is_greedy = _greed > 0.0 and _random.randf() < _greed
	_choices += 1
	var last: String = chosen
	chosen = ""
	if not _held.is_empty() and (_steering.is_under_way() or _random.randf() < 0.15 * _held.size()):
		return steps.pick(_held.values())
	_steps_since_goal += 1
	if _steering.is_under_way() and not _is_halted():
		_steps_since_goal = 0
		var stride: Dictionary = _steering.stride()
		if not stride.is_empty():
			return JSON.parse_string(JSON.stringify(stride))
	_list()
	_favour(last)
	interrupts = false
	for _attempt: int in _MOST_AIMS:
		var index: int = _draw()
		var step: Dictionary = _makers[index].call()
		if not step.is_empty():
			chosen = _names[index]
			curiosity.count(chosen)
			_is_repeatable = _bears_repeating(index, step)
			# As a replay will read it.
			return JSON.parse_string(JSON.stringify(step))
		_strike(index)
	chosen = "wait"
	return steps.wait()


## Call it after each step, whoever chose it.
func note(step: Dictionary, was_setback: bool) -> void:
	var verb: String = step["do"]
	var input: String = str(step.get("action", step.get("key", "")))
	_gaze.learn(step)
	if _held.is_empty():
		_steering.learn(step, input)
	if verb.begins_with("hold"):
		var release: Dictionary = step.duplicate()
		release["do"] = verb.replace("hold", "release")
		_held[input] = release
	elif verb.begins_with("release"):
		var _had: bool = _held.erase(input)
	if _is_halted() and not _was_halted and not input.is_empty():
		_pausers[input] = true
	_was_halted = _is_halted()
	curiosity.note_setback(chosen, was_setback)


# How long such a key is meant to be held is not known, so it may be held for long.
func _add_stored_keys() -> void:
	var keys: Array = _words["keys"]
	var polled: Array = _words["polled"]
	for code: int in _words["key_codes"]:
		var key: String = OS.get_keycode_string(code as Key)
		if not keys.has(key):
			keys.append(key)
			polled.append(key)


func _is_even() -> bool:
	return _spell % 2 == 1


func _is_halted() -> bool:
	return _tree.is_paused() or Engine.time_scale == 0.0


# A game of cards has a "Player" too, and a board game a camera. Neither is moved by keys.
func _is_steered() -> bool:
	return _survey.hero is PhysicsBody2D or _survey.hero is PhysicsBody3D or _survey.hero != null and _steering.can_walk()


# With someone to steer, moving comes first, and a pause is seldom begun and soon ended.
func _worth(input: String) -> float:
	var polled: Array = _words["polled"]
	if not _is_steered():
		return 2.5 if polled.has(input) else 1.0
	if _pausers.has(input):
		return 10.0 if _is_halted() else 0.2
	if not polled.has(input) or _is_halted() or _steering.is_no_movement(input):
		return 6.0 if _steps_since_goal < _STEPS_AT_A_GOAL else 1.0
	return 2.5 if _steering.knows(input) else 6.0


# A form does nothing until its fields are filled.
func _worth_of_thing(index: int) -> float:
	return 4.0 if not steps.is_brisk and _survey.things[index].is_field() and _survey.things[index].text().is_empty() else 1.0


func _list() -> void:
	_names.clear()
	_makers.clear()
	_weights.clear()
	# A captured mouse can point at nothing.
	var is_captured: bool = _Steady.mouse_mode == Input.MOUSE_MODE_CAPTURED
	var things: int = 0 if is_captured else _survey.things.size()
	var is_menu: bool = things > 0 and (not _is_steered() or _is_halted())
	for index: int in things:
		_offer(_survey.names[index], steps.use.bind(_survey.things[index]), _worth_of_thing(index))
	_thing_count = _names.size()
	_share_out(0, 8.0 if is_menu else minf(3.0, things))
	_list_buttons(1.5 if is_menu else 8.0)
	if not is_menu and not steps.is_brisk and _steering.can_walk() and not _steering.is_under_way() and _held.is_empty():
		_list_goals("walk to ", _walk)
	if not is_menu and not steps.is_brisk and _gaze.can_turn() and _survey.hero is Node3D:
		_list_goals("face ", _face)
	var verbs: Array = ["look", "click", "right_click", "scroll"] + ([] if is_captured else ["hover", "drag_to"])
	var first: int = _names.size()
	if not steps.is_brisk:
		for window: Window in _survey.windows:
			_offer("close " + _Survey.name_of(window), steps.close.bind(window))
		_share_out(first, 0.7)
	first = _names.size()
	for verb: String in verbs + (["tap", "swipe_to"] if _words["touch"] else []):
		_offer(verb, steps.point.bind(verb, _is_steered()), 5.0 if is_captured and verb == "look" else 1.0)
	_share_out(first, 2.0 if _words["mouse"] or _words["touch"] else 0.3)
	first = _names.size()
	_offer("wait", steps.wait)
	if _words["typing"]:
		_offer("type", steps.type)
	_share_out(first, 1.0)


func _list_goals(verb: String, maker: Callable) -> void:
	var first: int = _names.size()
	for _goal: int in mini(_survey.goals.size(), _MOST_GOALS):
		var goal: Node = steps.pick(_survey.goals)
		_offer(verb + _Survey.name_of(goal), maker.bind(goal), 4.0 if goal is CharacterBody3D else 1.0)
	_share_out(first, 3.0)


func _list_buttons(share: float) -> void:
	var named: Array = _words["texts"]
	var own: Array[String] = []
	var built_in: Array[String] = []
	for action: String in InputMap.get_actions():
		# No player can press an action that has no key.
		if InputMap.action_get_events(action).is_empty():
			continue
		if not action.begins_with("ui_") or action == "ui_cancel" or named.has(action):
			own.append(action)
		elif action in _UI_ACTIONS or action == "ui_focus_next" and not steps.is_brisk:
			built_in.append(action)
	var first: int = _names.size()
	for action: String in own:
		_offer("press " + action, _press.bind("action", action), _worth(action) * (0.4 if action == "ui_cancel" else 1.0))
	for key: String in _words["keys"]:
		_offer("key " + key, _press.bind("key", key), _worth(key))
	for button: String in _words["pad"]:
		if _Keys.PAD_BUTTONS.has(button):
			_offer("pad " + button, func() -> Dictionary: return {"do": "pad_button", "button": _Keys.PAD_BUTTONS.find(button)})
	_share_out(first, share)
	first = _names.size()
	# What these do depends on the screen: one may choose Quit here, and nowhere else.
	for action: String in built_in:
		_offer("press %s %x" % [action, _survey.names.hash()], _press.bind("action", action))
	_share_out(first, 2.0 if steps.is_brisk else 0.5)


func _offer(move: String, maker: Callable, worth: float = 1.0) -> void:
	if not _only.is_empty() and not _only.has(move):
		return
	_names.append(_move_of(move))
	_makers.append(maker)
	_weights.append(worth * curiosity.novelty(_names[-1]))


# Scales the moves from [param first] on so that they add up to a share, and then by this spell's taste and by where they lead.
func _share_out(first: int, share: float) -> void:
	var sum: float = _sum(first, _weights.size())
	var has_taste: bool = _only.is_empty() and not steps.is_brisk and not _is_even() and not curiosity.is_greedy
	for index: int in range(first, _weights.size()):
		var move: String = _names[index]
		var taste: float = _TASTES[[_spell, move].hash() % _TASTES.size()] if has_taste else 1.0
		_weights[index] *= share / sum * taste * curiosity.outlook(move)
		if interrupts and curiosity.is_door(move):
			_weights[index] *= _INTERRUPTION_GAIN


# Much needs one input many times over: a dialogue, a fight, a purchase.
func _favour(last: String) -> void:
	if _is_repeatable and not _is_even() and _names.has(last) and not curiosity.is_harmful(last):
		_weights[_names.find(last)] += _REPEAT_SHARE * _sum(0, _weights.size())


func _bears_repeating(index: int, step: Dictionary) -> bool:
	if index >= _thing_count:
		return step["do"] in ["press", "key"]
	var button: BaseButton = _survey.things[index].node as BaseButton
	return button != null and not button.is_toggle_mode()


# A thing that is out of reach leaves its share to the others, or the few buttons of a panel would be lost among those under it.
func _strike(index: int) -> void:
	var lost: float = _weights[index]
	_weights[index] = 0.0
	var rest: float = _sum(0, _thing_count)
	if index < _thing_count and rest > 0.0:
		for other: int in _thing_count:
			_weights[other] *= 1.0 + lost / rest


func _sum(first: int, end: int) -> float:
	var sum: float = 0.0
	for index: int in range(first, end):
		sum += _weights[index]
	return sum


func _draw() -> int:
	var left: float = _random.randf() * _sum(0, _weights.size())
	for index: int in _weights.size():
		left -= _weights[index]
		if left < 0.0:
			return index
	return _weights.size() - 1


func _walk(goal: Node) -> Dictionary:
	_steering.set_out(goal)
	return _steering.stride()


func _face(goal: Node) -> Dictionary:
	_steps_since_goal = 0
	return _gaze.face((_Steering.shape_of(goal) as Node3D).get_global_position())


func _press(kind: String, input: String) -> Dictionary:
	return _held[input] if _held.has(input) else steps.press(kind, input, not _steering.is_under_way())


func _move_of(name: String) -> String:
	# What is well tried in one scene is new in the next.
	return "%s in %s" % [name, _scene]
