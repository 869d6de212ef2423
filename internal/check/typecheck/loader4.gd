extends SceneTree
# Loads each file of a list, between markers on stderr, so that every error can be placed.
# It runs under the project's own warnings, any of which may be an error: hence the while loop
# (typed for loops need Godot 4.2) and the kept return values.


func _initialize() -> void:
	# Autoloads are ready after the first frame.
	await process_frame
	var listed: PackedStringArray = FileAccess.get_file_as_string(OS.get_environment("GDGATE_CHECK_LIST")).split("\n", false)
	var position: int = 0
	while position < listed.size():
		printerr("@gdgate-check loading ", position)
		_load_one(listed[position])
		position += 1
	printerr("@gdgate-check done ", position)
	quit()


func _load_one(file_path: String) -> void:
	var loaded: Resource = ResourceLoader.load(file_path)
	if loaded == null:
		printerr("@gdgate-check null 0")
	elif loaded is Shader or loaded is ShaderMaterial:
		# A shader is compiled only when it is first asked for.
		var _compiled: RID = loaded.get_rid()
