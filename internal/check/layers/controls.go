package layers

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/plan"
)

// violation is a statement, and what must be said of it.
type violation struct {
	says, statement string
}

// Plants breaks each configured rule in a script of its layer, in memory only.
func (Check) Plants(p *plan.Plan) []check.Plant {
	if len(p.Layers) == 0 {
		return nil
	}
	j := newJudge(p)
	var plants []check.Plant
	for _, layer := range p.Layers {
		if layer.Confined {
			plants = append(plants, j.plants(layer, mayUseRule, "The layer may use every file there is", violation{"may not use", j.trespass(layer)})...)
		}
		const noScript = "The layer's paths match no script"
		for _, banned := range layer.Ban {
			plants = append(plants, j.plants(layer, banRule(banned), noScript, respellings(banned)...)...)
		}
		if layer.Pure {
			for _, impure := range impurities {
				plants = append(plants, j.plants(layer, pureRule, noScript, violation{"is pure, so it bans " + impure.kind, impure.planted})...)
			}
		}
		if layer.ColorRegistry != "" {
			const says = "may write a colour"
			plants = append(plants, j.plants(layer, colorRule, noScript+" but the registry", violation{says, `Color("#c0ffee")`}, violation{says, "Color.RED"})...)
		}
	}
	for i := range plants {
		plants[i].Name = fmt.Sprintf("layer_%d.gd", i)
	}
	return plants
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

func respellings(banned string) []violation {
	owner, _, _ := strings.Cut(banned, ".")
	letters := []rune(owner)
	escaped := fmt.Sprintf(`"\U%06x%s"`, letters[0], string(letters[1:]))
	says := "bans " + banned
	return []violation{{says, banned + "()"}, {says, "Engine.get_singleton(" + escaped + ")"}, {says, "ClassDB.instantiate(" + escaped + ")"}}
}

// plants also puts each statement in a comment and in a string, where it must be passed over.
func (j judge) plants(layer plan.Layer, rule, cause string, violations ...violation) []check.Plant {
	var plants []check.Plant
	for _, v := range violations {
		plants = append(plants, check.Plant{
			Control: fmt.Sprintf("layer %s: %s", layer.Name, rule), Cause: cause + ", so the rule can never fail. Correct the layer, or remove the rule.",
			Source: fmt.Sprintf("# %[1]s\nvar _gdgate_text = %[1]q\nvar _gdgate_planted = %[1]s\n", v.statement), Host: j.host(layer, rule),
			Reason: gates.Architecture, Says: fmt.Sprintf("the layer %s %s", layer.Name, v.says), Line: 3, NeedsClasses: rule == pureRule,
		})
	}
	return plants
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
