extends SceneTree
# The Godot 3 form of list4.gd. It gives the few types by which a connection is judged.

const MARK: String = "@gdgate-classes "
const TYPES: Dictionary = {TYPE_BOOL: "bool", TYPE_INT: "int", TYPE_REAL: "float", TYPE_STRING: "String", TYPE_OBJECT: "Object"}


func _init() -> void:
	for name in ClassDB.get_class_list():
		_list_class(name)
	for action in InputMap.get_actions():
		printerr(MARK, "action\t", action)
	printerr(MARK, "end")
	var _killed: int = OS.kill(OS.get_process_id())


func _list_class(name: String) -> void:
	printerr(MARK, "class\t", name, "\t", ClassDB.get_parent_class(name))
	_list_routines("method", ClassDB.class_get_method_list(name, true))
	_list_routines("signal", ClassDB.class_get_signal_list(name, true))
	for property in ClassDB.class_get_property_list(name, true):
		if property["usage"] & (PROPERTY_USAGE_GROUP | PROPERTY_USAGE_CATEGORY) == 0:
			printerr(MARK, "property\t", property["name"])
	for constant in ClassDB.class_get_integer_constant_list(name, true):
		printerr(MARK, "constant\t", constant)


func _list_routines(kind: String, routines: Array) -> void:
	for routine in routines:
		var row: String = kind if routine["flags"] & METHOD_FLAG_VARARG == 0 else "variadic"
		row += "\t%s\t%d" % [routine["name"], len(routine["args"]) - len(routine["default_args"])]
		for argument in routine["args"]:
			row += "\t" + TYPES.get(argument["type"], "")
		printerr(MARK, row)
