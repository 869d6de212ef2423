extends RefCounted
## What the game offers a player in this frame. It reads nodes through methods, which runs none of the game's code.

const _Outline = preload("gdgate_player/outline.gd")
const _Thing = preload("gdgate_player/thing.gd")

## A timer may end a pause, so one with no way out must last this many seconds.
const LONGEST_PAUSE: float = 10.0
const _MOST_ITEMS: int = 40
const _INPUT_HANDLERS: Array[StringName] = [
	&"is_processing_input", &"is_processing_unhandled_input", &"is_processing_unhandled_key_input", &"is_processing_shortcut_input",
]

static var _digits: RegEx = RegEx.create_from_string("\\d+")

## What may take the mouse, and for each a name that holds from run to run. Some may be covered.
var things: Array[_Thing] = []
var names: Array[String] = []
## Where something may be dropped.
var slots: Array[_Thing] = []
## Physics objects, which the pointer may be aimed at; and the areas among them that react to being entered.
var objects: Array[Node] = []
var zones: Array[Node] = []
## The state of each switch and drop-down, shown or not.
var settings: Array[int] = []
## The node that the player most likely steers, or null.
var hero: Node

var _tree: SceneTree
var _hero_rank: int = 0
## A name that games often give it. This game need not.
var _hero_group: StringName = &"player"


func _init(tree: SceneTree) -> void:
	_tree = tree
	for node: Node in tree.root.find_children("*", "Control", true, false):
		_add_control(node as Control)
	for node: Node in tree.root.find_children("*", "PopupMenu", true, false):
		if (node as PopupMenu).is_visible():
			_add_items(node)
	for type: String in ["CollisionObject2D", "CollisionObject3D", "TouchScreenButton"]:
		for node: Node in tree.root.find_children("*", type, true, false):
			_rank(node)
			objects.append(node)
			if node.call(&"is_visible_in_tree") and (node is TouchScreenButton or _Outline.is_pickable(node) and _Outline.listens(node)):
				_add(_Thing.new(node))
	for node: Node in tree.get_nodes_in_group(_hero_group) + tree.root.find_children("Player", "", true, false):
		_rank(node)
	if hero == null:
		hero = tree.root.get_camera_3d()
	if hero != null:
		zones.assign(objects.filter(_is_zone))


## Whether the game is paused, with no node left that could end the pause.
func is_frozen() -> bool:
	return _tree.is_paused() and things.is_empty() and not _tree.root.find_children("*", "", true, false).any(_may_resume)


static func has_handler(node: Node, method: StringName) -> bool:
	return node.get_script() != null and node.has_method(method)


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
	if control is OptionButton:
		settings.append((control as OptionButton).get_selected())
	elif control is BaseButton and (control as BaseButton).is_toggle_mode():
		settings.append(int((control as BaseButton).is_pressed()))
	if not control.is_visible_in_tree() or not control.get_window().is_visible():
		return
	_shut_ways_out(control)
	var dialog: FileDialog = control.get_window() as FileDialog
	if control.get_mouse_filter() == Control.MOUSE_FILTER_IGNORE or dialog != null and control != dialog.get_cancel_button():
		return
	if has_handler(control, &"_drop_data"):
		slots.append(_Thing.new(control))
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
	things.append(thing)
	var words: String = "" if thing.is_field() or thing.node is OptionButton else thing.text().left(24)
	var parts: Array = [thing.node.get_parent().get_name(), thing.node.get_name(), words]
	names.append(_digits.sub("%s/%s %s" % parts, "", true))


func _is_zone(node: Node) -> bool:
	if not (node is Area2D and hero is Node2D or node is Area3D and hero is Node3D) or hero.is_ancestor_of(node):
		return false
	return not (node.get_signal_connection_list(&"body_entered") + node.get_signal_connection_list(&"area_entered")).is_empty()


func _rank(node: Node) -> void:
	var is_player: bool = node.is_in_group(_hero_group) or str(node.get_name()).containsn("player")
	var rank: int = 2 * int(is_player) + int(node is CharacterBody2D or node is CharacterBody3D or node is VehicleBody3D)
	if rank > _hero_rank and (node is Node2D or node is Node3D):
		hero = node
		_hero_rank = rank
