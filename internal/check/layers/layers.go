// Package layers holds a project's scripts to the rules of its [[layer]] tables. It reads the source
// and never starts the engine.
package layers

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/godot/classes"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/rules"
)

// judge is the rules of one project. Real scripts and planted ones go through the same one.
type judge struct {
	game      *project.Project
	layers    []plan.Layer
	autoloads map[string]string
	classes   *classes.Table
}

// breach is a broken rule. The file of its place is not used, since a plant is read as another file than its own.
type breach struct {
	rule       *rules.Rule
	at         gates.Place
	what, hint string
}

func newJudge(p *plan.Plan) judge {
	return judge{game: p.Project, layers: p.Layers, autoloads: p.Project.Autoloads()}
}

// Check is the layer rules as a check.
type Check struct{}

// Run finds every broken rule, in the order of files and lines.
func (Check) Run(_ context.Context, in check.Input) check.Result {
	j := newJudge(in.Plan)
	j.classes = in.Classes()
	var findings []gates.Finding
	add := func(file string, layer plan.Layer, breaches []breach) {
		for _, b := range breaches {
			b.at.File = file
			findings = append(findings, b.rule.Finding(b.at, fmt.Sprintf("the layer %s %s", layer.Name, b.what), b.hint))
		}
	}
	scripts := in.Scripts()
	for _, layer := range j.layers {
		for _, script := range scripts {
			add(script.File, layer, j.script(layer, script.Script))
		}
		for name, resource := range j.game.Resources {
			if !in.OnlyPlants {
				add("res://"+name, layer, j.resource(layer, name, resource))
			}
		}
	}
	slices.SortFunc(findings, func(a, b gates.Finding) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, strings.Compare(a.Message, b.Message), a.Column-b.Column)
	})
	isRepeat := func(a, b gates.Finding) bool { return a.File == b.File && a.Line == b.Line && a.Message == b.Message }
	return check.Result{Findings: slices.CompactFunc(findings, isRepeat)}
}

func (j judge) script(layer plan.Layer, script *project.Script) []breach {
	if !layer.Paths.Match(script.Path) {
		return nil
	}
	text := source{script, script.Tree()}
	return slices.Concat(unparsed(layer, text), j.uses(layer, text), j.bans(layer, text), j.impurities(layer, text), colors(layer, text))
}
