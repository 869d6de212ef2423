package rules

import (
	"fmt"

	"gdgate/gates"
	"gdgate/internal/sys/text"
)

var _ = register(Rule{
	ID:    "argument-count",
	Group: gates.Misuse,
	Grade: gates.Break,
	Title: "A function is given too few or too many arguments",
	Fault: "The engine counts no arguments behind `$Node`, an untyped variable, a `Callable` or a signal until the line runs. " +
		"This rule does, for a call, an `emit`, a `connect` and a `bind`. Godot 4 only.",
	Repair: "Change the call or the function's parameters. A connection can `bind` or `unbind` arguments.",
	Planted: `
-- bell.gd --
extends Node

signal rung(times)

func _ready():
	rung.connect(_on_rung)
	rung.emit() #! passes 0 arguments

func _on_rung(times):
	print(times)
`,
	Healthy: `
-- bell.gd --
extends Node

signal rung(times)

func _ready():
	rung.connect(_on_rung)
	rung.emit(3)

func _on_rung(times):
	print(times)
`,
	NeedsGodot4: true,
	Run:         findArgumentCounts,
})

func findArgumentCounts(p *Pass) {
	for _, failed := range p.failures(wrongCount) {
		signature := p.Model().SignatureOf(failed.callee)
		wanted := fmt.Sprint(signature.Required)
		switch {
		case signature.Variadic:
			wanted = "at least " + wanted
		case len(signature.Params) > signature.Required:
			wanted += fmt.Sprint(" to ", len(signature.Params))
		}
		passed := text.Plural(len(failed.arguments), "argument")
		p.Report(Fault{
			At:      AtNode(failed.script, failed.at),
			Message: fmt.Sprintf("%s passes %s, but %s takes %s", failed.caller, passed, failed.callee.Describe(), wanted),
			Hint:    "The engine will not call it. Change the arguments, or its parameters.",
			IsGuess: p.mayBeNewer(failed.callee),
		})
	}
}
