extends SceneTree
# Loads each file of a list, between markers on stderr, so that every error can be placed.
# It runs under the project's own warnings, any of which may be an error: hence the while loops
# (typed for loops need Godot 4.2) and the kept return values.

const WARNINGS: String = "debug/gdscript/warnings/"


func _initialize() -> void:
	# Autoloads are ready after the first frame.
	await process_frame
	var listed: PackedStringArray = FileAccess.get_file_as_string(OS.get_environment("GDGATE_CHECK_LIST")).split("\n", false)
	var for_calls: bool = OS.get_environment("GDGATE_CHECK_CALLS") != ""
	if for_calls:
		_flag_doubtful_calls()
	var position: int = 0
	while position < listed.size():
		printerr("@gdgate-check loading ", position)
		_load_one(listed[position], for_calls)
		position += 1
	_answer(OS.get_environment("GDGATE_CHECK_METHODS").split(",", false))
	printerr("@gdgate-check done ", position)
	if for_calls:
		# Scripts that are in use have just been made to fail, so the engine cannot shut down cleanly.
		var _killed: Error = OS.kill(OS.get_process_id())
	quit()


func _load_one(file_path: String, afresh: bool) -> void:
	var cache_mode: ResourceLoader.CacheMode = ResourceLoader.CACHE_MODE_IGNORE if afresh else ResourceLoader.CACHE_MODE_REUSE
	var loaded: Resource = ResourceLoader.load(file_path, "", cache_mode)
	if loaded == null:
		printerr("@gdgate-check null 0")
	elif loaded is Shader or loaded is ShaderMaterial:
		# A shader is compiled only when it is first asked for.
		var _compiled: RID = loaded.get_rid()


# A question is "BASE HOST METHOD": does HOST descend from BASE and have METHOD? A HOST of * is any class.
func _answer(questions: PackedStringArray) -> void:
	var position: int = 0
	while position < questions.size():
		var words: PackedStringArray = questions[position].split(" ")
		var hosts: PackedStringArray = ClassDB.get_inheriters_from_class(words[0])
		var index: int = 0
		while index < hosts.size():
			if (words[1] == "*" or words[1] == hosts[index]) and ClassDB.class_has_method(hosts[index], words[2]):
				printerr("@gdgate-check has ", position)
				break
			index += 1
		position += 1


func _flag_doubtful_calls() -> void:
	ProjectSettings.set_setting(WARNINGS + "enable", true)
	ProjectSettings.set_setting(WARNINGS + "exclude_addons", false)
	ProjectSettings.set_setting(WARNINGS + "directory_rules", {})
	ProjectSettings.set_setting(WARNINGS + "unsafe_method_access", 2)
	ProjectSettings.set_setting(WARNINGS + "missing_await", 2)
	if ProjectSettings.has_signal("settings_changed"):
		var _emitted: Error = ProjectSettings.emit_signal("settings_changed")
