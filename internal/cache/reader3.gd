extends SceneTree
# Uses a file in each of the three ways that the cache must see, and ends the process at once.


func _init() -> void:
	var file: File = File.new()
	var _exists: bool = file.file_exists("res://absent.txt")
	var _opened: int = file.open("res://read.txt", File.READ)
	var folder: Directory = Directory.new()
	var _entered: int = folder.open("res://listed")
	var _listing: int = folder.list_dir_begin()
	var _killed: int = OS.kill(OS.get_process_id())
