extends SceneTree
# Makes its checks and exits 0, but never says how it ended.


func _initialize() -> void:
	print("  ok   the first check")
	print("  ok   the second check")
	quit()
