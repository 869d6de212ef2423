extends SceneTree
# Uses a file in each of the three ways that the cache must see, and ends the process at once.


func _init() -> void:
	var _text: String = FileAccess.get_file_as_string("res://read.txt")  # gdgate: ignore wiring - the control plants it
	var _exists: bool = FileAccess.file_exists("res://absent.txt")
	var _names: PackedStringArray = DirAccess.get_files_at("res://listed")
	var _killed: Error = OS.kill(OS.get_process_id())
