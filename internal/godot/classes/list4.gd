extends SceneTree
# Lists ClassDB for rows.go, but for the classes in known.txt, before any autoload is loaded. Then it ends the process.
# It may run under a project's own warnings, any of which may be an error: hence the while loops
# (typed for loops need Godot 4.2) and the kept return values.

const MARK: String = "@gdgate-classes "
const NOT_A_PROPERTY: int = PROPERTY_USAGE_GROUP | PROPERTY_USAGE_SUBGROUP | PROPERTY_USAGE_CATEGORY


func _init() -> void:
	var own: Script = get_script()
	var known: PackedStringArray = FileAccess.get_file_as_string(own.resource_path.get_base_dir().path_join("known.txt")).split("\n")
	var names: PackedStringArray = ClassDB.get_class_list()
	var at: int = 0
	while at < names.size():
		if not known.has(names[at]):
			_list_class(names[at])
		at += 1
	var actions: Array[StringName] = InputMap.get_actions()
	while not actions.is_empty():
		printerr(MARK, "action\t", actions.pop_back())
	printerr(MARK, "end")
	var _killed: Error = OS.kill(OS.get_process_id())


func _list_class(name: String) -> void:
	printerr(MARK, "class\t", name, "\t", ClassDB.get_parent_class(name))
	_list_routines("method", ClassDB.class_get_method_list(name, true))
	_list_routines("signal", ClassDB.class_get_signal_list(name, true))
	var properties: Array[Dictionary] = ClassDB.class_get_property_list(name, true)
	while not properties.is_empty():
		var property: Dictionary = properties.pop_back()
		var usage: int = property["usage"]
		if usage & NOT_A_PROPERTY == 0:
			printerr(MARK, "property\t", property["name"])
	var constants: PackedStringArray = ClassDB.class_get_integer_constant_list(name, true) + ClassDB.class_get_enum_list(name, true)
	var at: int = 0
	while at < constants.size():
		printerr(MARK, "constant\t", constants[at])
		at += 1


# The types of the engine's own classes come from its API file, so each is left empty here.
func _list_routines(kind: String, routines: Array[Dictionary]) -> void:
	while not routines.is_empty():
		var routine: Dictionary = routines.pop_back()
		var flags: int = routine["flags"]
		var count: int = len(routine["args"])
		var word: String = kind if flags & METHOD_FLAG_VARARG == 0 else "variadic"
		printerr(MARK, word, "\t", routine["name"], "\t", count - len(routine["default_args"]), "\t".repeat(count))
