package rules

import (
	"fmt"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
)

var _ = register(Rule{
	ID:    "property-name",
	Group: gates.Wiring,
	Grade: gates.Break,
	Title: "A tween names a property that its object lacks",
	Fault: "`tween_property` then raises an error, and returns `null`. " +
		"The same slip in `set` or `set_deferred` does nothing at all, which may be meant, so that is only a warning.",
	Repair: "Correct the name.",
	Planted: `
-- gauge.gd --
extends Node

var level := 0.0

func refill():
	create_tween().tween_property(self, "fill_level", 1.0, 0.5) #! has no property fill_level
`,
	Healthy: `
-- gauge.gd --
extends Node

var level := 0.0

func refill():
	create_tween().tween_property(self, "level", 1.0, 0.5)
`,
	Run: findPropertyNames,
})

func findPropertyNames(p *Pass) {
	model := p.Model()
	for script, use := range p.memberUses() {
		switch {
		case use.Call == nil || use.Arg(1) == nil || len(model.Declarers(use.Name)) > 0 && model.Receiver(script, use).All(hasScript):
		case use.Name == "tween_property" || use.Name == "interpolate_property":
			p.judgePropertyPath(script, model.Of(script, use.Arg(0)), use.Arg(1), false)
		case use.Name == "set" || use.Name == "set_deferred" || use.Name == "set_indexed":
			if object := model.Receiver(script, use); model.IsObject(object) {
				p.judgePropertyPath(script, object, use.Arg(0), true)
			}
		}
	}
}

func hasScript(t infer.Type) bool { return t.Class.Class != nil }

// judgePropertyPath follows a path such as modulate:a for as long as the types are known.
func (p *Pass) judgePropertyPath(script *project.Script, object infer.Value, path gdscript.Expr, isSilent bool) {
	model := p.Model()
	for _, arm := range infer.Arms(path) {
		owner := object
		for name := range strings.SplitSeq(strings.TrimPrefix(model.Text(script, arm), ":"), ":") {
			found := model.Lookup(owner, name, infer.Read)
			if name == "" || !found.Missing() {
				owner = infer.Value{}
				if len(found.Members) == 1 && !found.Open {
					owner = model.TypeOfMember(found.Members[0])
				}
				continue
			}
			if !p.asksFirst(script, nil, arm) {
				p.Report(Fault{
					At:      AtNode(script, arm),
					Message: fmt.Sprintf("%s has no property %s", owner.Describe(), name),
					Hint:    SuggestIfAlike(name, model.NamesOf(owner), "If it was renamed, use the new name here."),
					IsGuess: isSilent || p.EngineIsOlder && !owner.All(hasScript),
				})
			}
			break
		}
	}
}
