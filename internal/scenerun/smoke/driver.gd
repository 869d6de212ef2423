extends SceneTree
## The main loop of a smoke run. The engine itself starts the scene, as it would the main scene.
## This counts the frames, plays if asked to, and prints the closing line.
## It has no `for`, whose variable needs a type under some settings and can have none before 4.2.
## It reads no property or signal of the game's nodes, since that would run their _get().

## The built-in actions that games use as their own.
const _UI_ACTIONS: Array[String] = ["ui_accept", "ui_select", "ui_cancel", "ui_left", "ui_right", "ui_up", "ui_down"]
const _FRAMES_BETWEEN_INPUTS: int = 6
const _LONGEST_HOLD: int = 30

var _frames: int = OS.get_environment("GDGATE_SMOKE_FRAMES").to_int()
var _seed: int = OS.get_environment("GDGATE_SEED").to_int()
var _plays: bool = OS.get_environment("GDGATE_SMOKE_PLAY") == "true"
var _frame: int = 0
var _choices: RandomNumberGenerator = RandomNumberGenerator.new()
var _reseeds: RandomNumberGenerator = RandomNumberGenerator.new()
var _quit_words: RegEx = RegEx.create_from_string("(?i)quit|exit")
var _buttons: Array[BaseButton] = []
## What is held down: its name, the event that lets it go, and the frame for that.
var _held: Array[String] = []
var _releases: Array[InputEvent] = []
var _release_frames: Array[int] = []


func _init() -> void:
	_choices.seed = _seed
	_reseeds.seed = ~_seed
	_reseed()
	var _connected: int = root.tree_entered.connect(_size_window)
	_connected = node_added.connect(_notice)


func _process(_delta: float) -> bool:
	_frame += 1
	_reseed()
	if _frame > _frames:
		quit()
	elif _plays:
		_play()
	return false


## Also runs when the game quits by itself, and never after a crash.
func _finalize() -> void:
	print("\nGDGATE SMOKE TEST: PASS - 1 check")


## Done again and again, since many games call randomize().
func _reseed() -> void:
	seed(_reseeds.randi())


## A headless window is 64 pixels wide, in which no layout fits.
func _size_window() -> void:
	if DisplayServer.get_name() == "headless":
		var width: int = ProjectSettings.get_setting("display/window/size/viewport_width")
		var height: int = ProjectSettings.get_setting("display/window/size/viewport_height")
		root.size = Vector2i(width, height)


func _notice(node: Node) -> void:
	if _frame == 0 and not node.is_connected(&"ready", _reseed):
		var _connected: int = node.connect(&"ready", _reseed, CONNECT_ONE_SHOT)


func _play() -> void:
	var index: int = _held.size()
	while index > 0:
		index -= 1
		if _release_frames[index] <= _frame:
			_release(index)
	if _frame % _FRAMES_BETWEEN_INPUTS != 0:
		return
	_buttons.clear()
	_survey(root)
	var actions: Array = InputMap.get_actions().map(func(action: StringName) -> String: return action).filter(_can_press)
	actions.sort()
	if not _buttons.is_empty() and _choices.randf() < 0.5:
		_click(_buttons[_choices.randi() % _buttons.size()])
	elif not actions.is_empty():
		_press(str(actions[_choices.randi() % actions.size()]))


func _can_press(action: String) -> bool:
	return (action in _UI_ACTIONS or not action.begins_with("ui_")) and not action in _held


## Finds the buttons that a player sees, and shuts the ways out of the game.
func _survey(node: Node) -> void:
	var window: Window = node as Window
	if window is FileDialog and window.is_visible():
		_say("cancel " + str(window.get_path()))
		window.hide()
		var _emitted: int = window.emit_signal("canceled")
	if window != null and not window.is_visible():
		return
	if node is LinkButton:
		node.set("uri", "")
	# Its eyedropper reads the screen, and crashes an engine that has none.
	if node is ColorPicker:
		node.call("set_sampler_visible", false)
	var button: BaseButton = node as BaseButton
	if button != null and _can_click(button):
		_buttons.append(button)
	var index: int = 0
	while index < node.get_child_count(true):
		_survey(node.get_child(index, true))
		index += 1


func _can_click(button: BaseButton) -> bool:
	if button.is_disabled() or not button.is_visible_in_tree() or not button.can_process():
		return false
	# A button that ends the game waits until the rest has had its turn.
	if _frame < _frames * 0.9 and _quit_words.search("%s %s" % [button.get_name(), _text_of(button)]) != null:
		return false
	return Rect2(Vector2.ZERO, root.size).has_point(_centre(button))


func _text_of(button: BaseButton) -> String:
	return str(button.call("get_text")) if button is Button or button is LinkButton else ""


func _centre(button: BaseButton) -> Vector2:
	return button.get_viewport().get_screen_transform() * button.get_global_transform_with_canvas() * (button.get_size() / 2)


## A real click, so that a button under a dialog stays out of reach.
func _click(button: BaseButton) -> void:
	var click: InputEventMouseButton = InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	var label: String = _text_of(button) if button is Button else ""
	_say("click " + (str(button.get_path()) if label == "" else "\"%s\"" % label.left(60).json_escape()))
	_point(click, _centre(button))
	_hold("", click, 2)


## Sends an event that the action is bound to, since scripts go on to read its key or position.
func _press(action: String) -> void:
	var bound: Array[InputEvent] = InputMap.action_get_events(action)
	var event: InputEvent = InputEventAction.new()
	event.set("action", action)
	if not bound.is_empty():
		event = bound[_choices.randi() % bound.size()].duplicate()
	event.device = maxi(event.device, 0)
	var key: InputEventKey = event as InputEventKey
	if key != null and key.keycode == KEY_NONE:
		key.keycode = key.physical_keycode
	elif key != null and key.physical_keycode == KEY_NONE:
		key.physical_keycode = key.keycode
	_say("press " + action)
	if event is InputEventMouseButton:
		_point(event as InputEventMouseButton, Vector2(_choices.randf(), _choices.randf()) * Vector2(root.size))
	_hold(action, event, _choices.randi_range(1, _LONGEST_HOLD))


## Moves the mouse to where a click is to be. There is one mouse, so an earlier click ends first.
func _point(click: InputEventMouseButton, position: Vector2) -> void:
	var index: int = _held.size()
	while index > 0:
		index -= 1
		if _releases[index] is InputEventMouseButton:
			_release(index)
	var motion: InputEventMouseMotion = InputEventMouseMotion.new()
	motion.position = position
	motion.global_position = position
	click.position = position
	click.global_position = position
	Input.parse_input_event(motion)


func _hold(action: String, event: InputEvent, frames: int) -> void:
	var release: InputEvent = event.duplicate()
	event.set("pressed", true)
	release.set("pressed", false)
	release.set("axis_value", 0.0)
	Input.parse_input_event(event)
	_held.append(action)
	_releases.append(release)
	_release_frames.append(_frame + frames)


func _release(index: int) -> void:
	Input.parse_input_event(_releases[index])
	_held.remove_at(index)
	_releases.remove_at(index)
	_release_frames.remove_at(index)


## On standard error, so that it is known which inputs came before an error.
func _say(what: String) -> void:
	printerr("gdgate input: frame %d: %s" % [_frame, what])
