package e2e

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gdgate/internal/test/env"
)

// transcriptLauncher is the real engine, but for a framework's process. There it says what the real
// framework once said of the same files, with this run's mark and paths, and leaves its report.
const transcriptLauncher = `#!/bin/sh
engine='%s' tape='%s' controls='%s' report='%s'
[ -n "$GDGATE_MARK" ] || exec "$engine" "$@"
for arg; do [ "$before" != -s ] || report=${arg%%/*}/$report; before=$arg; done
planted=$(echo "$GDGATE_ARTIFACTS_OF" | sed -n 's|.*"\([^"]*\)/test_passes.gd".*|\1|p')
[ -z "$planted" ] || tape=$controls
play() {
	sed -E -e "s/@gdgate-MARK /$GDGATE_MARK/" -e "s#(res://)?(test_(passes|fails|hook)[.]gd)#$planted/\2#g" "$tape/recorded/$1"
}
mkdir -p "${report%%/*}"
play report.xml >"$report"
play stdout
play stderr >&2
exit "$(play ending)"
`

// replayedFrameworks has, for each, the script of its command line, that of its base class, and where it writes its report.
var replayedFrameworks = map[string]struct{ entry, base, report string }{
	"gut":     {"addons/gut/gut_cmdln.gd", "addons/gut/test.gd", "results.xml"},
	"gdunit4": {"addons/gdUnit4/bin/GdUnitCmdTool.gd", "addons/gdUnit4/src/GdUnitTestSuite.gd", "report_1/results.xml"},
}

// hollowBase lets the test files pass the type-check. They extend it by path, which needs no import.
const hollowBase = `extends Node
func assert_eq(_a, _b, _text = ""): pass
func assert_gt(_a, _b): pass
func assert_engine_error(_text): pass
func use_parameters(values): return values
func assert_int(value): return value
func assert_error(value): return value
`

var baseByName = regexp.MustCompile(`extends (GutTest|GdUnitTestSuite)`)

// TestTranscriptsEndToEnd takes recordings of the real frameworks through the whole program, controls
// included, with no copy of the addons. It has those of one process that runs every file to its end.
func TestTranscriptsEndToEnd(t *testing.T) {
	t.Parallel()
	for name, framework := range replayedFrameworks {
		transcript := func(file string) string { return env.Path("fixtures", "transcripts", name, file+".txtar") }
		for file, code := range map[string]int{"passes": 0, "failures": 1, "errors": 1, "after-summary": 1} {
			t.Run(name+"/"+file, func(t *testing.T) {
				t.Parallel()
				godot, planted := replayingGodot(t), readCase(t, transcript(file))
				for i, file := range planted.files {
					planted.files[i].Data = baseByName.ReplaceAll(file.Data, []byte(`extends "res://`+framework.base+`"`))
				}
				planted.write(t, false)
				env.Write(t, filepath.Join(planted.dir, "project.godot"), projectFile)
				env.Write(t, filepath.Join(planted.dir, framework.entry), "extends SceneTree\n")
				env.Write(t, filepath.Join(planted.dir, framework.base), hollowBase)
				launcher, controls := filepath.Join(t.TempDir(), "godot"), env.Project(t, readText(t, transcript("controls")))
				env.Write(t, launcher, fmt.Sprintf(transcriptLauncher, godot, planted.dir, controls, framework.report))

				run, got := reportOf(t, planted.dir, "-j1", "--godot", launcher)
				got.wants(t, code)
				var outcomes []string
				for _, suite := range run.Suites {
					outcome := []string{suite.Name}
					for _, finding := range suite.Findings {
						outcome = append(outcome, string(finding.Reason))
					}
					if len(suite.Findings) == 0 {
						outcome = append(outcome, string(suite.Result))
					}
					outcomes = append(outcomes, strings.Join(outcome, " "))
				}
				if diff := cmp.Diff(planted.header["want"], outcomes); diff != "" {
					t.Errorf("%s\n%s", diff, got.output)
				}
			})
		}
	}
}
