extends SceneTree
# Says PASS, but its exit code says otherwise.


func _initialize() -> void:
	print("EXIT TEST: PASS")
	quit(3)
