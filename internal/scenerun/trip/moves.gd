extends RefCounted
## Chooses the next step at random from all that a player could do, and prefers what has seldom been tried.
## For a spell of steps some moves are favoured and some left out, since an even mix undoes its own progress.
## Other spells have that even mix, which is what dodging needs.

const _Aim = preload("gdgate_player/aim.gd")
const _Gaze = preload("gaze.gd")
const _Keys = preload("gdgate_player/keys.gd")
const _Naming = preload("gdgate_player/naming.gd")
const _Outline = preload("gdgate_player/outline.gd")
const _Screen = preload("gdgate_player/screen.gd")
const _Steady = preload("gdgate_player/steady.gd")
const _Steering = preload("steering.gd")
const _Survey = preload("survey.gd")
const _Thing = preload("gdgate_player/thing.gd")

## The built-in actions that games use as their own, besides ui_cancel.
const _UI_ACTIONS: Array[String] = ["ui_accept", "ui_select", "ui_left", "ui_right", "ui_up", "ui_down"]
const _ODD_TEXTS: Array[String] = ["", " ", "0", "-1", "1.5", "99999", "a", "Ann Lee", "é%s/\"", "abcdefghijklmnopqrstuvwxyz0123456789"]
const _SHORT_HOLDS: Array[float] = [0.0, 0.0, 0.0, 0.1, 0.1, 0.3, 0.6, 2.0]
const _LONG_HOLDS: Array[float] = [0.1, 0.3, 0.5, 0.8, 1.2, 2.0, 3.0, 5.0]
const _WAITS: Array[float] = [0.2, 0.5, 0.5, 1.0, 1.0, 2.0, 4.0]
const _TASTES: Array[float] = [0.02, 0.02, 1.0, 1.0, 1.0, 1.0, 4.0]
const _BRISK_HOLDS: Array[float] = [0.0, 0.0, 0.1, 0.1, 0.2, 0.5]
const _STEPS_IN_A_SPELL: int = 30
const _REPEAT_SHARE: float = 0.2
const _MOST_GOALS: int = 40
## For so many steps at a goal, the inputs that are no movement come first: one of them may talk, open or shoot.
const _STEPS_AT_A_GOAL: int = 3
const _MOST_AIMS: int = 20
## A move that ends the game, or throws it back to an earlier scene, is made so much less often.
const _QUIT_SHARE: float = 0.01
const _SETBACK_SHARE: float = 0.4

## The name of the last move that was chosen.
var chosen: String = ""
## For a short run: no step takes long, and no move is left out.
var is_brisk: bool = false
## For a run that has no second trip in which to learn what quits: it keeps off what is named so.
var shuns_quit: bool = false

var _tree: SceneTree
var _random: RandomNumberGenerator = RandomNumberGenerator.new()
var _steering: _Steering = _Steering.new(_random)
var _gaze: _Gaze = _Gaze.new()
var _words: Dictionary
var _tried: Dictionary
var _quits: Array
var _only: Array
var _setbacks: Dictionary = {}
## Where a drop has had an effect, as on an enemy. The latest is last.
var _good_drops: Array[Dictionary] = []
var _pausers: Dictionary = {}
var _is_repeatable: bool = false
var _was_halted: bool = false
var _steps: int = 0
var _steps_since_goal: int = _STEPS_AT_A_GOAL
var _spell: int = 0
## For each action and key that is held, the step that lets it go.
var _held: Dictionary = {}
var _quit_words: RegEx = RegEx.create_from_string("(?i)quit|exit")
var _survey: _Survey
var _screen: _Screen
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
	_tried = orders["tried"]
	_quits = orders["quits"]
	_only = orders["only"]


## Call it before each step, whoever chose it.
func look(survey: _Survey) -> void:
	var camera: Camera3D = _tree.root.get_camera_3d()
	_gaze.look(camera)
	_steering.look(survey.hero, 0.0 if camera == null else _Gaze.heading_of(camera).x)


func choose(survey: _Survey) -> Dictionary:
	if _steps % _STEPS_IN_A_SPELL == 0:
		_spell = _random.randi()
	_steps += 1
	var last: String = chosen
	chosen = ""
	if not _held.is_empty() and (_steering.is_under_way() or _random.randf() < 0.15 * _held.size()):
		return _pick(_held.values())
	_steps_since_goal += 1
	if _steering.is_under_way() and not _is_halted():
		_steps_since_goal = 0
		var stride: Dictionary = _steering.stride()
		if not stride.is_empty():
			return JSON.parse_string(JSON.stringify(stride))
	_list(survey)
	_favour(last)
	for _attempt: int in _MOST_AIMS:
		var index: int = _draw()
		var step: Dictionary = _makers[index].call()
		if not step.is_empty():
			chosen = _names[index]
			_tried[chosen] = _tried.get(chosen, 0) + 1
			_is_repeatable = _bears_repeating(index, step)
			# As a replay will read it.
			return JSON.parse_string(JSON.stringify(step))
		_strike(index)
	chosen = "wait"
	return _wait()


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
	if was_setback:
		_setbacks[chosen] = _setbacks.get(chosen, 1.0) * _SETBACK_SHARE
	else:
		# A death comes after whichever move happened to be the last.
		var _blamed: bool = _setbacks.erase(chosen)


## Call it for a step after which a label or a bar showed something new.
func reward(step: Dictionary) -> void:
	var to: Dictionary = step.get("to", {})
	if to.has("point"):
		_good_drops.append(to)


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


func _list(survey: _Survey) -> void:
	_survey = survey
	_screen = _Screen.new(_tree.root)
	_scene = "" if _tree.get_current_scene() == null else _tree.get_current_scene().get_scene_file_path().get_file()
	_names.clear()
	_makers.clear()
	_weights.clear()
	# A captured mouse can point at nothing.
	var is_captured: bool = _Steady.mouse_mode == Input.MOUSE_MODE_CAPTURED
	var things: int = 0 if is_captured else survey.things.size()
	var is_menu: bool = things > 0 and (not _is_steered() or _is_halted())
	for index: int in things:
		_offer(survey.names[index], _use.bind(survey.things[index]))
	_thing_count = _names.size()
	_share_out(0, 8.0 if is_menu else minf(3.0, things))
	_list_buttons(1.5 if is_menu else 8.0)
	if not is_menu and not is_brisk and _steering.can_walk() and not _steering.is_under_way() and _held.is_empty():
		_list_goals("walk to ", _walk)
	if not is_menu and not is_brisk and _gaze.can_turn() and survey.hero is Node3D:
		_list_goals("face ", _face)
	var verbs: Array = ["look", "click", "right_click", "scroll"] + ([] if is_captured else ["hover", "drag_to"])
	var first: int = _names.size()
	for verb: String in verbs + (["tap", "swipe_to"] if _words["touch"] else []):
		_offer(verb, _point.bind(verb), 5.0 if is_captured and verb == "look" else 1.0)
	_share_out(first, 2.0 if _words["mouse"] or _words["touch"] else 0.3)
	first = _names.size()
	_offer("wait", _wait)
	if _words["typing"]:
		_offer("type", func() -> Dictionary: return {"do": "type", "text": _text()})
	_share_out(first, 1.0)


func _list_goals(verb: String, maker: Callable) -> void:
	var first: int = _names.size()
	for _goal: int in mini(_survey.goals.size(), _MOST_GOALS):
		var goal: Node = _pick(_survey.goals)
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
		elif action in _UI_ACTIONS:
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
	_share_out(first, 2.0 if is_brisk else 0.5)


func _offer(move: String, maker: Callable, worth: float = 1.0) -> void:
	if not _only.is_empty() and not _only.has(move):
		return
	# What is well tried in one scene is new in the next.
	_names.append("%s in %s" % [move, _scene])
	var tries: float = _tried.get(_names[-1], 0.0)
	_makers.append(maker)
	_weights.append(worth * (6.0 if tries == 0.0 else 0.4 + 1.0 / sqrt(tries)))


# Scales the moves from [param first] on so that they add up to a share, and then by this spell's taste and by what they have done.
func _share_out(first: int, share: float) -> void:
	var sum: float = _sum(first, _weights.size())
	var has_taste: bool = _only.is_empty() and not is_brisk and not _is_even()
	for index: int in range(first, _weights.size()):
		var move: String = _names[index]
		var taste: float = _TASTES[[_spell, move].hash() % _TASTES.size()] if has_taste else 1.0
		_weights[index] *= share / sum * taste * _setbacks.get(move, 1.0) * (_QUIT_SHARE if _quits.has(move) else 1.0)


# Much needs one input many times over: a dialogue, a fight, a purchase.
func _favour(last: String) -> void:
	if _is_repeatable and not _is_even() and _names.has(last) and not _setbacks.has(last) and not _quits.has(last):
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


# This and the other makers give no step if the move cannot be made now.
func _use(thing: _Thing) -> Dictionary:
	if _is_shunned(thing.node) or not _can_reach(thing):
		return {}
	var step: Dictionary = {"do": "click", "target": _Naming.target_of(thing)}
	var node: Node = thing.node
	if thing.is_field():
		step.merge({"do": "fill", "text": _text() + ("\n" if _random.randf() < 0.4 else "")}, true)
	elif node is Range:
		var share: float = _pick([0.02, 0.98, snappedf(_random.randf(), 0.01)])
		step["target"]["at"] = [0.5, share] if node is VSlider or node is VScrollBar else [share, 0.5]
	elif node is TouchScreenButton:
		step["do"] = "tap"
	elif _Survey.has_handler(node, &"_get_drag_data"):
		step["do"] = _pick(["drag_to", "drag_to", "drag_to", "click"])
	elif node is ItemList or node is Tree:
		step["do"] = _pick(["click", "click", "double_click", "right_click"])
	elif thing.index < 0 and (not node is BaseButton or _Survey.has_handler(node, &"_gui_input")):
		step["do"] = _pick(["click", "click", "click", "click", "drag_to", "drag_to", "drag_to", "double_click", "right_click", "hover"])
		if not _good_drops.is_empty() and _random.randf() < 0.5:
			step.merge({"do": "drag_to", "to": _pick(_good_drops.slice(-4))}, true)
			return step
	if step["do"] == "drag_to":
		step["to"] = _destination(thing)
	return step


func _walk(goal: Node) -> Dictionary:
	_steering.set_out(goal)
	return _steering.stride()


func _face(goal: Node) -> Dictionary:
	_steps_since_goal = 0
	return _gaze.face((_Steering.shape_of(goal) as Node3D).get_global_position())


func _is_shunned(node: Node) -> bool:
	return shuns_quit and node is BaseButton and _quit_words.search("%s %s" % [node.get_name(), _Thing.new(node).text()]) != null


func _can_reach(thing: _Thing) -> bool:
	var aim: _Aim = _Aim.new(_screen, thing)
	return (aim.fault.is_empty() or aim.wheel != MOUSE_BUTTON_NONE) and aim.why_inert().is_empty()


func _destination(dragged: _Thing) -> Dictionary:
	var has_slots: bool = not _survey.slots.is_empty()
	if _random.randf() < (0.9 if has_slots else 0.6 if _survey.objects.is_empty() else 0.25):
		for _attempt: int in 3:
			var thing: _Thing = _pick(_survey.slots if has_slots else _survey.things)
			if thing.node != dragged.node and _Aim.new(_screen, thing).fault.is_empty():
				return _Naming.target_of(thing)
	return _anywhere()


# Half of the points are on something, since a game may work out for itself what the pointer is on.
func _anywhere() -> Dictionary:
	if _Steady.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		return _Naming.target_at_point(_tree.root, _tree.root.size / 2.0)
	if _random.randf() < 0.5:
		var kinds: Array = _survey.objects_by_kind().values()
		for _attempt: int in mini(kinds.size(), 4):
			var alike: Array = _pick(kinds)
			var object: Node = _pick(alike)
			var pixel: Vector2 = _Outline.of(_Thing.new(object)).get_center()
			if pixel.is_finite() and _Screen.shows(_tree.root, pixel):
				return _Naming.target_at_point(_tree.root, pixel)
	var size: Vector2 = _tree.root.get_visible_rect().size
	return {"point": [floorf(_random.randf() * size.x), floorf(_random.randf() * size.y)]}


func _point(verb: String) -> Dictionary:
	var step: Dictionary = {"do": verb}
	if verb == "look":
		step["by"] = [_random.randi_range(-400, 400), _random.randi_range(-100, 100)]
		return step
	step["target"] = _anywhere()
	var x: float = step["target"]["point"][0]
	var y: float = step["target"]["point"][1]
	if shuns_quit and _is_shunned(_screen.receiver_at(_tree.root.get_screen_transform() * Vector2(x, y))):
		return {}
	if verb == "scroll":
		step["by"] = [0, _pick([-3, -1, 1, 3])]
	elif verb.ends_with("_to"):
		step["to"] = _anywhere()
	elif verb.ends_with("click") and _is_steered() and _random.randf() < 0.4:
		step["seconds"] = _pick(_BRISK_HOLDS if is_brisk else _LONG_HOLDS)
	return step


func _press(kind: String, input: String) -> Dictionary:
	if _held.has(input):
		return _held[input]
	if kind == "key" and _Keys.chord(input).is_empty():
		return {}
	if _is_shunned(_tree.root.gui_get_focus_owner()) and _presses_focus(kind, input):
		return {}
	var polled: Array = _words["polled"]
	if _random.randf() < (0.25 if polled.has(input) else 0.05) and not _steering.is_under_way():
		return {"do": "hold_key" if kind == "key" else "hold", kind: input}
	var step: Dictionary = {"do": "key" if kind == "key" else "press", kind: input}
	var seconds: float = _pick(_BRISK_HOLDS if is_brisk else _LONG_HOLDS if polled.has(input) else _SHORT_HOLDS)
	if seconds > 0.0 and _only.is_empty():
		step["seconds"] = seconds
	return step


func _presses_focus(kind: String, input: String) -> bool:
	var event: InputEvent = _Keys.chord(input)[-1] if kind == "key" else _Keys.action(input)
	return InputMap.has_action(&"ui_accept") and event.is_action(&"ui_accept")


func _wait() -> Dictionary:
	return {"do": "wait", "seconds": 0.1 if is_brisk else _pick(_WAITS)}


func _text() -> String:
	var texts: Array = _words["texts"]
	var numbers: Array = _words["numbers"]
	var roll: float = _random.randf()
	if roll < 0.35 and not texts.is_empty():
		return _pick(texts)
	if roll < 0.75 and not numbers.is_empty():
		var one: int = _pick(numbers)
		var other: int = _pick(numbers)
		return str(_pick([one, one, one - 1, one + 1, _random.randi_range(mini(one, other), maxi(one, other))]))
	return _pick(_ODD_TEXTS)


func _pick(choices: Array) -> Variant:
	return choices[_random.randi() % choices.size()]
