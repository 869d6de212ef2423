package typecheck

import (
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/deps"
)

// echoTest returns a test for whether what the engine says of a file may only follow from the project's faults of loading.
// Nothing else may be dropped for them: a fault can be pinned, and must then hide no other.
func (c checker) echoTest(findings []gates.Finding) func(file string) bool {
	var faulty []string
	for _, finding := range findings {
		if c.isReal(finding) {
			faulty = append(faulty, pathOf(finding.File))
		}
	}
	// A fault that lies in no file, such as a crash, cannot be pinned, and may have spoilt anything.
	spoilsAll := slices.Contains(faulty, "")
	affected := deps.LoadsDifferently(c.game, faulty...)
	return func(file string) bool {
		return len(faulty) > 0 && c.PlantAt(file) == "" && (spoilsAll || !c.game.Has(pathOf(file)) || affected[pathOf(file)])
	}
}

// pathOf takes a file, or a script that is built into one, as the engine names it.
func pathOf(file string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(file, "res://"), "::")
	return name
}

// unexplained finds the files that fail to load with no cause of their own, although the faults in sight do not affect them.
func (c checker) unexplained(loading []placed, isEcho func(file string) bool) []gates.Finding {
	explained := map[string]bool{}
	for _, report := range loading {
		if isEcho(findingOf(report).File) {
			explained[report.During] = true
		}
	}
	if len(explained) == 0 {
		return nil
	}
	others := slices.DeleteFunc(slices.Clone(loading), func(report placed) bool { return explained[report.During] })
	findings, _ := judgeLoading(others, c.isReal)
	return slices.DeleteFunc(findings, func(f gates.Finding) bool { return !c.isReal(f) })
}
