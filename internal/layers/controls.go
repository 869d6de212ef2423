package layers

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gdgate/gates"
	"gdgate/internal/plan"
	"gdgate/internal/project"
	"gdgate/internal/report"
)

// plant is a statement, and the rule that must reject it.
type plant struct {
	rule, statement string
}

// Controls plants violations of each configured rule in a script of its layer, in memory only.
func Controls(p *plan.Plan) []report.Control {
	if len(p.Layers) == 0 {
		return nil
	}
	j := newJudge(p)
	var controls []report.Control
	for _, layer := range p.Layers {
		if layer.Confined {
			controls = append(controls, j.control(layer, mayUseRule, "The layer may use every file there is", plant{mayUseRule, j.trespass(layer)}))
		}
		const noScript = "The layer's paths match no script"
		for _, banned := range layer.Ban {
			controls = append(controls, j.control(layer, banRule(banned), noScript, respellings(banned)...))
		}
		if layer.Pure {
			var plants []plant
			for _, impure := range impurities {
				plants = append(plants, plant{pureRule + " " + impure.kind, impure.planted})
			}
			controls = append(controls, j.control(layer, pureRule, noScript, plants...))
		}
		if layer.ColorRegistry != "" {
			controls = append(controls, j.control(layer, colorRule, noScript+" but the registry", plant{colorRule, `Color("#c0ffee")`}, plant{colorRule, "Color.RED"}))
		}
	}
	return controls
}

// trespass uses a real script that the layer may not, or else one that is in no layer.
func (j judge) trespass(layer plan.Layer) string {
	target := "outside_every_layer/planted.gd"
	for _, script := range j.game.AllScripts() {
		homes := j.homes(script.Path)
		if !slices.Contains(homes, layer.Name) && !slices.ContainsFunc(layer.MayUse, func(name string) bool { return slices.Contains(homes, name) }) {
			target = script.Path
			break
		}
	}
	return "preload(" + strconv.Quote("res://"+target) + ")"
}

func respellings(banned string) []plant {
	owner, _, _ := strings.Cut(banned, ".")
	letters := []rune(owner)
	escaped := fmt.Sprintf(`"\U%06x%s"`, letters[0], string(letters[1:]))
	rule := banRule(banned)
	return []plant{{rule, banned + "()"}, {rule, "Engine.get_singleton(" + escaped + ")"}, {rule, "ClassDB.instantiate(" + escaped + ")"}}
}

// control demands that each plant is rejected on its own line, and passed over in a comment and a string.
func (j judge) control(layer plan.Layer, rule, cause string, plants ...plant) report.Control {
	control := report.Control{Name: fmt.Sprintf("layer %s: %s", layer.Name, rule), Want: string(gates.Architecture)}
	host := j.host(layer, rule)
	for _, p := range plants {
		source := fmt.Sprintf("# %[1]s\nvar _gdgate_text = %[2]q\nvar _gdgate_planted = %[1]s\n", p.statement, p.statement)
		breaches := j.script(layer, &project.Script{Path: host, Source: source})
		switch {
		case host == "" || !slices.ContainsFunc(breaches, func(b breach) bool { return b.rule == p.rule && b.line == 3 }):
			control.Got = "pass for " + p.statement
			control.Cause = cause + ", so the rule can never fail. Correct the layer, or remove the rule."
			return control
		case slices.ContainsFunc(breaches, func(b breach) bool { return b.rule == p.rule && b.line < 3 }):
			control.Got = "a finding in a comment or a string, for " + p.statement
			control.Cause = "The rule bans a name that the planted script itself needs. Remove the rule."
			return control
		}
	}
	control.Got, control.AsPlanted = control.Want, true
	return control
}

// host is a file that the rule really reads, or "" if there is none. A layer of plain data keeps
// may_use by having no code, so any of its files will do for that.
func (j judge) host(layer plan.Layer, rule string) string {
	anyFile := ""
	for _, file := range j.game.Files {
		name := file.Path
		if !layer.Paths.Match(name) || rule == colorRule && name == layer.ColorRegistry {
			continue
		}
		if resource := j.game.Resources[name]; j.game.Scripts[name] != nil || resource != nil && len(resource.Scripts) > 0 {
			return name
		}
		if rule == mayUseRule {
			anyFile = cmp.Or(anyFile, name)
		}
	}
	return anyFile
}
