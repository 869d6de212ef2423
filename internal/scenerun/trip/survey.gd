extends RefCounted
## What the game offers a player in this frame. It reads nodes through methods, which runs none of the game's code.

const _Nodes = preload("gdgate_player/nodes.gd")
const _Outline = preload("gdgate_player/outline.gd")
const _Thing = preload("gdgate_player/thing.gd")

## A timer may end a pause, so one with no way out must last this many seconds.
const LONGEST_PAUSE: float = 10.0
const _MOST_ITEMS: int = 40
const _MOST_TEXTS: int = 3
const _INPUT_HANDLERS: Array[StringName] = [
	&"is_processing_input", &"is_processing_unhandled_input", &"is_processing_unhandled_key_input", &"is_processing_shortcut_input",
]

static var _digits: RegEx = RegEx.create_from_string("\\d+")
## For each node, the texts that it has had.
static var _texts: Dictionary = {}

## What may take the mouse, and for each a name that holds from run to run. Some may be covered.
var things: Array[_Thing] = []
var names: Array[String] = []
## The embedded windows that have a title bar, and are not behind a dialog.
var windows: Array[Window] = []
## Where something may be dropped.
var slots: Array[_Thing] = []
## Physics objects, which the pointer may be aimed at; and what the hero may walk up to.
var objects: Array[Node] = []
var goals: Array[Node] = []
## The state of each switch and drop-down, shown or not.
var settings: Array[int] = []
## The labels and bars that are shown. They tell of health, score and gold, wherever the game keeps those.
var gauges: Array[Control] = []
## The node that the player most likely steers, or null.
var hero: Node

var _tree: SceneTree
## The window that keeps the mouse from everything outside it, or null.
var _modal: Window
var _hero_rank: int = 0
## A name that games often give it. This game need not.
var _hero_group: StringName = &"player"


func _init(tree: SceneTree) -> void:
	_tree = tree
	for window: Window in tree.root.get_embedded_subwindows():
		var is_submenu: bool = _modal is PopupMenu and _modal.is_ancestor_of(window)
		if (window.is_exclusive() or window.get_flag(Window.FLAG_POPUP)) and not is_submenu:
			_modal = window
	windows.assign(tree.root.get_embedded_subwindows().filter(_can_be_closed))
	for node: Node in _Nodes.under(tree.root, "Control"):
		var control: Control = node
		if control.is_visible_in_tree() and control.get_window().is_visible():
			_add_control(control)
	for node: Node in _Nodes.under(tree.root, "BaseButton"):
		if node is OptionButton:
			settings.append((node as OptionButton).get_selected())
		elif (node as BaseButton).is_toggle_mode():
			settings.append(int((node as BaseButton).is_pressed()))
	for node: Node in _Nodes.under(tree.root, "PopupMenu"):
		if (node as PopupMenu).is_visible():
			_add_items(node)
	for type: String in ["CollisionObject2D", "CollisionObject3D", "TouchScreenButton"]:
		for node: Node in _Nodes.under(tree.root, type):
			_rank(node)
			objects.append(node)
			if node.call(&"is_visible_in_tree") and (node is TouchScreenButton or _Outline.is_pickable(node) and _Outline.listens(node)):
				_add(_Thing.new(node))
	for node: Node in tree.get_nodes_in_group(_hero_group):
		_rank(node)
	if _hero_rank < 2:
		for node: Node in _Nodes.under(tree.root):
			if node.get_name() == &"Player":
				_rank(node)
	if hero == null:
		hero = tree.root.get_camera_3d()
	if hero != null:
		goals.assign((objects + _Nodes.under(tree.root, "ShapeCast2D")).filter(_is_goal))


## Whether the game is paused, with no node left that could end the pause.
func is_frozen() -> bool:
	return _tree.is_paused() and things.is_empty() and not _Nodes.under(_tree.root).any(_may_resume)


## The objects that are shown, by their names. One enemy among many walls is then as likely a target as a wall.
func objects_by_kind() -> Dictionary:
	var kinds: Dictionary = {}
	for object: Node in objects:
		if object.call(&"is_visible_in_tree"):
			var kind: String = name_of(object)
			var alike: Array = kinds.get(kind, [])
			alike.append(object)
			kinds[kind] = alike
	return kinds


## A name that holds from run to run.
static func name_of(node: Node, words: String = "") -> String:
	return _digits.sub("%s/%s %s" % [node.get_parent().get_name(), node.get_name(), words], "", true)


static func has_handler(node: Node, method: StringName) -> bool:
	return node.get_script() != null and node.has_method(method)


func _can_be_closed(window: Window) -> bool:
	return not window.get_flag(Window.FLAG_BORDERLESS) and (_modal == null or _modal == window)


func _may_resume(node: Node) -> bool:
	if node is Window and (node as Window).is_visible():
		return true
	if not node.can_process():
		return false
	if node is Timer:
		return not (node as Timer).is_stopped()
	if node is AnimationPlayer or node is VideoStreamPlayer or not node.get_signal_connection_list(&"finished").is_empty():
		return node.has_method(&"is_playing") and node.call(&"is_playing")
	if node.get_script() == null:
		return false
	return node.is_processing() or node.is_physics_processing() or _INPUT_HANDLERS.any(node.call)


func _add_control(control: Control) -> void:
	if control is Label or control is ProgressBar or control is TextureProgressBar:
		gauges.append(control)
	_shut_ways_out(control)
	var dialog: FileDialog = control.get_window() as FileDialog
	if control.get_mouse_filter() == Control.MOUSE_FILTER_IGNORE or dialog != null and control != dialog.get_cancel_button():
		return
	if has_handler(control, &"_drop_data"):
		slots.append(_Thing.new(control))
	if _Thing.has_words(control):
		_add_items(control)
	if control is BaseButton or control is LineEdit or control is TextEdit or control is Slider or control is ScrollBar or _listens(control):
		_add(_Thing.new(control))


func _shut_ways_out(control: Control) -> void:
	if control is LinkButton:
		(control as LinkButton).set_uri("")
	# Its eyedropper reads the screen, and crashes an engine that has none.
	if control is ColorPicker:
		(control as ColorPicker).set_sampler_visible(false)


func _listens(control: Control) -> bool:
	if has_handler(control, &"_gui_input") or has_handler(control, &"_get_drag_data"):
		return true
	for event: StringName in [&"gui_input", &"mouse_entered", &"meta_clicked"]:
		for connection: Dictionary in control.get_signal_connection_list(event):
			var handler: Callable = connection["callable"]
			if handler.get_object() != null and handler.get_object().get_script() != null:
				return true
	return false


func _add_items(node: Node) -> void:
	for item: _Thing in _Thing.new(node).items().slice(0, _MOST_ITEMS):
		_add(item)


func _add(thing: _Thing) -> void:
	if not thing.node.can_process() or thing.is_disabled():
		return
	if _modal != null and _modal != thing.node and not _modal.is_ancestor_of(thing.node):
		return
	things.append(thing)
	var words: String = "" if thing.is_field() or thing.node is OptionButton else thing.text().left(24)
	names.append(name_of(thing.node, words if thing.index >= 0 or _is_name_for(words, thing.node) else ""))


# A button whose text keeps changing shows a value, and would be a new thing each time.
func _is_name_for(words: String, node: Node) -> bool:
	var texts: Dictionary = _texts.get(node.get_instance_id(), {})
	if texts.size() <= _MOST_TEXTS:
		texts[words] = true
		_texts[node.get_instance_id()] = texts
	return texts.size() <= _MOST_TEXTS


func _is_goal(node: Node) -> bool:
	if node == hero or (node is Node2D) != (hero is Node2D) or hero.is_ancestor_of(node):
		return false
	return node is Area2D or node is Area3D or node.get_script() != null


func _rank(node: Node) -> void:
	var is_player: bool = node.is_in_group(_hero_group) or str(node.get_name()).containsn("player")
	var rank: int = 2 * int(is_player) + int(node is CharacterBody2D or node is CharacterBody3D or node is VehicleBody3D)
	if rank > _hero_rank and (node is Node2D or node is Node3D):
		hero = node
		_hero_rank = rank
