extends RefCounted
## Drives a smoke run from within its main loop. The engine itself starts the scene, as it would the main scene.
## This counts the frames, plays if asked to, and prints the closing line.
## It has no `for`, whose variable needs a type under some settings and can have none before 4.2.
## It reads no property or signal of the game's nodes, since that would run their _get().

const _Hands = preload("gdgate_player/hands.gd")

## The built-in actions that games use as their own.
const _UI_ACTIONS: Array[String] = ["ui_accept", "ui_select", "ui_cancel", "ui_left", "ui_right", "ui_up", "ui_down"]
const _FRAMES_BETWEEN_INPUTS: int = 6
const _LONGEST_HOLD: int = 30
const _FRAMES_TO_CLOSE: int = 600
## A load may itself be waiting for a frame, so one passes after this long.
const _LONGEST_WAIT_MSEC: int = 500
const _OTHERS_PER_FRAME: int = 50
const _FRAME_USEC: int = 16667
## From this version on the kit's player parses, and brisk.gd plays. Before it, this script presses actions and buttons itself.
const _FIRST_WITH_PLAYER: int = 0x040200

var _tree: SceneTree
var _hands: _Hands
var _brisk: RefCounted
var _sounds: RefCounted
## What the game may load on a thread. Each scene is asked about in every frame, and the others in turn.
var _scenes: PackedStringArray
var _others: PackedStringArray
var _loading: String = ""
var _in_real_time: bool = OS.get_environment("GDGATE_SMOKE_REAL_TIME") == "true"
var _frame_ended: int = 0
var _frames: int = OS.get_environment("GDGATE_SMOKE_FRAMES").to_int()
var _seed: int = OS.get_environment("GDGATE_SEED").to_int()
var _plays: bool = OS.get_environment("GDGATE_SMOKE_PLAY") == "true"
var _frame: int = 0
var _choices: RandomNumberGenerator = RandomNumberGenerator.new()
var _reseeds: RandomNumberGenerator = RandomNumberGenerator.new()
var _quit_words: RegEx = RegEx.create_from_string("(?i)quit|exit")
var _buttons: Array[BaseButton] = []
## What is held down: its name, its event, and the frame in which to let it go.
var _held: Array[String] = []
var _events: Array[InputEvent] = []
var _release_frames: Array[int] = []


func _init(tree: SceneTree) -> void:
	_tree = tree
	_hands = _Hands.new(tree)
	var lists: PackedStringArray = FileAccess.get_file_as_string(OS.get_environment("GDGATE_SMOKE_LOADS")).split("\f")
	_scenes = lists[0].split("\n", false)
	_others = lists[1].split("\n", false)
	_choices.seed = _seed
	_reseeds.seed = ~_seed
	_reseed()
	var _connected: int = _tree.root.tree_entered.connect(_hands.size_window)
	_connected = _tree.root.tree_exiting.connect(_close)
	_connected = _tree.node_added.connect(_notice)
	_connected = _tree.process_frame.connect(_step)
	if Engine.get_version_info()["hex"] < _FIRST_WITH_PLAYER:
		return
	if _plays:
		_brisk = _load("brisk.gd").new(tree, _seed, _frames)
		return
	if OS.get_environment("GDGATE_SMOKE_TEMP") == "true":
		_load("gdgate_player/stand_ins.gd").call(&"install")
	_sounds = _load("gdgate_player/sounds.gd").new(tree)


func _load(path: String) -> GDScript:
	var own: Script = get_script()
	return load(own.resource_path.get_base_dir().path_join(path))


func _step() -> void:
	if _waits_for_load():
		return
	if _in_real_time:
		OS.delay_usec(maxi(0, _frame_ended + _FRAME_USEC - Time.get_ticks_usec()))
		_frame_ended = Time.get_ticks_usec()
	_frame += 1
	_reseed()
	if _sounds != null:
		_sounds.call(&"advance", _FRAME_USEC / 1e6)
	if _frame > _frames and _brisk != null:
		_brisk.call(&"end")
	# A script error in the player would leave it playing for ever.
	if _frame > _frames + (0 if _brisk == null else _FRAMES_TO_CLOSE):
		_tree.quit()
	elif _plays and _brisk == null:
		_play()


## Also runs when the game quits by itself, and never after a crash.
func _close() -> void:
	print("\nGDGATE SMOKE TEST: PASS - 1 check")


## Game time stands still during a threaded load, which a run at full speed would otherwise outrun.
func _waits_for_load() -> bool:
	var deadline: int = Time.get_ticks_msec() + _LONGEST_WAIT_MSEC
	if _loading == "":
		_loading = _find_load()
	while _loading != "" and Time.get_ticks_msec() < deadline:
		OS.delay_msec(1)
		if not _is_loading(_loading):
			_loading = _find_load()
	return _loading != ""


func _find_load() -> String:
	var index: int = 0
	while index < _scenes.size():
		if _is_loading(_scenes[index]):
			return _scenes[index]
		index += 1
	index = 0
	while index < mini(_OTHERS_PER_FRAME, _others.size()):
		var other: String = _others[(_frame * _OTHERS_PER_FRAME + index) % _others.size()]
		if _is_loading(other):
			return other
		index += 1
	return ""


func _is_loading(path: String) -> bool:
	return ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_IN_PROGRESS


## Done again and again, since many games call randomize().
func _reseed() -> void:
	seed(_reseeds.randi())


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
	_survey(_tree.root)
	var actions: Array = InputMap.get_actions().map(func(action: StringName) -> String: return action).filter(_can_press)
	actions.sort()
	if not _buttons.is_empty() and _choices.randf() < 0.5:
		_click(_buttons[_choices.randi() % _buttons.size()])
	elif not actions.is_empty():
		_press(str(actions[_choices.randi() % actions.size()]))


## No player can press an action that has no key.
func _can_press(action: String) -> bool:
	if InputMap.action_get_events(action).is_empty():
		return false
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
	return Rect2(Vector2.ZERO, _tree.root.size).has_point(_centre(button))


func _text_of(button: BaseButton) -> String:
	return str(button.call("get_text")) if button is Button or button is LinkButton else ""


func _centre(button: BaseButton) -> Vector2:
	return button.get_viewport().get_screen_transform() * button.get_global_transform_with_canvas() * (button.get_size() / 2)


## A real click, so that a button under a dialog stays out of reach.
func _click(button: BaseButton) -> void:
	var label: String = _text_of(button) if button is Button else ""
	_say("click " + (str(button.get_path()) if label == "" else "\"%s\"" % label.left(60).json_escape()))
	_point(_centre(button))
	_hold("", _Hands.mouse_button(MOUSE_BUTTON_LEFT), 2)


## Sends an event that the action is bound to, since scripts go on to read its key or position.
func _press(action: String) -> void:
	var bound: Array[InputEvent] = InputMap.action_get_events(action)
	var event: InputEvent = _Hands.from_binding(bound[_choices.randi() % bound.size()])
	_say("press " + action)
	if event is InputEventMouseButton:
		_point(Vector2(_choices.randf(), _choices.randf()) * Vector2(_tree.root.size))
	_hold(action, event, _choices.randi_range(1, _LONGEST_HOLD))


## Moves the mouse to where a click is to be. There is one mouse, so an earlier click ends first.
func _point(position: Vector2) -> void:
	var index: int = _held.size()
	while index > 0:
		index -= 1
		if _events[index] is InputEventMouseButton:
			_release(index)
	_hands.move_to(position)


func _hold(action: String, event: InputEvent, frames: int) -> void:
	_hands.press(event)
	_held.append(action)
	_events.append(event)
	_release_frames.append(_frame + frames)


func _release(index: int) -> void:
	_hands.release(_events[index])
	_held.remove_at(index)
	_events.remove_at(index)
	_release_frames.remove_at(index)


## On standard error, so that it is known which inputs came before an error.
func _say(what: String) -> void:
	printerr("gdgate input: frame %d: %s" % [_frame, what])
