// Package unrun finds tests that are written but never run, and checks whose failure would be lost.
package unrun

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/framework"
	"gdgate/internal/godot/classes"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/rules"
)

// Check reads source, and never starts the engine.
type Check struct{}

const plantedSuite = `extends SceneTree
func _initialize():
	test_later()
	expect(false)
	quit()
func test_later():
	await process_frame
	assert(false)
func test_forgotten():
	assert(false)
func expect(holds):
	if not holds:
		quit(1)
`

// Infers marks the check as one that reads the model.
func (Check) Infers() {}

// Plants is a suite with three faults, and a test file beside it that nothing runs.
func (Check) Plants(p *plan.Plan) []check.Plant {
	if p.Project == nil || p.GameOnly {
		return nil
	}
	plant := func(rule *rules.Rule, control, says string, line int) check.Plant {
		return check.Plant{
			Control: control, Cause: "This build of gdgate is faulty; install it again.", Name: "test_run.gd", Source: plantedSuite,
			Reason: gates.Unrun, Rule: rule.ID, Says: says, Line: line, Guess: rule.Grade == gates.Guess,
		}
	}
	left := plant(rules.UnrunFile, "a test file that nothing runs", "nothing runs", 1)
	left.Name, left.Source = "test_left.gd", "func test_left():\n\tassert(false)\n"
	return []check.Plant{
		plant(rules.UnawaitedTest, "a test that is not awaited", "test_later", 3),
		plant(rules.UncalledTest, "a test that nothing calls", "test_forgotten", 9),
		plant(rules.OverwrittenQuit, "a quit(1) that is overwritten", "quit(1)", 13),
		left,
	}
}

// Run judges the plants as a project of their own, since how the user's tests are run must not excuse them.
func (Check) Run(_ context.Context, in check.Input) (result check.Result) {
	folder, sources := "tests/"+filepath.Base(in.Dir), map[string]string{}
	for _, plant := range in.Plants {
		sources[path.Join(folder, plant.Name)] = plant.Source
	}
	plans := []*plan.Plan{{Project: (&project.Project{}).With(sources), Suites: []plan.Suite{{Path: path.Join(folder, in.Plants[0].Name)}}}}
	if !in.OnlyPlants {
		plans = append(plans, in.Plan)
	}
	models := []func() *infer.Model{sync.OnceValue(func() *infer.Model { return infer.New(plans[0].Project, &classes.Table{}) }), in.Model}
	for i, p := range plans {
		found := judge(p, models[i])
		result.Findings, result.Warnings = append(result.Findings, found.certain...), append(result.Warnings, found.likely...)
	}
	return result
}

// tests is the testing side of one project.
type tests struct {
	plan *plan.Plan
	game *project.Project
	// model is put off, since a project with no tests has no need of it.
	model func() *infer.Model
	// scripts leaves out the frameworks and the kit. testing is the same, as a set.
	scripts []*project.Script
	testing map[*project.Script]bool
	heirs   map[*project.Script][]*project.Script
	// hasCommand and listsFolders mean that some suite may run files that it does not name.
	hasCommand, listsFolders bool
	// started has the suites' own files, reached all that they name, and running the scripts among those.
	started, reached map[string]bool
	running          []*project.Script
	traits           map[trait]bool

	certain, likely []gates.Finding
}

func judge(p *plan.Plan, model func() *infer.Model) *tests {
	t := &tests{
		plan: p, game: p.Project, model: model, started: map[string]bool{}, reached: map[string]bool{},
		testing: map[*project.Script]bool{}, heirs: map[*project.Script][]*project.Script{}, traits: map[trait]bool{},
	}
	sides, covers := plan.SidesOf(p), p.Checked()
	for _, script := range t.game.AllScripts() {
		if project.InTestAddon(script.Path) {
			continue
		}
		if sides.Tests(t.game.Abs(script.Path)) || t.runnerOf(script) != byHand || t.isStray(script) {
			t.scripts, t.testing[script] = append(t.scripts, script), true
			for _, base := range t.game.Lineage(script)[1:] {
				t.heirs[base] = append(t.heirs[base], script)
			}
		}
	}
	t.followSuites()
	uses := t.readUses()
	for _, script := range t.scripts {
		switch {
		case !covers(script.Path) || p.Exclude.Match(script.Path) || script.Tree().Err != nil || t.hasLostBase(script):
		case !t.reached[script.Path]:
			t.checkFile(script)
		default:
			t.checkBase(script)
			t.checkFunctions(script, uses)
			t.checkInnerSuites(script, script.Tree().Class, uses)
			t.checkAwaits(script)
			t.checkQuits(script)
		}
	}
	return t
}

// certainty is how sure it is that a check is lost.
type certainty int

const (
	// mayBeLost is a guess.
	mayBeLost certainty = iota
	// neverRuns is red, unless [warnings] or a comment says otherwise.
	neverRuns
	// cutOff is red whatever they say: the test seems to run, and its failure is lost.
	cutOff
)

func cutOffIf(certain bool) certainty {
	if certain {
		return cutOff
	}
	return mayBeLost
}

func (t *tests) report(
	rule *rules.Rule, how certainty, script *project.Script, at gdscript.Node, hint, format string, args ...any,
) {
	finding := rule.Finding(rules.AtNode(script, at), fmt.Sprintf(format, args...), hint)
	finding.Grade = gates.Break
	if how == mayBeLost {
		finding.Grade = gates.Guess
	}
	if how == cutOff {
		t.certain = append(t.certain, finding)
	} else {
		t.likely = append(t.likely, finding)
	}
}

// runner is what calls the tests of a script.
type runner string

const (
	byHand    runner = ""
	byKit     runner = "the kit"
	byGUT     runner = "GUT"
	byGdUnit4 runner = "gdUnit4"
)

func (t *tests) runnerOf(script *project.Script) runner {
	for _, base := range t.game.Lineage(script) {
		switch strings.ToLower(base.Path) {
		case "addons/gdgate/suite.gd", sceneSuite:
			return byKit
		case "addons/gut/test.gd":
			return byGUT
		case "addons/gdunit4/src/gdunittestsuite.gd":
			return byGdUnit4
		}
	}
	return byHand
}

// hasLostBase is true of a script whose framework or base script is not there. The type-check reports that.
func (t *tests) hasLostBase(script *project.Script) bool {
	line := t.game.Lineage(script)
	oldest := line[len(line)-1]
	if base := oldest.Extends.Path; base != "" {
		return !t.game.Has(t.game.Resolve(oldest.Path, base))
	}
	return t.runnerOf(script) == byHand && slices.ContainsFunc(t.plan.Addons, func(use *framework.Use) bool {
		return slices.Contains(use.Files, script.Path)
	})
}

const sceneSuite = "addons/gdgate/scene_suite.gd"
