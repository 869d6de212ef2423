package rules

import "gdgate/gates"

// InPacks is the FoundBy of the rules that need an exported pack. Only `gdgate export` and [[export]] report them.
const InPacks = "export"

const startsMain = `
-- project.godot --
[application]
run/main_scene="res://main.tscn"
`

// NotPacked is the rule not-packed.
var NotPacked = register(Rule{
	ID: "not-packed", Group: gates.Export, Grade: gates.Break, FoundBy: InPacks,
	Title: "A file that the game needs is not in the pack",
	Fault: "An export takes only resources, and its filters win over a `preload`. " +
		"It says nothing of what it leaves out. Only [`gdgate export`](../exporting.md) sees this.",
	Repair: "Change the preset as the finding says. If the game is meant to do without the file, " +
		"name it in the exclude filter, and ask `ResourceLoader.exists` or `OS.has_feature` first.",
	Planted: `
-- project.godot --
[autoload]
Riddles="*res://riddles.gd"
-- export_presets.cfg --
[preset.0]
name="Linux"
include_filter=""
-- riddles.gd --
extends Node

var all = FileAccess.get_file_as_string("res://riddles.txt") #! riddles.txt is not in the pack
-- riddles.txt --
What has keys?
`,
	Healthy: `
-- export_presets.cfg --
[preset.0]
name="Linux"
include_filter="*.txt"
`,
})

// MissingGlyph is the rule missing-glyph.
var MissingGlyph = register(Rule{
	ID: "missing-glyph", Group: gates.Export, Grade: gates.Break, FoundBy: InPacks,
	Title: "A web export shows a character that none of its fonts has",
	Fault: "On a desktop, Godot takes a missing glyph from a system font. On the web it draws a box. " +
		"Only [`gdgate export`](../exporting.md) sees this.",
	Repair: "Add a font that has the glyph as a fallback of yours, or use another character.",
	Planted: startsMain + `-- export_presets.cfg --
[preset.0]
name="Web"
platform="Web"
-- main.tscn --
[node name="Play" type="Button"]
text = "▶ Play" ;! no font in the pack has ▶
`,
	Healthy: `
-- main.tscn --
[node name="Play" type="Button"]
text = "Play"
`,
})

// PackedTest is the rule packed-test.
var PackedTest = register(Rule{
	ID: "packed-test", Group: gates.Export, Grade: gates.Guess, FoundBy: InPacks,
	Title:  "Tests are in the pack",
	Fault:  "Players download them, and anyone can unpack them. Only [`gdgate export`](../exporting.md) sees this.",
	Repair: "Add their folders, and the test framework's, to the preset's exclude filter.",
	Planted: `
-- export_presets.cfg --
[preset.0]
name="Linux"
exclude_filter=""
-- tests/test_rules.gd --
extends SceneTree #! tests are in the pack
`,
	Healthy: `
-- export_presets.cfg --
[preset.0]
name="Linux"
exclude_filter="tests/*"
`,
})

// PackedIgnored is the rule packed-ignored.
var PackedIgnored = register(Rule{
	ID: "packed-ignored", Group: gates.Export, Grade: gates.Guess, FoundBy: InPacks,
	Title: "A file that git ignores is in the pack",
	Fault: "Such a file may hold a key, and anyone can unpack it. A build from a clean checkout will lack it. " +
		"Only [`gdgate export`](../exporting.md) sees this.",
	Repair: "Add it to the preset's exclude filter, or commit it.",
	Planted: `
-- .gitignore --
keys.json
-- export_presets.cfg --
[preset.0]
name="Linux"
exclude_filter=""
-- keys.json --
{} #! what git ignores is in the pack
`,
	Healthy: `
-- export_presets.cfg --
[preset.0]
name="Linux"
exclude_filter="keys.json"
`,
})
