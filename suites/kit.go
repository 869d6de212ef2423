package suites

import (
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/framework"
	"gdgate/internal/godot/deps"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
)

// findKitSuites describes each suite and control that extends the kit.
func findKitSuites(p *plan.Plan) {
	for i := range p.Suites {
		equipWithKit(p.Project, &p.Suites[i])
	}
	for i := range p.Controls {
		equipWithKit(p.Project, &p.Controls[i].Suite)
	}
}

// playFPS makes a played game's time its own: it does not wait for the clock, and each run has the same frames.
const playFPS = 60

func equipWithKit(game *project.Project, suite *plan.Suite) {
	kit := kitOf(game, *suite)
	suite.Kit = kit
	if kit != nil && kit.PlaysGame && suite.FixedFPS == 0 {
		suite.FixedFPS = playFPS
	}
}

// preloadsGame follows the bases and the helpers of a script.
func preloadsGame(game *project.Project, script *project.Script, seen map[*project.Script]bool) bool {
	if script == nil || seen[script] || plan.IsKitBase(script) || !game.Has(plan.KitGame) {
		return false
	}
	seen[script] = true
	next := game.Lineage(script)
	for _, load := range deps.Loads(game, script) {
		if load.By == "preload" && load.Whole {
			files, _ := load.Files(game)
			for _, file := range files {
				next = append(next, game.Scripts[file])
			}
		}
	}
	leadsToGame := func(other *project.Script) bool { return preloadsGame(game, other, seen) }
	return script.Path == plan.KitGame || slices.ContainsFunc(next, leadsToGame)
}

func kitOf(game *project.Project, suite plan.Suite) *plan.Kit {
	if suite.Traits().OfGame {
		return nil
	}
	for _, script := range ownScripts(game, suite.Path) {
		if lineage := game.Lineage(script); slices.ContainsFunc(lineage, plan.IsKitBase) {
			run := game.Scripts["addons/gdgate/internal/run.gd"]
			outdated := run == nil || !strings.Contains(run.Source, plan.KitOnlyFlag)
			return &plan.Kit{
				Tests: kitTests(lineage), Outdated: outdated, PlaysGame: preloadsGame(game, script, map[*project.Script]bool{}),
				Launched:            !outdated && !suite.IsScene() && game.Has(plan.KitLauncher) && needsLauncher(game, lineage),
				FailsOnEngineErrors: declares(script, plan.KitFailOnEngineErrors),
			}
		}
	}
	return nil
}

// declares reports whether a script has a constant of this name that is true.
func declares(script *project.Script, name string) bool {
	member := script.Tree().Class.Member(name)
	return member != nil && member.Kind == gdscript.Constant && script.Tree().Value(member.Value) == true
}

func kitTests(lineage []*project.Script) (tests []framework.Function) {
	seen := map[string]bool{}
	for _, script := range lineage {
		for _, member := range script.Tree().Class.Members {
			if member.Kind == gdscript.Function && strings.HasPrefix(member.Name, "test_") && !seen[member.Name] {
				seen[member.Name] = true
				tests = append(tests, framework.Function{Name: member.Name, Path: script.Path, Line: script.LinesAbove + script.Tree().LineOf(member)})
			}
		}
	}
	return tests
}

var runsBeforeAutoloads = regexp.MustCompile(`(?m)^(?:static )?func _(?:static_)?init\b`)

// needsLauncher is true wherever there are autoloads, since a script that the suite preloads may name one.
// But the launcher makes the autoloads before the suite, so a suite with an _init, which may prepare
// for them, gets it only by naming one itself.
func needsLauncher(game *project.Project, lineage []*project.Script) bool {
	hasInit := slices.ContainsFunc(lineage, func(script *project.Script) bool { return runsBeforeAutoloads.MatchString(script.Source) })
	for name := range game.Autoloads() {
		if !hasInit || slices.ContainsFunc(lineage, func(script *project.Script) bool { return namesGlobal(script, name) }) {
			return true
		}
	}
	return false
}

func namesGlobal(script *project.Script, name string) (found bool) {
	gdscript.Inspect(script.Tree().Class, func(n gdscript.Node) bool {
		ident, ok := n.(*gdscript.Ident)
		found = found || ok && ident.Name == name && ident.Decl == nil
		return !found
	})
	return found
}
