package export

import (
	"cmp"
	"maps"
	"slices"

	"gdgate/gates"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/rules"
)

// BySize lists what the pack holds, the largest first.
func (g *Game) BySize() []string {
	return slices.SortedFunc(maps.Keys(g.Sizes), func(a, b string) int {
		return cmp.Or(cmp.Compare(g.Sizes[b], g.Sizes[a]), cmp.Compare(a, b))
	})
}

// Extras warns of what ships and most likely should not. isIgnored tells the files that git ignores.
func (g *Game) Extras(isIgnored func(file string) bool) (warnings []gates.Finding) {
	game := g.plan.Project
	var tests, ignored []string
	for _, file := range game.Files {
		name := file.Path
		switch {
		case !g.Has(name):
		case g.isTest(name) && name != plan.ConfigFile && name != plan.LockFile:
			tests = append(tests, name)
		case isIgnored(name) && !isMadeByImport(game, name):
			ignored = append(ignored, name)
		}
	}
	// The game's own tests say more than the framework's files.
	slices.SortStableFunc(tests, func(a, b string) int { return cmp.Compare(rankOfTest(a), rankOfTest(b)) })
	if len(tests) > 0 {
		warnings = append(warnings, extra(rules.PackedTest, "tests are in the pack", tests,
			"Add their folders to the exclude filter in Project > Export > Resources."))
	}
	if len(ignored) > 0 {
		warnings = append(warnings, extra(rules.PackedIgnored, "what git ignores is in the pack", ignored,
			"Anyone can unpack it, and a build from a clean checkout will lack it. Add it to the exclude filter, or commit it."))
	}
	return warnings
}

func rankOfTest(name string) int {
	if project.InAddons(name) {
		return 1
	}
	return 0
}

func isMadeByImport(game *project.Project, name string) bool {
	origin, _ := project.Origin(game.Dir, name, game.Has)
	return origin != ""
}

// extra gives no line, so that no report quotes a file that may hold a secret.
func extra(rule *rules.Rule, message string, files []string, hint string) gates.Finding {
	finding := rule.Finding(rules.AtLine(files[0], 0), message, hint)
	for _, file := range files[1:] {
		finding.Also = append(finding.Also, rules.AtLine(file, 0))
	}
	return finding
}
