package cli

import (
	"bytes"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"gdgate/gates"
	"gdgate/internal/command/shard"
	"gdgate/internal/report"
	"gdgate/internal/report/ci"
	"gdgate/internal/report/terminal"
)

// runWithABrokenReference is otherwise green.
func runWithABrokenReference(red bool) *report.Run {
	game, _ := filepath.Abs("/game")
	found := report.PathMapper{Base: game, ShownDir: game}.Findings([]gates.Finding{{
		Reason: gates.Wiring, Message: "no node Fuel", File: "res://my hud.gd", Line: 9,
		Also: []gates.Place{{File: "res://map.gd", Line: 4}, {File: "res://map.gd", Line: 4}}, Hint: "It was renamed.\nDid you mean Gas?",
	}})
	run := &report.Run{
		Controls: []report.Control{{AsPlanted: true}}, Suites: []report.Suite{{Name: "a", Result: report.Pass}},
		Typecheck: report.Typecheck{
			Result: report.Pass, Scripts: 2, Warnings: found, Excused: []report.Excuse{{By: report.ByPin, Kind: "wiring", File: "b.gd"}},
		},
	}
	if red {
		run.Typecheck.Result, run.Typecheck.Findings, run.Typecheck.Warnings = report.Fail, found, nil
	}
	return run
}

func TestEveryOutputShowsABrokenReferenceWhole(t *testing.T) {
	for red, headings := range map[bool][]string{
		true:  {"\ntypecheck  2 scripts", "\nFAIL  wiring\n      my hud.gd:9: wiring: no node Fuel\n", "RED  1 broken reference in 0.0s; 1 finding excused", "::error title=wiring"},
		false: {"warning: my hud.gd:9: wiring: no node Fuel\n", "GREEN  1 suite passed in 0.0s; 1 warning; 1 finding excused", "::warning title=wiring"},
	} {
		run := runWithABrokenReference(red)
		var shown, annotated bytes.Buffer
		printer := terminal.Printer{Screen: terminal.NewScreen(&shown, "never")}
		printer.Checked(run)
		printer.Result(run)
		_ = ci.OnGitHub(&annotated, func(name string) string { return map[string]string{"GITHUB_ACTIONS": "true"}[name] }).Report(run)
		outputs := map[string]string{"the terminal": shown.String(), "annotations": annotated.String()}
		for _, file := range (reportFlags{JSON: "-", JUnit: "-", HTML: "-", SARIF: "-"}).files() {
			data, err := file.render(run)
			if outputs[file.flag] = string(data); err != nil {
				t.Fatal(err)
			}
		}
		for name, output := range outputs {
			for _, want := range []string{"no node Fuel", "hud.gd", "map.gd", "Did you mean Gas?"} {
				if !strings.Contains(output, want) {
					t.Errorf("red %t: %s lacks %q", red, name, want)
				}
			}
		}
		for _, want := range append(headings, `"uri": "my%20hud.gd"`) {
			if all := shown.String() + annotated.String() + outputs["--sarif"]; !strings.Contains(all, want) {
				t.Errorf("no %q in\n%s", want, all)
			}
		}
	}
}

func TestAMergeKeepsEachBrokenReferenceOnce(t *testing.T) {
	var parts []shard.Part
	for i, name := range []string{"a", "b"} {
		run := runWithABrokenReference(true)
		run.Suites[0].Name = name
		run.Shard = &report.Shard{Index: i + 1, Count: 2, Planned: []string{"a", "b"}, Plan: "p", Engine: "e", Sources: report.Sources{Digests: map[string]string{"a": "1"}}}
		data, _ := run.JSON()
		part, err := shard.ParsePart(name, data)
		if err != nil {
			t.Fatal(err)
		}
		parts = append(parts, part)
	}
	if merged := shard.Merge(parts, nil); len(merged.Gaps) > 0 || !reflect.DeepEqual(merged.Typecheck, runWithABrokenReference(true).Typecheck) {
		t.Errorf("%+v", merged)
	}
}
