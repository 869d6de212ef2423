package rules

import "gdgate/gates"

// UnrunFile is the rule unrun-file.
var UnrunFile = register(Rule{
	ID: "unrun-file", Group: gates.Unrun, Grade: gates.Break, FoundBy: "unrun",
	Title: "A test file that nothing runs",
	Fault: "The file is missing from a runner's list, lies outside the folders of its framework, or has a scene that is not " +
		"named like a test. Or a suite extends it, and replaces the function that has its checks.",
	Repair: "Run it from your runner, or put it in `exclude`.",
	Planted: `
-- tests/run_tests.gd --
extends SceneTree

func _initialize():
	print("GAME TEST: PASS")
	quit()
-- tests/test_shop.gd --
func test_price(): #! nothing runs the tests in this file
	assert(2 * 3 == 6)
`,
	Healthy: `
-- tests/run_tests.gd --
extends SceneTree

func _initialize():
	preload("test_shop.gd").new().test_price()
	print("GAME TEST: PASS")
	quit()
`,
})

// UncalledTest is the rule uncalled-test.
var UncalledTest = register(Rule{
	ID: "uncalled-test", Group: gates.Unrun, Grade: gates.Break, FoundBy: "unrun",
	Title: "A function with checks that nothing calls",
	Fault: "A test is left out of its suite, has a misspelt name, or stands in an inner class that the kit, GUT or gdUnit4 " +
		"does not run.",
	Repair: "Call it, correct its name, or delete it.",
	Planted: `
-- tests/test_shop.gd --
extends SceneTree

func _initialize():
	print("SHOP TEST: PASS")
	quit()

func test_price(): #! test_price() has checks, but nothing calls it
	assert(2 * 3 == 6)
`,
	Healthy: `
-- tests/test_shop.gd --
extends SceneTree

func _initialize():
	test_price()
	print("SHOP TEST: PASS")
	quit()

func test_price():
	assert(2 * 3 == 6)
`,
})

// UnawaitedTest is the rule unawaited-test.
var UnawaitedTest = register(Rule{
	ID: "unawaited-test", Group: gates.Unrun, Grade: gates.Guess, FoundBy: "unrun",
	Title: "A coroutine with checks that is not awaited",
	Fault: "The run may end before the checks after the first `await`. It is red if that is certain: the test waits on a " +
		"timer while the run ends, or a gdUnit4 test ends without awaiting its `assert_signal` or `assert_func`.",
	Repair: "Put `await` before the call.",
	Planted: `
-- tests/test_door.gd --
extends SceneTree

func _initialize():
	test_opening() #! is not awaited
	print("DOOR TEST: PASS")
	quit()

func test_opening():
	await process_frame
	assert(root.has_node("Door"))
`,
	Healthy: `
-- tests/test_door.gd --
extends SceneTree

func _initialize():
	await test_opening()
	print("DOOR TEST: PASS")
	quit()

func test_opening():
	await process_frame
	assert(root.has_node("Door"))
`,
})

// OverwrittenQuit is the rule overwritten-quit.
var OverwrittenQuit = register(Rule{
	ID: "overwritten-quit", Group: gates.Unrun, Grade: gates.Guess, FoundBy: "unrun",
	Title:  "A `quit(1)` that a later `quit()` overwrites",
	Fault:  "`quit()` does not stop the script, and the last call sets the exit code. So the failure is lost.",
	Repair: "Return after the `quit(1)`, or count the failures and quit once at the end.",
	Planted: `
-- tests/test_shop.gd --
extends SceneTree

func _initialize():
	if 2 * 3 != 6:
		quit(1) #! this quit(1) is overwritten
	print("SHOP TEST: PASS")
	quit()
`,
	Healthy: `
-- tests/test_shop.gd --
extends SceneTree

func _initialize():
	if 2 * 3 != 6:
		quit(1)
		return
	print("SHOP TEST: PASS")
	quit()
`,
})
