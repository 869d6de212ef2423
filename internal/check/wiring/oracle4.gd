extends SceneTree
# Answers the questions of oracle.go, before any autoload is loaded, and ends the process.
# It runs under the project's own warnings, any of which may be an error: hence the while loops
# (typed for loops need Godot 4.2) and the kept return values.

enum Topic { HAS_FILE, TRANSLATES, STORES, ROOT_OF, NODES_OF }

var _translations: Array[Translation] = []
var _has_read_translations: bool = false


func _init() -> void:
	var questions: PackedStringArray = FileAccess.get_file_as_string(OS.get_environment("GDGATE_QUESTIONS")).split("\n", false)
	var at: int = 0
	while at < questions.size():
		var words: PackedStringArray = questions[at].split("\t")
		_answer(words[0].to_int(), words[1], words[2])
		_say(".")
		at += 1
	var _killed: Error = OS.kill(OS.get_process_id())


func _say(row: String) -> void:
	printerr("@gdgate-wiring ", row)


func _say_whether(holds: bool) -> void:
	_say("yes" if holds else "no")


func _answer(topic: int, about: String, name: String) -> void:
	if topic == Topic.HAS_FILE:
		_say_whether(ResourceUID.has_id(ResourceUID.text_to_id(name)))
	elif topic == Topic.TRANSLATES:
		_say_whether(_translates(name, about))
	elif topic == Topic.ROOT_OF:
		var packed: PackedScene = load(name) as PackedScene
		if packed != null:
			_say(packed.get_state().get_node_name(0))
	elif topic == Topic.NODES_OF:
		_list_nodes(name)
	elif topic == Topic.STORES and ClassDB.class_exists(about) and ClassDB.can_instantiate(about):
		_say_whether(_takes_value(about, name))


# The engine also takes names that it does not list, such as those of older versions.
func _takes_value(of_class: String, name: String) -> bool:
	var made: Object = ClassDB.instantiate(of_class)
	return name in made or _assign(made, name, 0) or _assign(made, name, true) or _assign(made, name, {}) or _assign(made, name, [])


# An assignment that the engine refuses unwinds the function, which then returns false.
func _assign(target: Variant, name: String, value: Variant) -> bool:
	target[name] = value
	return true


# This asks the tables, since the server's answer may equal the key, and with pseudolocalisation never does.
func _translates(key: String, context: String) -> bool:
	if not _has_read_translations:
		_read_translations()
	var at: int = 0
	while at < _translations.size() and _translations[at].get_message(key, context) == &"":
		at += 1
	return at < _translations.size() or _translations.is_empty()


func _read_translations() -> void:
	_has_read_translations = true
	var settings: Array[Dictionary] = ProjectSettings.get_property_list()
	while not settings.is_empty():
		var setting: String = settings.pop_back()["name"]
		if not setting.begins_with("internationalization/locale/translations") or setting.contains("pot_files"):
			continue
		var paths: PackedStringArray = ProjectSettings.get_setting(setting)
		var at: int = 0
		while at < paths.size():
			var table: Translation = load(paths[at]) as Translation
			if table != null:
				_translations.append(table)
			at += 1


func _list_nodes(path: String) -> void:
	var packed: PackedScene = load(path) as PackedScene
	if packed == null:
		return
	var top: Node = packed.instantiate()
	var queue: Array[Node] = [top]
	while not queue.is_empty():
		var node: Node = queue.pop_front()
		_say("node\t%s\t%s\t%s\t%s" % [top.get_path_to(node), node.get_class(), node.get_script() != null, node.is_unique_name_in_owner()])
		var animations: PackedStringArray = PackedStringArray()
		if node is AnimationPlayer or node.is_class("AnimationMixer"):
			animations = node.call("get_animation_list")
		var at: int = 0
		while at < animations.size():
			_say("animation\t" + animations[at])
			at += 1
		queue.append_array(node.get_children())
	_list_ids(packed)


# The ids of a scene that inherits another are not all its own, so none are listed.
func _list_ids(packed: PackedScene) -> void:
	var bundled: Dictionary = packed.get("_bundled")
	var ids: PackedInt32Array = bundled.get("node_ids", PackedInt32Array())
	var at: int = 0
	while at < ids.size() and not bundled.has("base_scene"):
		_say("id\t%d\t%s" % [ids[at], packed.get_state().get_node_path(at)])
		at += 1
