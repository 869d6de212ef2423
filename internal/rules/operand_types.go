package rules

import (
	"fmt"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

var _ = register(Rule{
	ID:     "operand-types",
	Group:  gates.Misuse,
	Grade:  gates.Break,
	Title:  "An operator is used on types that it does not take",
	Fault:  "Godot 4 neither adds a number to a string, nor compares a string with a number or an object.",
	Repair: "Convert one side, as with `str()`, or use the value that was meant.",
	Planted: `
-- score.gd --
extends Node

var points = 0

func caption():
	return "Score: " + points #! + cannot take String and int
`,
	Healthy: `
-- score.gd --
extends Node

var points = 0

func caption():
	return "Score: " + str(points)
`,
	NeedsGodot4: true,
	Run:         findOperandTypes,
})

var judgedOperators = []string{"+", "-", "*", "/", "%", "==", "!=", "<", "<=", ">", ">="}

func findOperandTypes(p *Pass) {
	for script, binary := range Each[*gdscript.Binary](p) {
		p.judgeOperands(script, binary.X, binary.Op, binary.Op.String(), binary.Y)
	}
	for script, assign := range Each[*gdscript.Assign](p) {
		p.judgeOperands(script, assign.Target, assign.Op, strings.TrimSuffix(assign.Op.String(), "="), assign.Value)
	}
}

func (p *Pass) judgeOperands(script *project.Script, x gdscript.Expr, written gdscript.Op, op string, y gdscript.Expr) {
	if !slices.Contains(judgedOperators, op) {
		return
	}
	left := p.Model().Of(script, x)
	if !left.Known() || op == "%" && left.Is("String", "StringName") {
		return
	}
	if right := p.Model().Of(script, y); p.Model().RejectsOperands(left, op, right) {
		p.Report(Fault{
			At:      AtNode(script, gdscript.Span{Start: written.At, End: written.At + int32(len(written.String()))}),
			Message: fmt.Sprintf("%s cannot take %s and %s in %s", op, left.Describe(), right.Describe(), script.Path),
			Hint:    "That is an error when the line runs. Convert one side, or use the value that was meant.",
		})
	}
}
