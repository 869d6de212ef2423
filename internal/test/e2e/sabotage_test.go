package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gdgate/internal/test/env"
)

// sabotages break one gate each in gdgate's own source. One build holds them all: the variable
// SABOTAGE picks which takes effect, and broken(name) asks for it.
var sabotages = []struct{ name, file, sound, broken, caughtBy string }{
	{"script errors are misspelt", "internal/sys/text/errors.go", "strings.Index(text, scriptErrorMarker); at >= 0",
		`strings.Index(text, scriptErrorMarker); at >= 0 && !BROKEN`, "a runtime error, then PASS"},
	{"FAIL is not seen", "gates/transcript.go", "case failing:\n", "case failing:\nif BROKEN { return }\n", "TWO + TWO = FOUR"},
	{"no verdict is demanded", "gates/outcome.go", `case o.verdict == "":`, "case BROKEN:\ncase o.verdict == \"\":", "checks without a verdict"},
	{"a missing suite passes", "gates/outcome.go", "t.judgeEnding(&o, end, closer)", "if BROKEN && end.code == 1 { o.verdict = \"x\" }\nt.judgeEnding(&o, end, closer)", "a suite that does not exist"},
	{"the exit code is ignored", "gates/outcome.go", "if end.code != 0 {", "if end.code != 0 && !BROKEN {", "PASS, then a non-zero exit"},
	{"everything is rejected", "gates/transcript.go", "case passing:\n", "case passing:\nif BROKEN { return }\n", "SEND + MORE = MONEY"},
	{"stderr is not read", "internal/executor/rig.go", "stdout, stderr := transcript.Streams()\n", "stdout, stderr := transcript.Streams()\nif BROKEN { stderr = io.Discard }\n", "a runtime error, then PASS"},
	{"type errors are dropped", "internal/check/typecheck/loading.go", "case output.MeansLeak(report.Message):", "case BROKEN, output.MeansLeak(report.Message):", "a script with a type error"},
	{"what the boots printed is dropped", "internal/check/typecheck/typecheck.go", "findings, warnings := judgeLoading(loading,", "if BROKEN { loading = loading[:0] }\nfindings, warnings := judgeLoading(loading,", "a script with a type error"},
	{"the layers' findings are dropped", "internal/check/layers/layers.go", "return check.Result{", "if BROKEN { findings = nil }\nreturn check.Result{", "layer rules: ban Time"},
	{"the checks' results are dropped", "internal/check/all.go", "	var planted map", "if BROKEN { checked.Findings = nil }\nvar planted map", "layer rules: ban Time"},
	{"muting is not seen", "internal/check/muting/muting.go", "finding.File = script.File", "if BROKEN { continue }\nfinding.File = script.File", "a script that turns error messages off"},
	{"unknown methods are not seen", "internal/check/typecheck/calls.go", "return s.classes[owner] &&", "return !BROKEN && s.classes[owner] &&", "a call to a method that is gone"},
}

func buildSabotaged(t *testing.T) string {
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

func TestABrokenGateIsUntrusted(t *testing.T) {
	t.Parallel()
	sabotaged, dir := buildSabotaged(t), passingProject(t, "-- gdgate.toml --\n[[layer]]\nname = 'rules'\npaths = ['tests']\nban = ['Time']\n")
	run := func(name string) ran {
		cmd := command(t, patience, dir)
		cmd.Path, cmd.Env = sabotaged, append(cmd.Env, "SABOTAGE="+name)
		return finish(t, cmd)
	}
	run("none").wants(t, 0, "10 of 10 as planted")
	for _, s := range sabotages {
		t.Log(s.name)
		run(s.name).wants(t, 3, s.caughtBy+": must end as", "\nUNTRUSTED", "1 suite not run")
	}
}
