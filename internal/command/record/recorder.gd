extends RefCounted
## Turns what a person does in the window into steps. It sees each event before the game does, so a target is named as they saw it.

const _Clock = preload("gdgate_player/clock.gd")
const _Finder = preload("gdgate_player/finder.gd")
const _Naming = preload("gdgate_player/naming.gd")
const _Outline = preload("gdgate_player/outline.gd")
const _Screen = preload("gdgate_player/screen.gd")
const _Thing = preload("gdgate_player/thing.gd")
const _Transcript = preload("transcript.gd")

## A pointer that moves further than this while it is down makes a drag.
const _CLICK_PIXELS: float = 8.0
const _MODIFIERS: Array[Key] = [KEY_SHIFT, KEY_CTRL, KEY_ALT, KEY_META, KEY_CAPSLOCK]
## The built-in actions that games use as their own, for a gamepad's stick.
const _DIRECTIONS: Array[String] = ["ui_left", "ui_right", "ui_up", "ui_down"]
const _WHEELS: Dictionary = {
	MOUSE_BUTTON_WHEEL_UP: Vector2.UP, MOUSE_BUTTON_WHEEL_DOWN: Vector2.DOWN,
	MOUSE_BUTTON_WHEEL_LEFT: Vector2.LEFT, MOUSE_BUTTON_WHEEL_RIGHT: Vector2.RIGHT,
}

var _tree: SceneTree
var _clock: _Clock
var _transcript: _Transcript
var _scene: String = ""
var _is_closed_by_hand: bool = false
# The press of the pointer that has not been released: its pixel, its target as a whole and as that very point, and its node.
var _from: Vector2 = Vector2.INF
var _whole: Dictionary
var _exact: Dictionary
var _grasped: WeakRef
var _is_double: bool = false
# Controls that appeared during that press, such as a drag's preview.
var _newcomers: Array = []


func _init(tree: SceneTree) -> void:
	_tree = tree
	_clock = _Clock.new(tree)
	_clock.start(1)
	_transcript = _Transcript.new(_clock)
	tree.root.gui_embed_subwindows = true
	var _connected: int = tree.root.window_input.connect(_see)
	_connected = tree.root.tree_entered.connect(tree.root.set_embedding_subwindows.bind(true))
	_connected = tree.root.close_requested.connect(func() -> void: _is_closed_by_hand = true)
	_connected = tree.root.tree_exiting.connect(func() -> void: _transcript.close(not _is_closed_by_hand))
	_connected = tree.process_frame.connect(_follow_scene)
	_connected = tree.node_added.connect(_notice)


func _follow_scene() -> void:
	var scene: String = "" if _tree.current_scene == null else _tree.current_scene.get_scene_file_path()
	if scene.is_empty() or scene == _scene:
		return
	if _scene.is_empty():
		_transcript.save()
	else:
		_transcript.add_scene(scene)
	_scene = scene


func _notice(node: Node) -> void:
	if _from.is_finite() and node is Control:
		_newcomers.append(node)


func _see(event: InputEvent) -> void:
	if event.device == InputEvent.DEVICE_ID_EMULATION:
		return
	var is_captured: bool = Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	if event is InputEventKey:
		_see_key(event as InputEventKey)
	elif event is InputEventMouseMotion and is_captured:
		_transcript.add_amount({"do": "look"}, (event as InputEventMouseMotion).relative)
	elif event is InputEventMouseButton and not is_captured:
		_see_button(event as InputEventMouseButton)
	elif event is InputEventScreenTouch and (event as InputEventScreenTouch).index == 0:
		_see_pointer(event.is_pressed(), (event as InputEventScreenTouch).position, "tap", "swipe_to")
	elif not _see_action(event) and event is InputEventJoypadButton and event.is_pressed():
		_transcript.add({"do": "pad_button", "button": (event as InputEventJoypadButton).button_index})


func _see_key(key: InputEventKey) -> void:
	var field: Node = _focused_field()
	var is_shortcut: bool = key.meta_pressed or key.ctrl_pressed and not key.alt_pressed
	if field != null and key.pressed and key.unicode >= KEY_SPACE and not is_shortcut:
		_transcript.add_letter(String.chr(key.unicode), _Naming.target_of(_Thing.new(field)))
		return
	if field != null and key.pressed and key.keycode == KEY_BACKSPACE and _transcript.erase_letter():
		return
	if field == null and (key.echo or _see_action(key)):
		return
	var name: String = OS.get_keycode_string(key.keycode)
	if not key.pressed:
		_transcript.release({"do": "release_key", "key": name})
	elif key.keycode in _MODIFIERS or key.keycode == KEY_NONE:
		return
	elif field != null or key.get_modifiers_mask() != 0:
		_transcript.add({"do": "key", "key": key.as_text_keycode()})
	else:
		_transcript.hold({"do": "hold_key", "key": name})


func _focused_field() -> Node:
	for viewport: Node in _tree.root.find_children("*", "Viewport", true, false) + [_tree.root]:
		var focused: Control = (viewport as Viewport).gui_get_focus_owner()
		if focused != null and focused.is_visible_in_tree() and _Thing.new(focused).is_field():
			return focused
	return null


# An action outlives a change of its keys, so it is the better name for an input.
func _see_action(event: InputEvent) -> bool:
	var is_stick: bool = event is InputEventJoypadMotion
	var found: bool = false
	for action: String in InputMap.get_actions():
		var is_own: bool = not action.begins_with("ui_") or is_stick and action in _DIRECTIONS
		var is_exact: bool = event.is_action(action, true)
		if not is_own or not (is_exact or event.is_action(action) and not _has_shortcut_modifier(event)):
			continue
		if not event.is_action_pressed(action):
			_transcript.release({"do": "release", "action": action})
		elif not found or is_stick:
			_transcript.hold({"do": "hold", "action": action})
		found = true
	return found


func _has_shortcut_modifier(event: InputEvent) -> bool:
	return event.is_pressed() and event is InputEventKey and (event as InputEventKey).is_command_or_control_pressed()


func _see_button(button: InputEventMouseButton) -> void:
	if button.button_index == MOUSE_BUTTON_LEFT:
		_is_double = button.double_click if button.pressed else _is_double
		_see_pointer(button.pressed, button.position, "click", "drag_to")
	elif button.button_index == MOUSE_BUTTON_RIGHT and button.pressed:
		_transcript.add({"do": "right_click", "target": _target_at(_Screen.new(_tree.root), button.position)})
	elif _WHEELS.has(button.button_index) and button.pressed:
		var notch: Vector2 = _WHEELS[button.button_index]
		_transcript.add_amount({"do": "scroll", "target": _scroller_at(button.position)}, notch)
	elif button.button_index != MOUSE_BUTTON_RIGHT:
		var _is_action: bool = _see_action(button)


func _see_pointer(is_down: bool, pixel: Vector2, click: String, drag: String) -> void:
	var screen: _Screen = _Screen.new(_tree.root)
	if is_down:
		var thing: _Thing = _Naming.thing_at(screen, pixel)
		_from = pixel
		_whole = _target_at(screen, pixel)
		_exact = _pinned(_whole, pixel)
		_grasped = weakref(null if thing == null else thing.node)
		_is_double = _is_double and not (thing != null and thing.node is BaseButton)
		_newcomers.clear()
		return
	if not _from.is_finite():
		return
	var grasped: Node = _grasped.get_ref()
	var is_same_button: bool = grasped is BaseButton and screen.receiver_at(pixel) == grasped
	if _from.distance_to(pixel) <= _CLICK_PIXELS or is_same_button:
		_transcript.add_click(click, _whole, _is_double)
	else:
		_see_drop(drag, grasped, pixel)
	_from = Vector2.INF


# What is being dragged is under the pointer, and is never where it is dropped.
func _see_drop(drag: String, grasped: Node, pixel: Vector2) -> void:
	var screen: _Screen = _Screen.new(_tree.root)
	screen.unseen.assign(_newcomers.filter(is_instance_valid).filter(func(node: Control) -> bool: return node.is_set_as_top_level()))
	if grasped != null and _has_stayed(grasped):
		var there: _Thing = _Naming.thing_at(screen, pixel)
		if grasped is Range or there != null and there.node == grasped and there.index < 0:
			_transcript.add({"do": drag, "target": _exact, "to": _pinned(_whole, pixel)})
			return
	elif grasped != null:
		screen.unseen.append(grasped)
	_transcript.add({"do": drag, "target": _whole, "to": _target_at(screen, pixel)})


func _has_stayed(node: Node) -> bool:
	var now: Dictionary = _pinned(_whole, _from)
	return node.is_inside_tree() and now == _exact


func _target_at(screen: _Screen, pixel: Vector2) -> Dictionary:
	var thing: _Thing = _Naming.thing_at(screen, pixel)
	if thing == null or thing.node is Window and thing.index < 0:
		return _Naming.target_at_point(_tree.root, pixel)
	var target: Dictionary = _Naming.target_of(thing)
	var is_large: bool = _Outline.of(thing).get_area() > Rect2(Vector2.ZERO, _tree.root.size).get_area() / 8.0
	var is_plain: bool = thing.index < 0 and not thing.node is BaseButton and not thing.is_field()
	return _pinned(target, pixel) if thing.node is Range or is_large and is_plain else target


# The same target, narrowed to one pixel.
func _pinned(target: Dictionary, pixel: Vector2) -> Dictionary:
	var found: Array[_Thing] = _Finder.find(_tree.root, target)
	var area: Rect2 = _Outline.of(found[0]) if found.size() == 1 else Rect2()
	if not area.has_area():
		return _Naming.target_at_point(_tree.root, pixel)
	var share: Vector2 = (pixel - area.position) / area.size
	var pinned: Dictionary = target.duplicate()
	pinned["at"] = [snappedf(share.x, 0.001), snappedf(share.y, 0.001)]
	return pinned


# The rows pass under the pointer, so the target is what scrolls them.
func _scroller_at(pixel: Vector2) -> Dictionary:
	var at: Node = _Screen.new(_tree.root).receiver_at(pixel)
	while at is Control and not (at is ScrollContainer or at is ItemList or at is Tree or at is TextEdit or at is RichTextLabel):
		at = at.get_parent()
	return _Naming.target_of(_Thing.new(at)) if at is Control else _Naming.target_at_point(_tree.root, pixel)
