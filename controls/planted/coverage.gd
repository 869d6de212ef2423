extends SceneTree
# Has lines that run and lines that do not. Coverage must tell them apart.

var verdict: String = "FAIL"  # runs


func _initialize() -> void:
	if verdict.is_empty():  # runs
		verdict = "SKIP"  # never runs
	else:
		verdict = "PASS"  # runs
	print("COVERAGE TEST: ", verdict)  # runs
	quit()
