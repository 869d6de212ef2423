extends SceneTree


func _initialize() -> void:
	quit()
	var names := []
	for setting in ProjectSettings.get_property_list():
		if setting["name"].begins_with("debug/gdscript/warnings/") and setting["type"] == TYPE_INT:
			names.append(setting["name"].trim_prefix("debug/"))
	print(JSON.stringify(names))
