package report

import (
	"fmt"
	"testing"

	"gdgate/gates"
)

func TestAnUnknownNameIsOneFinding(t *testing.T) {
	unknown := func(name string) string {
		return `Parse Error: Identifier "` + name + `" not declared in the current scope.`
	}
	const uninferred = `Parse Error: Cannot infer the type of "x" variable because the value doesn't have a set type.`
	got := ""
	for _, finding := range FoldUnknownNames([]Finding{
		{File: "a", Line: 1, Message: unknown("Scoer"), Source: "var s := Scoer.new()"},
		{File: "a", Line: 2, Message: uninferred, Source: "var t := s.total()"},
		{File: "a", Line: 3, Message: uninferred, Source: "var u := t + 1"},
		{File: "a", Line: 4, Message: uninferred, Source: "var v := other.size()"},
		{File: "a", Line: 5, Message: unknown("speed")},
		{File: "a", Line: 6, Message: unknown("speed")},
		{File: "b", Line: 1, Message: `Parse Error: Could not find type "Scoer" in the current scope.`},
		{File: "b", Line: 2, Message: unknown("speed")},
	}) {
		got += fmt.Sprint(finding.Place(), finding.Also, " ")
	}
	if want := "a:1[a:2 a:3 b:1] a:4[] a:5[a:6] b:2[] "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEchoesGoOnlyWhenTheirCauseStays(t *testing.T) {
	echoes := []Finding{{Reason: gates.EngineError, Message: `Failed to load script "res://t.gd"`}, {Reason: gates.NoVerdict}, {Reason: gates.ExitCode}}
	if kept := WithoutEchoes(echoes); len(kept) != len(echoes) {
		t.Errorf("with no cause: %v", kept)
	}
	cause := Finding{Reason: gates.ScriptError, Message: "Compile Error: Identifier not found: Game"}
	if kept := WithoutEchoes(append(echoes, cause)); len(kept) != 1 || kept[0].Message != cause.Message {
		t.Errorf("with a cause: %v", kept)
	}
}
