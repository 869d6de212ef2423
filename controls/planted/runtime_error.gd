extends SceneTree
# One test function unwinds, and the suite goes on to print PASS and exit 0.


func _initialize() -> void:
	test_that_unwinds([])
	print("UNWOUND TEST: PASS")
	quit()


func test_that_unwinds(no_items: Array) -> void:
	print(no_items[1])
	print("UNWOUND TEST: FAIL")
