extends SceneTree
# A suite as many are written by hand: it counts its failures, and has no way to notice a test
# that stopped halfway.

const Ladder: GDScript = preload("res://rules/word_ladder.gd")

var failures: int = 0


func _initialize() -> void:
	test_rungs()
	print("RUNGS TEST: ", "PASS" if failures == 0 else "FAIL")
	quit()


func test_rungs() -> void:
	var ladder: RefCounted = Ladder.new(PackedStringArray(["cold", "cord", "card", "ward", "warm"]))
	var rungs: int = ladder.call("rung_count", "cold", "warm")
	check(rungs == 4, "cold to warm takes four rungs")


func check(holds: bool, text: String) -> void:
	print("ok " if holds else "FAIL: ", text)
	if not holds:
		failures += 1
