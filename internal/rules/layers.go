package rules

import "gdgate/gates"

// LayerUse is the rule layer-use.
var LayerUse = register(Rule{
	ID: "layer-use", Group: gates.Architecture, Grade: gates.Break, FoundBy: "layers",
	Title: "A layer uses code that it may not",
	Fault: "A script or scene names a class, an autoload or a file of a layer that is not in its `may_use`. A path that is " +
		"known only at run time counts too.",
	Repair: "Turn the dependency round, or name that layer in `may_use`.",
	Planted: `
-- gdgate.toml --
[[layer]]
name = "model"
paths = ["model"]
may_use = []
-- ui/banner.gd --
class_name Banner
extends Label
-- model/duel.gd --
signal won

func win():
	Banner.new().show() #! may not use ui/banner.gd
`,
	Healthy: `
-- model/duel.gd --
signal won

func win():
	won.emit()
`,
})

// LayerBan is the rule layer-ban.
var LayerBan = register(Rule{
	ID: "layer-ban", Group: gates.Architecture, Grade: gates.Break, FoundBy: "layers",
	Title:  "A layer uses a name that it bans",
	Fault:  "A script uses a name in its layer's `ban`, also by a string as in `Engine.get_singleton`.",
	Repair: "Move the call to a layer that may make it, and pass the result in.",
	Planted: `
-- gdgate.toml --
[[layer]]
name = "model"
paths = ["model"]
ban = ["Time"]
-- model/duel.gd --
var now := 0

func stamp():
	return Time.get_ticks_msec() #! bans Time
`,
	Healthy: `
-- model/duel.gd --
var now := 0

func stamp():
	return now
`,
})

// LayerPurity is the rule layer-purity.
var LayerPurity = register(Rule{
	ID: "layer-purity", Group: gates.Architecture, Grade: gates.Break, FoundBy: "layers",
	Title:  "A pure layer reaches outside itself",
	Fault:  "A script of a `pure` layer uses a clock, a timer, unseeded randomness, input, files or the scene tree.",
	Repair: "Move the call to a layer that is not pure, and pass the result in.",
	Planted: `
-- gdgate.toml --
[[layer]]
name = "model"
paths = ["model"]
pure = true
-- model/duel.gd --
var dice: RandomNumberGenerator

func roll():
	return randi() #! bans unseeded randomness
`,
	Healthy: `
-- model/duel.gd --
var dice: RandomNumberGenerator

func roll():
	return dice.randi()
`,
})

// LayerColor is the rule layer-color.
var LayerColor = register(Rule{
	ID: "layer-color", Group: gates.Architecture, Grade: gates.Break, FoundBy: "layers",
	Title:  "A colour outside its registry",
	Fault:  "A script writes out a colour, although its layer keeps them all in `color_registry`.",
	Repair: "Name the colour in the registry, and use the name.",
	Planted: `
-- gdgate.toml --
[[layer]]
name = "model"
paths = ["model"]
color_registry = "model/palette.gd"
-- model/palette.gd --
class_name Palette

const HURT = Color.RED
-- model/duel.gd --
var flash = Color.RED #! may write a colour only in
`,
	Healthy: `
-- model/duel.gd --
var flash = Palette.HURT
`,
})

// LayerSyntax is the rule layer-syntax.
var LayerSyntax = register(Rule{
	ID: "layer-syntax", Group: gates.Architecture, Grade: gates.Break, FoundBy: "layers",
	Title:  "A script of a layer that does not parse",
	Fault:  "The layer's rules cannot read the script to its end, so it could break any of them.",
	Repair: "Correct the script.",
	Planted: `
-- gdgate.toml --
[[layer]]
name = "model"
paths = ["model"]
pure = true
-- model/duel.gd --
var score = 3 + #! does not parse
`,
	Healthy: `
-- model/duel.gd --
var score = 3 + 4
`,
})
