extends SceneTree
# The Godot 3 form of oracle4.gd.

enum Topic { HAS_FILE, TRANSLATES, STORES, ROOT_OF, NODES_OF }


func _init() -> void:
	var list_file: File = File.new()
	if list_file.open(OS.get_environment("GDGATE_QUESTIONS"), File.READ) == OK:
		for question in list_file.get_as_text().split("\n", false):
			var words: PoolStringArray = question.split("\t")
			_answer(words[0].to_int(), words[1], words[2])
			_say(".")
	var _killed: int = OS.kill(OS.get_process_id())


func _say(row: String) -> void:
	printerr("@gdgate-wiring ", row)


func _say_whether(holds: bool) -> void:
	_say("yes" if holds else "no")


func _answer(topic: int, about: String, name: String) -> void:
	if topic == Topic.TRANSLATES:
		_say_whether(_translates(name))
	elif topic == Topic.ROOT_OF:
		var packed: PackedScene = load(name) as PackedScene
		if packed != null:
			_say(packed.get_state().get_node_name(0))
	elif topic == Topic.NODES_OF:
		var packed: PackedScene = load(name) as PackedScene
		if packed != null:
			var top: Node = packed.instance()
			_list_nodes(top, top)
	elif topic == Topic.STORES and ClassDB.class_exists(about) and ClassDB.can_instance(about):
		_say_whether(_takes_value(about, name))


func _takes_value(of_class: String, name: String) -> bool:
	var made: Object = ClassDB.instance(of_class)
	return name in made or _assign(made, name, 0) or _assign(made, name, true) or _assign(made, name, {}) or _assign(made, name, [])


func _assign(target: Object, name: String, value) -> bool:
	target[name] = value
	return true


func _translates(key: String) -> bool:
	for locale in TranslationServer.get_loaded_locales():
		TranslationServer.set_locale(locale)
		if TranslationServer.translate(key) != key:
			return true
	# A translation may equal its key.
	if ProjectSettings.has_setting("locale/translations"):
		for path in ProjectSettings.get_setting("locale/translations"):
			var table: Translation = load(path) as Translation
			if table != null and table.get_message(key) != "":
				return true
	return TranslationServer.get_loaded_locales().empty()


func _list_nodes(top: Node, node: Node) -> void:
	_say("node\t%s\t%s\t%s\t%s" % [top.get_path_to(node), node.get_class(), node.get_script() != null, node.has_method("is_unique_name_in_owner") and node.call("is_unique_name_in_owner")])
	var player: AnimationPlayer = node as AnimationPlayer
	if player != null:
		for animation in player.get_animation_list():
			_say("animation\t" + animation)
	for child in node.get_children():
		_list_nodes(top, child)
