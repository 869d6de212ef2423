package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gdgate/controls"
	"gdgate/internal/report"
	"gdgate/internal/scenerun/screenshot"
	"gdgate/internal/sys/confine"
	"gdgate/internal/test/env"
)

// sabotages break one gate each in gdgate's own source. One build holds them all: the variable
// SABOTAGE picks which takes effect, and broken(name) asks for it.
var sabotages = []struct{ name, file, sound, broken, caughtBy string }{
	{"script errors are misspelt", "internal/godot/errorlog/errors.go", "strings.Index(raw, scriptErrorMarker); at >= 0",
		`strings.Index(raw, scriptErrorMarker); at >= 0 && !BROKEN`, "a runtime error, then PASS"},
	{"FAIL is not seen", "gates/transcript.go", "case failing:\n", "case failing:\nif BROKEN { return }\n", "TWO + TWO = FOUR"},
	{"no verdict is demanded", "gates/outcome.go", `case o.verdict == "":`, "case BROKEN:\ncase o.verdict == \"\":", "checks without a verdict"},
	{"a missing script passes", "gates/outcome.go", "t.judgeEnding(&o, end, closer)", "if BROKEN && end.code == 1 { o.verdict = \"x\" }\nt.judgeEnding(&o, end, closer)", "a suite that does not exist"},
	{"the exit code is ignored", "gates/outcome.go", "if end.code != 0 {", "if end.code != 0 && !BROKEN {", "PASS, then a non-zero exit"},
	{"everything is rejected", "gates/transcript.go", "case passing:\n", "case passing:\nif BROKEN { return }\n", "SEND + MORE = MONEY"},
	{"stderr is not read", "internal/executor/executor.go", "stdout, stderr := transcript.Streams()\n", "stdout, stderr := transcript.Streams()\nif BROKEN { stderr = io.Discard }\n", "a runtime error, then PASS"},
	{"code that did not run is only a warning", "gates/transcript.go", "case report.CodeDidNotRun():", "case report.CodeDidNotRun() && !BROKEN:", "a call that the engine passed over, then PASS"},
	{"engine errors are dropped", "gates/transcript.go", "default:\n\t\ts.warn(finding)", "default:\nif !BROKEN { s.warn(finding) }", "an engine error, under strict"},
	{"leaks are not seen", "gates/transcript.go", "case errorlog.MeansLeak(report.Message):", "case errorlog.MeansLeak(report.Message) && !BROKEN:", "a leak, under strict"},
	{"no warning is red", "internal/executor/result.go", "r.Outcome.Findings(), r.warned.Red)", "r.Outcome.Findings(), map[bool][]gates.Finding{false: r.warned.Red}[BROKEN])", "a leak, under strict"},
	{"the crash handler is not seen", "gates/transcript.go", "if errorlog.MeansCrash(line) {", "if errorlog.MeansCrash(line) && !BROKEN {", "PASS, then a crash"},
	{"a time-out is an ordinary end", "internal/executor/executor.go", "return gates.TimedOut(limit)", "if BROKEN { return gates.Exited(0) }\nreturn gates.TimedOut(limit)", "a suite that hangs"},
	{"no check is demanded", "gates/outcome.go", "closer.count.lastStated == 0:", "closer.count.lastStated == 0 && !BROKEN:", "PASS with no checks"},
	{"any suite may skip", "gates/outcome.go", "&& !t.rules.MaySkip:", "&& !t.rules.MaySkip && !BROKEN:", "a suite that skips itself"},
	{"pinned counts are ignored", "gates/outcome.go", "case o.checks < t.rules.PinnedChecks:", "case o.checks < t.rules.PinnedChecks && !BROKEN:", "fewer checks than are pinned"},
	{"expected errors need not come", "gates/outcome.go", "got < want && whole", "got < want && whole && !BROKEN", "an expected error that does not come"},
	{"a suite that is gone is run", "internal/executor/executor.go", `if job.Missing != "" {`, `if job.Missing != "" && !BROKEN {`, "a listed suite that is gone"},
	{"type errors are dropped", "internal/check/typecheck/loading.go", "case errorlog.MeansLeak(report.Message):", "case BROKEN, errorlog.MeansLeak(report.Message):", "a script with a type error"},
	{"what the engine printed is dropped", "internal/check/typecheck/typecheck.go", "findings, warnings := judgeLoading(loading,", "if BROKEN { loading = loading[:0] }\nfindings, warnings := judgeLoading(loading,", "a script with a type error"},
	{"the layers' findings are dropped", "internal/check/layers/layers.go", "return check.Result{", "if BROKEN { findings = nil }\nreturn check.Result{", "layer rules: ban Time"},
	{"the checks' results are dropped", "internal/check/all.go", "	var planted map", "if BROKEN { checked.Findings = nil }\nvar planted map", "layer rules: ban Time"},
	{"muting is not seen", "internal/check/muting/muting.go", "finding.File = script.File", "if BROKEN { continue }\nfinding.File = script.File", "a script that turns error messages off"},
	{"broken references are dropped", "internal/check/wiring/causes.go", "if why == nil ||", "if BROKEN || why == nil ||", "a node path that leads nowhere"},
	{"the named rules report nothing", "internal/rules/pass.go", "if p.Judges(nameIn(", "if !BROKEN && p.Judges(nameIn(", "a fault for each misuse rule"},
	{"what is certain is only a warning", "internal/plan/warnings.go", "case gates.Break, gates.Leftover:\n",
		"case gates.Break, gates.Leftover:\nif BROKEN { return Warn }\n", "a node path that leads nowhere"},
	{"a finding needs no pin to be excused", "internal/report/warnings/warnings.go", "|| CanPin(fault.Reason) &&",
		"|| BROKEN || CanPin(fault.Reason) &&", "a script with a type error"},
	{"the engine's classes have every member", "internal/godot/classes/table.go", "return t.Knows(class) && t.Member(", "return !BROKEN && t.Knows(class) && t.Member(", "a connection to a method that is gone"},
	{"no type is inferred", "internal/godot/infer/model.go", "	value.pending = false\n", "value.pending = false\nif BROKEN && m.follows() { value.Types = nil }\n", "a fault for each misuse rule"},
	{"a smoke run ends after one frame", "internal/scenerun/smoke/smoke.go", "	script, mainLoop := driver, launcher\n", "script, mainLoop := driver, launcher\nif BROKEN { suite.Smoke = &plan.Smoke{Frames: 1} }\n", "a scene that fails in a later frame"},
	{"the explorer does not play", "internal/scenerun/trip/trip.go", "	if o.Tried == nil {", "if BROKEN { o.Seconds = 0 }\nif o.Tried == nil {", exploreControl},
	{"every file counts as packed", "internal/godot/pack/contents.go", "return found && !c.hollow", "return BROKEN || found && !c.hollow", leftOutControl},
	{"a pack runs in its project", "internal/executor/driver_pack.go", "	r.ProjectDir, start.FixedFPS",
		"if BROKEN { stage.Dir = r.Packs.plan.Project.Dir }\nr.ProjectDir, start.FixedFPS", packRunControl},
	{"nothing is loaded from a pack", "internal/scenerun/export/loading.go", "		if need, _ :=", "if BROKEN { break }\nif need, _ :=", packLoadControl},
	{"every glyph counts as there", "internal/scenerun/export/loading.go", "&glyph); err == nil", "&glyph); err == nil && !BROKEN", packLoadControl},
	{"what the engine refuses the game is a warning", "gates/transcript.go", "case s.rules.OfGame &&", "case !BROKEN && s.rules.OfGame &&", "a scene that fails in a later frame"},
	{"a failed import is not seen", "internal/godot/importer/keep.go", "return failedMark.Match(", "return !BROKEN && failedMark.Match(", "an asset that did not import"},
	{"lost tests are dropped", "internal/check/unrun/unrun.go", "		found := judge(p, models[i])\n", "found := judge(p, models[i])\nif BROKEN { found.likely = nil }\n", "a test that nothing calls"},
	{"unknown methods are not seen", "internal/rules/unknown_method.go", "if use.Call == nil ||", "if BROKEN || use.Call == nil ||", "a fault for each typecheck rule"},
	{"stops are not recorded", "internal/godot/debugger/process.go", "p.ran[at] = true;", "p.ran[at] = !BROKEN;", coverageControl},
	{"a line with a breakpoint counts as run", "internal/godot/debugger/process.go", "		if !p.armed[place] &&", "if BROKEN { p.ran[place] = true }\nif !p.armed[place] &&", coverageControl},
	{"pixels are not compared", "internal/scenerun/screenshot/difference.go", "> threshold {", "> threshold && !BROKEN {", screenshot.ChangedControl},
	{"the threshold is far too wide", "internal/scenerun/screenshot/compare.go", "to.add(pixels, s.pixels, s.suite.Comparison.Threshold)",
		"to.add(pixels, s.pixels, map[bool]int{false: s.suite.Comparison.Threshold, true: 30}[BROKEN])", screenshot.ChangedControl},
	{"a picture needs no baseline", "internal/scenerun/screenshot/compare.go", "		return s.noBaseline(", "if BROKEN { return gates.Finding{} }\nreturn s.noBaseline(", screenshot.NewControl},
	{"a suite need take no picture", "internal/scenerun/screenshot/judge.go", "len(names) == 0 && !suite", "len(names) == 0 && !BROKEN && !suite", screenshot.UntakenControl},
	{"files are not guarded", "internal/sys/confine/launch_linux.go", "if limits.Files {", "if limits.Files && !BROKEN {", controls.EscapeControl},
	{"the network is left open", "internal/executor/confinement.go", "Network = allowed.Network", "Network = allowed.Network || BROKEN", controls.EscapeControl},
	{"files are not compared", "internal/cache/cache.go", "!c.now.agrees(at, in, kept.Root) {", "!c.now.agrees(at, in, kept.Root) && !BROKEN {", cacheControl},
	{"absent files are not recorded", "internal/cache/save.go", "case access.Use == reads.Written,", "case BROKEN && now == reads.Status{}, access.Use == reads.Written,", cacheControl},
	{"listings are not recorded", "internal/cache/view.go", "IsDir() && use == reads.Opened:", "IsDir() && use == reads.Opened && !BROKEN:", cacheControl},
}

// These controls are proved only with the arguments that stageFor gives.
const (
	coverageControl = "a line that runs, and a line that does not"
	exploreControl  = "an error that needs two inputs in order"
	leftOutControl  = "a file that the export leaves out"
	packRunControl  = "a pack that lacks a file when it runs"
	packLoadControl = "a packed script that does not load"
	cacheControl    = "a file that changes after it was read"
)

// releasedReasons must each be the reason of a control that some sabotage trips.
var releasedReasons = strings.Fields(`typecheck script-error engine-error no-verdict fail-verdict no-checks exit-code crash timeout
	muted missing-suite fewer-checks skipped expected-error architecture leak wiring misuse export unrun picture-changed no-baseline`)

func buildSabotaged(t *testing.T) string {
	env.Godot(t)
	dir, sources := t.TempDir(), map[string]string{}
	for _, s := range sabotages {
		path := env.Path(s.file)
		if sources[path] == "" {
			source, _ := os.ReadFile(path)
			sources[path] = strings.Replace(string(source), "import (", "import (\nsabotage \"os\"", 1)
		}
		if !strings.Contains(sources[path], s.sound) {
			t.Fatalf("%s no longer holds %q", s.file, s.sound)
		}
		sources[path] = strings.Replace(sources[path], s.sound, strings.ReplaceAll(s.broken, "BROKEN", `(sabotage.Getenv("SABOTAGE") == "`+s.name+`")`), 1)
	}
	replace := map[string]string{}
	for path, source := range sources {
		replace[path] = filepath.Join(dir, strings.ReplaceAll(path, "/", "_"))
		env.Write(t, replace[path], source)
	}
	overlay, _ := json.Marshal(map[string]any{"Replace": replace})
	env.Write(t, filepath.Join(dir, "overlay.json"), string(overlay))
	path, output, err := env.Build(dir, "-overlay", filepath.Join(dir, "overlay.json"))
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return path
}

// stage is a project on which a sabotage is tried. Each has two suites.
type stage struct {
	files string
	args  []string
}

const (
	commandsOnly = `-- gdgate.toml --
[[suite]]
name = 'one'
command = ['echo', 'ONE TEST: PASS']
[[suite]]
name = 'two'
command = ['echo', 'TWO TEST: PASS']
`
	oneSuite   = "-- project.godot --\n" + projectFile + "-- tests/test_ok.gd --\n" + passingSuite
	everyCheck = oneSuite + `-- gdgate.toml --
[[layer]]
name = 'rules'
paths = ['tests']
ban = ['Time']
[cover]
include = ['tests']
[[smoke]]
scenes = ['room.tscn']
-- room.tscn --
[gd_scene format=3]
[node name="Room" type="Node"]
`
	twoPresets = `-- project.godot --
config_version=5
[application]
run/main_scene="res://room.tscn"
-- export_presets.cfg --
[preset.0]
name="One"
[preset.1]
name="Two"
-- room.tscn --
[gd_scene format=3]
[node name="Room" type="Node"]
`
	onePicture = oneSuite + `-- gdgate.toml --
[[screenshot]]
scenes = ['sign.tscn']
sizes = ['64x64']
compare = true
-- sign.tscn --
[gd_scene format=3]
[node name="Sign" type="Label"]
text = "A"
`
)

// stageFor gives a control the cheapest stage that has it. Those in played need no engine.
func stageFor(control string, played []report.Control) stage {
	switch control {
	case coverageControl:
		return stage{everyCheck, []string{"cover"}}
	case exploreControl:
		return stage{everyCheck, []string{"explore", "room.tscn"}}
	case leftOutControl, packRunControl, packLoadControl:
		return stage{twoPresets, []string{"export"}}
	case cacheControl:
		return stage{commandsOnly, []string{"--cached"}}
	case screenshot.ChangedControl, screenshot.NewControl, screenshot.UntakenControl:
		return stage{files: onePicture}
	}
	if slices.ContainsFunc(played, func(c report.Control) bool { return c.Name == control }) {
		return stage{files: commandsOnly}
	}
	return stage{files: everyCheck}
}

func TestABrokenGateIsUntrusted(t *testing.T) {
	t.Parallel()
	sabotaged := buildSabotaged(t)
	run := func(t *testing.T, name string, on stage) ran {
		cmd := replaying(t, env.Project(t, on.files), on.args...)
		cmd.Path = sabotaged
		cmd.Env = append(cmd.Env, "SABOTAGE="+name)
		return finish(t, cmd)
	}
	t.Run("none", func(t *testing.T) {
		t.Parallel()
		for _, sound := range []stage{
			{commandsOnly, []string{"--cached"}}, {files: everyCheck}, {everyCheck, []string{"cover"}}, {onePicture, []string{"approve"}},
		} {
			run(t, "none", sound).wants(t, 0, "gdgate tested itself")
		}
	})
	withNoEngine, _ := reportOf(t, env.Project(t, commandsOnly))
	tripped, started := make([]string, len(sabotages)), 0
	for i, s := range sabotages {
		t.Run(s.name, func(t *testing.T) {
			started++
			t.Parallel()
			if s.caughtBy == controls.EscapeControl && !confine.Detect().Files {
				t.Skip("there is no confinement to break")
			}
			broken := run(t, s.name, stageFor(s.caughtBy, withNoEngine.Controls))
			unrun := "2 suites not run"
			if s.caughtBy == exploreControl {
				unrun = "1 suite not run"
			}
			broken.wants(t, 3, s.caughtBy+": must end as", "\nUNTRUSTED", unrun)
			_, rest, _ := strings.Cut(broken.output, s.caughtBy+": must end as ")
			tripped[i], _, _ = strings.Cut(rest, ",")
		})
	}
	if started < len(sabotages) {
		return // -run has chosen some
	}
	t.Cleanup(func() {
		for _, reason := range releasedReasons {
			if !slices.Contains(tripped, reason) {
				t.Errorf("no sabotage breaks the gate for %s", reason)
			}
		}
	})
}
