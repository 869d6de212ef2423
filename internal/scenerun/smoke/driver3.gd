# warnings-disable
extends Reference
# driver.gd for Godot 3. The reasons are given there.

const _UI_ACTIONS: Array = ["ui_accept", "ui_select", "ui_cancel", "ui_left", "ui_right", "ui_up", "ui_down"]
const _FRAMES_BETWEEN_INPUTS: int = 6
const _LONGEST_HOLD: int = 30
const _FRAME_USEC: int = 16667

var _tree: SceneTree
var _in_real_time: bool = OS.get_environment("GDGATE_SMOKE_REAL_TIME") == "true"
var _frame_ended: int = 0
var _frames: int = OS.get_environment("GDGATE_SMOKE_FRAMES").to_int()
var _seed: int = OS.get_environment("GDGATE_SEED").to_int()
var _plays: bool = OS.get_environment("GDGATE_SMOKE_PLAY") == "true"
var _frame: int = 0
var _choices: RandomNumberGenerator = RandomNumberGenerator.new()
var _reseeds: RandomNumberGenerator = RandomNumberGenerator.new()
var _quit_words: RegEx = RegEx.new()
var _buttons: Array = []
var _held: Array = []
var _releases: Array = []
var _release_frames: Array = []


func _init(tree: SceneTree) -> void:
	_tree = tree
	_quit_words.compile("(?i)quit|exit")
	_choices.seed = _seed
	_reseeds.seed = ~_seed
	_reseed()
	_tree.connect("node_added", self, "_notice")
	_tree.connect("idle_frame", self, "_step")


func _step() -> void:
	if _in_real_time:
		OS.delay_usec(int(max(0, _frame_ended + _FRAME_USEC - OS.get_ticks_usec())))
		_frame_ended = OS.get_ticks_usec()
	_frame += 1
	_reseed()
	if _frame > _frames:
		_tree.quit()
	elif _plays:
		_play()
		# The server build never delivers buffered events by itself.
		if Input.has_method("flush_buffered_events"):
			Input.call("flush_buffered_events")


# The main loop lets go of its script, and so of this, before its nodes leave the tree.
func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		print("\nGDGATE SMOKE TEST: PASS - 1 check")


func _reseed() -> void:
	seed(_reseeds.randi())


func _notice(node: Node) -> void:
	if _frame == 0 and not node.is_connected("ready", self, "_reseed"):
		node.connect("ready", self, "_reseed", [], CONNECT_ONESHOT)


func _play() -> void:
	for index in range(_held.size() - 1, -1, -1):
		if _release_frames[index] <= _frame:
			_release(index)
	if _frame % _FRAMES_BETWEEN_INPUTS != 0:
		return
	_buttons.clear()
	_survey(_tree.root)
	var actions: Array = []
	for action in InputMap.get_actions():
		if InputMap.get_action_list(action).empty():
			continue
		if (action in _UI_ACTIONS or not action.begins_with("ui_")) and not action in _held:
			actions.append(action)
	actions.sort()
	if not _buttons.empty() and _choices.randf() < 0.5:
		_click(_buttons[_choices.randi() % _buttons.size()])
	elif not actions.empty():
		_press(actions[_choices.randi() % actions.size()])


func _survey(node: Node) -> void:
	if node is FileDialog and node.is_visible():
		_say("cancel " + str(node.get_path()))
		node.hide()
	if node is LinkButton:
		node.set("uri", "")
	if node is BaseButton and _can_click(node):
		_buttons.append(node)
	for child in node.get_children():
		_survey(child)


func _can_click(button: BaseButton) -> bool:
	if button.is_disabled() or not button.is_visible_in_tree() or not button.can_process():
		return false
	if _frame < _frames * 0.9 and _quit_words.search("%s %s" % [button.get_name(), _text_of(button)]) != null:
		return false
	return Rect2(Vector2.ZERO, OS.window_size).has_point(_centre(button))


func _text_of(button: BaseButton) -> String:
	return str(button.call("get_text")) if button is Button or button is LinkButton else ""


func _centre(button: BaseButton) -> Vector2:
	var point: Vector2 = button.get_global_transform_with_canvas() * (button.get_size() / 2)
	var viewport: Viewport = button.get_viewport()
	while viewport.get_parent() is ViewportContainer:
		var container: ViewportContainer = viewport.get_parent()
		point = container.get_global_transform_with_canvas() * (point * (container.get_stretch_shrink() if container.is_stretch_enabled() else 1))
		viewport = container.get_viewport()
	# Stretching scales the picture, and centres it between bars.
	var shown: Vector2 = _tree.root.get_visible_rect().size
	var ratio: Vector2 = OS.window_size / shown
	if ProjectSettings.get_setting("display/window/stretch/aspect") != "ignore":
		ratio = Vector2.ONE * min(ratio.x, ratio.y)
	return point * ratio + (OS.window_size - shown * ratio) / 2


func _click(button: BaseButton) -> void:
	var click: InputEventMouseButton = InputEventMouseButton.new()
	click.button_index = BUTTON_LEFT
	var label: String = _text_of(button) if button is Button else ""
	_say("click " + (str(button.get_path()) if label == "" else "\"%s\"" % label.left(60).json_escape()))
	_point(click, _centre(button))
	_hold("", click, 2)


func _press(action: String) -> void:
	var bound: Array = InputMap.get_action_list(action)
	var event: InputEvent = bound[_choices.randi() % bound.size()].duplicate()
	event.device = int(max(event.device, 0))
	if event is InputEventKey and event.scancode == 0:
		event.set("scancode", event.get("physical_scancode"))
	_say("press " + action)
	if event is InputEventMouseButton:
		_point(event, Vector2(_choices.randf(), _choices.randf()) * OS.window_size)
	_hold(action, event, _choices.randi_range(1, _LONGEST_HOLD))


func _point(click: InputEventMouseButton, position: Vector2) -> void:
	for index in range(_held.size() - 1, -1, -1):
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
	_held.remove(index)
	_releases.remove(index)
	_release_frames.remove(index)


func _say(what: String) -> void:
	printerr("gdgate input: frame %d: %s" % [_frame, what])
