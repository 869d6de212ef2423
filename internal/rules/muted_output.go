package rules

import "gdgate/gates"

// MutedOutput is the rule muted-output.
var MutedOutput = register(Rule{
	ID: "muted-output", Group: gates.Muted, Grade: gates.Break, IsAlwaysRed: true, FoundBy: "muting",
	Title: "A script or setting that turns the engine's output off",
	Fault: "With `Engine.print_error_messages` or `Engine.print_to_stdout` off, errors go unseen and a broken run looks " +
		"clean. The settings `disable_stderr` and `disable_stdout` do the same. No setting, comment or pin excuses this.",
	Repair: "Remove the line, and declare the errors that you expect in `expect_errors`. Limit such a setting to exports with" +
		" the feature tag `release`.",
	Planted: `
-- boot.gd --
extends Node

func _ready():
	Engine.print_error_messages = false #! may turn the engine's output off
	print("ready")
`,
	Healthy: `
-- boot.gd --
extends Node

func _ready():
	print("ready")
`,
})
