extends RefCounted
## Makes the step for a move that has been chosen: where to click, how long to hold, what to type.
## Each function gives no step if its move cannot be made now.

const _Aim = preload("gdgate_player/aim.gd")
const _Keys = preload("gdgate_player/keys.gd")
const _Naming = preload("gdgate_player/naming.gd")
const _Outline = preload("gdgate_player/outline.gd")
const _Screen = preload("gdgate_player/screen.gd")
const _Steady = preload("gdgate_player/steady.gd")
const _Survey = preload("survey.gd")
const _Thing = preload("gdgate_player/thing.gd")

const _ODD_TEXTS: Array[String] = ["", " ", "0", "-1", "1.5", "99999", "a", "Ann Lee", "é%s/\"", "abcdefghijklmnopqrstuvwxyz0123456789"]
const _SHORT_HOLDS: Array[float] = [0.0, 0.0, 0.0, 0.1, 0.1, 0.3, 0.6, 2.0]
const _LONG_HOLDS: Array[float] = [0.1, 0.3, 0.5, 0.8, 1.2, 2.0, 3.0, 5.0]
const _WAITS: Array[float] = [0.2, 0.5, 0.5, 1.0, 1.0, 2.0, 4.0]
const _BRISK_HOLDS: Array[float] = [0.0, 0.0, 0.1, 0.1, 0.2, 0.5]
## A press that slides off a button gives it the focus, and does not trigger it.
const _SLIP_SHARE: float = 0.06

## For a short run: no step takes long, and no move is left out.
var is_brisk: bool = false
## For a run that has no second trip in which to learn what quits: it keeps off what is named so.
var shuns_quit: bool = false

var _tree: SceneTree
var _random: RandomNumberGenerator
var _words: Dictionary
var _varies_holds: bool
## Where a drop has had an effect, as on an enemy. The latest is last.
var _good_drops: Array[Dictionary] = []
var _quit_words: RegEx = RegEx.create_from_string("(?i)quit|exit")
var _survey: _Survey
var _screen: _Screen


func _init(tree: SceneTree, random: RandomNumberGenerator, orders: Dictionary) -> void:
	_tree = tree
	_random = random
	_words = orders["vocabulary"]
	var only: Array = orders["only"]
	_varies_holds = only.is_empty()


## Call it before each step.
func look(survey: _Survey) -> void:
	_survey = survey
	_screen = _Screen.new(_tree.root)


## Call it for a step after which a label or a bar showed something new.
func reward(step: Dictionary) -> void:
	var to: Dictionary = step.get("to", {})
	if to.has("point"):
		_good_drops.append(to)


func use(thing: _Thing) -> Dictionary:
	if _is_shunned(thing.node) or not _can_reach(thing):
		return {}
	var step: Dictionary = {"do": "click", "target": _Naming.target_of(thing)}
	var node: Node = thing.node
	if thing.is_field():
		step.merge({"do": "fill", "text": _text() + ("\n" if _random.randf() < 0.4 else "")}, true)
	elif node is Range:
		var share: float = pick([0.02, 0.98, snappedf(_random.randf(), 0.01)])
		step["target"]["at"] = [0.5, share] if node is VSlider or node is VScrollBar else [share, 0.5]
	elif node is TouchScreenButton:
		step["do"] = "tap"
	elif _Survey.has_handler(node, &"_get_drag_data"):
		step["do"] = pick(["drag_to", "drag_to", "drag_to", "click"])
	elif node is ItemList or node is Tree:
		step["do"] = pick(["click", "click", "double_click", "right_click"])
	elif thing.index < 0 and (not node is BaseButton or _Survey.has_handler(node, &"_gui_input")):
		step["do"] = pick(["click", "click", "click", "click", "drag_to", "drag_to", "drag_to", "double_click", "right_click", "hover"])
		if not _good_drops.is_empty() and _random.randf() < 0.5:
			step.merge({"do": "drag_to", "to": pick(_good_drops.slice(-4))}, true)
			return step
	elif node is BaseButton and not is_brisk and _random.randf() < _SLIP_SHARE:
		step["do"] = "drag_to"
	if step["do"] == "drag_to":
		step["to"] = _destination(thing)
	return step


## Clicks the cross in the title bar of an embedded window.
func close(window: Window) -> Dictionary:
	var corner: Vector2 = Vector2(window.get_position()) + Vector2(window.get_size().x, 0.0)
	var inset: Vector2 = Vector2(window.get_theme_constant(&"close_h_offset"), window.get_theme_constant(&"close_v_offset"))
	var cross: Vector2 = (corner - inset + window.get_theme_icon(&"close").get_size() / 2.0).round()
	if not _tree.root.get_visible_rect().has_point(cross):
		return {}
	return {"do": "click", "target": {"point": [cross.x, cross.y]}}


func point(verb: String, is_steered: bool) -> Dictionary:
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
		step["by"] = [0, pick([-3, -1, 1, 3])]
	elif verb.ends_with("_to"):
		step["to"] = _anywhere()
	elif verb.ends_with("click") and is_steered and _random.randf() < 0.4:
		step["seconds"] = pick(_BRISK_HOLDS if is_brisk else _LONG_HOLDS)
	return step


## [param may_hold] allows a step after which the input stays down.
func press(kind: String, input: String, may_hold: bool) -> Dictionary:
	if kind == "key" and _Keys.chord(input).is_empty():
		return {}
	if _is_shunned(_tree.root.gui_get_focus_owner()) and _presses_focus(kind, input):
		return {}
	var polled: Array = _words["polled"]
	if _random.randf() < (0.25 if polled.has(input) else 0.05) and may_hold:
		return {"do": "hold_key" if kind == "key" else "hold", kind: input}
	var step: Dictionary = {"do": "key" if kind == "key" else "press", kind: input}
	var seconds: float = pick(_BRISK_HOLDS if is_brisk else _LONG_HOLDS if polled.has(input) else _SHORT_HOLDS)
	if seconds > 0.0 and _varies_holds:
		step["seconds"] = seconds
	return step


func wait() -> Dictionary:
	return {"do": "wait", "seconds": 0.1 if is_brisk else pick(_WAITS)}


func type() -> Dictionary:
	return {"do": "type", "text": _text()}


func pick(choices: Array) -> Variant:
	return choices[_random.randi() % choices.size()]


func _is_shunned(node: Node) -> bool:
	return shuns_quit and node is BaseButton and _quit_words.search("%s %s" % [node.get_name(), _Thing.new(node).text()]) != null


func _can_reach(thing: _Thing) -> bool:
	var aim: _Aim = _Aim.new(_screen, thing)
	return (aim.fault.is_empty() or aim.wheel != MOUSE_BUTTON_NONE) and aim.why_inert().is_empty()


func _destination(dragged: _Thing) -> Dictionary:
	var has_slots: bool = not _survey.slots.is_empty()
	if _random.randf() < (0.9 if has_slots else 0.6 if _survey.objects.is_empty() else 0.25):
		for _attempt: int in 3:
			var thing: _Thing = pick(_survey.slots if has_slots else _survey.things)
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
			var alike: Array = pick(kinds)
			var object: Node = pick(alike)
			var pixel: Vector2 = _Outline.of(_Thing.new(object)).get_center()
			if pixel.is_finite() and _Screen.shows(_tree.root, pixel):
				return _Naming.target_at_point(_tree.root, pixel)
	var size: Vector2 = _tree.root.get_visible_rect().size
	return {"point": [floorf(_random.randf() * size.x), floorf(_random.randf() * size.y)]}


func _presses_focus(kind: String, input: String) -> bool:
	var event: InputEvent = _Keys.chord(input)[-1] if kind == "key" else _Keys.action(input)
	return InputMap.has_action(&"ui_accept") and event.is_action(&"ui_accept")


func _text() -> String:
	var texts: Array = _words["texts"]
	var numbers: Array = _words["numbers"]
	var roll: float = _random.randf()
	if roll < 0.35 and not texts.is_empty():
		return pick(texts)
	if roll < 0.75 and not numbers.is_empty():
		var one: int = pick(numbers)
		var other: int = pick(numbers)
		return str(pick([one, one, one - 1, one + 1, _random.randi_range(mini(one, other), maxi(one, other))]))
	return pick(_ODD_TEXTS)
