extends SceneTree
# The Godot 3 form of loader4.gd.


func _initialize() -> void:
	yield(self, "idle_frame")
	var list_file: File = File.new()
	if list_file.open(OS.get_environment("GDGATE_CHECK_LIST"), File.READ) == OK:
		var listed: PoolStringArray = list_file.get_as_text().split("\n", false)
		for position in range(listed.size()):
			printerr("@gdgate-check loading ", position)
			if ResourceLoader.load(listed[position]) == null:
				printerr("@gdgate-check null 0")
		printerr("@gdgate-check done ", listed.size())
	quit()
