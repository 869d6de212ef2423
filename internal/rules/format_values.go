package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
	"gdgate/internal/sys/text"
)

var _ = register(Rule{
	ID:     "format-values",
	Group:  gates.Misuse,
	Grade:  gates.Break,
	Title:  "A format string does not fit its values",
	Fault:  "The string before `%` has more or fewer placeholders than it is given values, or wants a number and gets none.",
	Repair: "Give one value for each placeholder. Write `%%` for a percent sign.",
	Planted: `
-- results.gd --
extends Node

func headline(hero, moves):
	return "%s won in %d moves" % [hero] #! has 2 placeholders, but is given 1 value
`,
	Healthy: `
-- results.gd --
extends Node

func headline(hero, moves):
	return "%s won in %d moves" % [hero, moves]
`,
	Run: findFormatValues,
})

// placeholder is a percent sign, its flags and widths, and the character that ends it.
var placeholder = regexp.MustCompile(`(?s)%([-+\d.*]*)(.?)`)

// numberLetters end the placeholders that take only a number.
const numberLetters = "doxXf"

func findFormatValues(p *Pass) {
	for script, format := range Each[*gdscript.Binary](p) {
		if !format.Op.Is("%") {
			continue
		}
		for _, arm := range infer.Arms(format.X) {
			written := p.Model().Text(script, arm)
			if written == "" {
				continue
			}
			if fault := p.misfitOfFormat(script, written, format.Y); fault != "" {
				p.Report(Fault{
					At:      AtNode(script, arm),
					Message: fmt.Sprintf("the format %q %s", written, fault),
					Hint:    "That is an error when the line runs. Give one value for each placeholder, and write %% for a percent sign.",
				})
			}
		}
	}
}

// misfitOfFormat is "" unless formatting is certain to fail.
func (p *Pass) misfitOfFormat(script *project.Script, format string, given gdscript.Expr) string {
	var wanted []string
	for _, parts := range placeholder.FindAllStringSubmatch(format, -1) {
		switch letter := parts[2]; {
		case letter == "%":
		case letter == "" || letter == " ":
			return "has a percent sign that starts no placeholder"
		case !strings.ContainsAny(letter, "scv"+numberLetters):
			return "" // later engines have more kinds
		default:
			wanted = append(wanted, slices.Repeat([]string{"*"}, strings.Count(parts[1], "*"))...)
			wanted = append(wanted, letter)
		}
	}
	values, known := p.formatted(script, given)
	if !known {
		return ""
	}
	if len(values) != len(wanted) {
		return fmt.Sprintf("has %s, but is given %s", text.Plural(len(wanted), "placeholder"), text.Plural(len(values), "value"))
	}
	isNoNumber := func(t infer.Type) bool {
		return t.Name != "int" && t.Name != "float" && p.Model().Classes.Knows(t.Name)
	}
	for i, letter := range wanted {
		if strings.ContainsAny(letter, numberLetters) && values[i].All(isNoNumber) {
			return fmt.Sprintf("wants a number for %%%s, but is given %s", letter, values[i].Describe())
		}
	}
	return ""
}

// formatted lists the values on the right of a %.
func (p *Pass) formatted(script *project.Script, given gdscript.Expr) (values []infer.Value, known bool) {
	whole := p.Model().Of(script, given)
	if whole.All(func(t infer.Type) bool { return t.Name != "Array" }) {
		return []infer.Value{whole}, true
	}
	if len(whole.Types) != 1 {
		return nil, false
	}
	literal := whole.Types[0].Literal
	list, ok := literal.Expr.(*gdscript.Array)
	if !ok || len(list.Elements) > infer.MaxSources {
		return nil, false
	}
	for _, element := range list.Elements {
		values = append(values, p.Model().Of(literal.Script, element))
	}
	return values, true
}
