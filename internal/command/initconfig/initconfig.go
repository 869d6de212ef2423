// Package initconfig writes the gdgate.toml that fits a trial run.
package initconfig

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"gdgate/gates"
	"gdgate/internal/plan"
	"gdgate/internal/plan/tomlfile"
	"gdgate/internal/report"
	"gdgate/internal/sys/text"
)

// Trial is what was seen.
type Trial struct {
	Plan *plan.Plan
	Run  *report.Run
	// HasAddons and AddonsPass are about the type-check of addons/.
	HasAddons, AddonsPass bool
}

// PassesStrict reports whether everything ran and nothing drew a warning.
func PassesStrict(run *report.Run) bool {
	return run.Count(report.NotRun) == 0 && run.Typecheck.Result == report.Pass && len(warnings(run)) == 0
}

func warnings(run *report.Run) []report.Finding {
	all := slices.Clone(run.Typecheck.Warnings)
	for _, suite := range run.Suites {
		all = append(all, suite.Warnings...)
	}
	return all
}

// Text turns on only what makes the gate stricter. Whatever would turn a red into a green is left
// as a comment, for the user to decide.
func (t Trial) Text() string {
	var content strings.Builder
	add := func(format string, args ...any) {
		content.WriteString("\n")
		for line := range strings.SplitSeq(format, "\n") {
			used := strings.Count(line, "%")
			content.WriteString(text.Printable(fmt.Sprintf(line, args[:used]...)) + "\n")
			args = args[used:]
		}
	}
	content.WriteString("# gdgate's settings. Every key is optional.\n")
	add("# The time limit for each suite.\ntimeout = %q", t.timeout())
	if found := warnings(t.Run); PassesStrict(t.Run) {
		add("# Warnings are red too: engine errors, leaks and guesses. The project has none today.\nstrict = true")
	} else {
		add("# Makes warnings red too: engine errors, leaks and guesses. The trial run had %s.\n# strict = true",
			text.Plural(len(found), "warning"))
	}
	if tools := t.unnamedScripts(); len(tools) > 0 {
		add("# These can run but are not named like suites. Use `include` if they are suites, or else:\n# exclude = [%s]", strings.Join(tools, ", "))
	}
	if t.HasAddons && t.AddonsPass {
		add("[check]\n# The addons pass the type-check today, so it covers them.\naddons = true")
	} else if t.HasAddons {
		add("[check]\n# The addons do not pass the type-check, so it skips them.\naddons = false")
	}
	if slices.ContainsFunc(t.Plan.Suites, func(suite plan.Suite) bool { return suite.Traits().NeedsOnlyGame }) {
		add("# The game has no tests yet. This runs its main scene, presses its keys and buttons, and fails on any error.\n" +
			"[[smoke]]\nplay = true\n" +
			"# Other scenes, in place of the main one:\n# scenes = [\"levels/*.tscn\"]")
	}
	for _, suite := range t.Run.Suites {
		if why, setting := adviceFor(suite); setting != "" {
			add("# %s\n# [[suite]]\n# path = %s\n# %s", why, tomlfile.Quote(suite.Name), setting)
		}
	}
	return content.String()
}

// timeout leaves the slowest suite room for a machine that is four times slower.
func (t Trial) timeout() string {
	limit := t.Plan.Timeout
	for _, suite := range t.Run.Suites {
		if suite.Result == report.Pass {
			limit = max(limit, time.Duration(4*suite.Seconds*float64(time.Second)))
		}
	}
	return fmt.Sprintf("%dm", (limit+time.Minute-1)/time.Minute)
}

func (t Trial) unnamedScripts() []string {
	var quoted []string
	for _, left := range t.Plan.LeftOut {
		if left.Warn {
			quoted = append(quoted, tomlfile.Quote(left.Path))
		}
	}
	return quoted
}

// adviceFor has none for a suite with a script error: that is a fault to fix.
func adviceFor(suite report.Suite) (why, setting string) {
	if len(suite.Findings) != 1 {
		return "", ""
	}
	finding := suite.Findings[0]
	if finding.Reason == gates.Skipped {
		return "This suite skips itself. If that is intended:", finding.Setting
	}
	return "This suite has no verdict that gdgate knows. If its last line is one:", finding.Setting
}
