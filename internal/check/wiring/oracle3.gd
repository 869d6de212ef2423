extends SceneTree
# The Godot 3 form of oracle4.gd.

enum Topic { HAS_MEMBER, ANY_HAS, HEIR_HAS, TAKES, SENDS, HAS_ACTION, HAS_FILE, TRANSLATES, STORES, ROOT_OF, NODES_OF }

var _properties: Dictionary = {}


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
	if topic == Topic.HAS_ACTION:
		_say_whether(InputMap.has_action(name))
	elif topic == Topic.TRANSLATES:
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
	elif topic == Topic.ANY_HAS:
		_say_whether(ClassDB.class_exists(about) and _has(about, name, false) or _any_has(ClassDB.get_class_list(), name))
	elif not ClassDB.class_exists(about):
		return
	elif topic == Topic.HAS_MEMBER:
		_say_whether(_has(about, name, false))
	elif topic == Topic.HEIR_HAS:
		_say_whether(_has(about, name, false) or _any_has(ClassDB.get_inheriters_from_class(about), name))
	elif topic == Topic.STORES:
		_say_whether(_properties_of(about, false).has(name) or _takes_value(about, name))
	elif topic == Topic.TAKES:
		_list_counts(ClassDB.class_get_method_list(about), name)
	elif topic == Topic.SENDS and ClassDB.class_has_signal(about, name):
		var row: String = "yes"
		for argument in ClassDB.class_get_signal(about, name)["args"]:
			row += " %d" % (-1 if argument["type"] == TYPE_OBJECT else argument["type"])
		_say(row)


func _has(of_class: String, name: String, own: bool) -> bool:
	return (
		ClassDB.class_has_method(of_class, name, own)
		or ClassDB.class_has_signal(of_class, name)
		or ClassDB.class_has_integer_constant(of_class, name)
		or _properties_of(of_class, own).has(name)
	)


func _properties_of(of_class: String, own: bool) -> Dictionary:
	var key: String = of_class + str(own)
	if not _properties.has(key):
		_properties[key] = {}
		for property in ClassDB.class_get_property_list(of_class, own):
			_properties[key][property["name"]] = true
	return _properties[key]


func _any_has(classes: PoolStringArray, name: String) -> bool:
	for of_class in classes:
		if _has(of_class, name, true):
			return true
	return false


func _takes_value(of_class: String, name: String) -> bool:
	if not ClassDB.can_instance(of_class):
		return true
	var made: Object = ClassDB.instance(of_class)
	return name in made or _assign(made, name, 0) or _assign(made, name, true) or _assign(made, name, {}) or _assign(made, name, [])


func _assign(target: Object, name: String, value) -> bool:
	target[name] = value
	return true


func _list_counts(methods: Array, name: String) -> void:
	for method in methods:
		if method["name"] == name and method["flags"] & METHOD_FLAG_VARARG == 0:
			_say("yes %d %d" % [len(method["args"]) - len(method["default_args"]), len(method["args"])])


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
