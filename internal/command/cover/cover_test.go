package cover

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"gdgate/internal/godot/project"
	"gdgate/internal/report"
	"gdgate/internal/test/env"
	"gdgate/suites"
)

func linesOf(source string, changed ...int) []int {
	c := count(project.NewScript("a.gd", source, 0), "res://a.gd", func(first, last int) bool {
		return len(changed) == 0 || slices.ContainsFunc(changed, func(line int) bool { return first <= line && line <= last })
	})
	return slices.Sorted(maps.Keys(c.lines))
}

const sample = `var a = 1
@rpc
func f():
	if a:
		g([
			1])
	else:
		pass
	match a:
		1:
			pass
class Inner:
	var b = 2
`

func TestACommentLeavesOutWhatStartsOnItsLine(t *testing.T) {
	for line, want := range map[int][]int{
		1: {4, 5, 8, 9, 10, 11, 13}, 2: {1, 13}, 3: {1, 13}, 4: {1, 8, 9, 10, 11, 13}, 5: {1, 4, 8, 9, 10, 11, 13},
		7: {1, 4, 5, 9, 10, 11, 13}, 9: {1, 4, 5, 8, 13}, 10: {1, 4, 5, 8, 9, 13}, 12: {1, 4, 5, 8, 9, 10, 11},
	} {
		lines := strings.Split(sample, "\n")
		lines[line-1] += " # gdgate: no-cover"
		for _, end := range []string{"\n", "\r\n"} {
			if got := linesOf(strings.Join(lines, end)); !slices.Equal(got, want) {
				t.Errorf("on line %d: %v, want %v", line, got, want)
			}
		}
	}
	if got := linesOf("\uFEFF# gdgate: no-cover\nfunc f():\n\tpass\nvar text = '# gdgate: no-cover'\n"); !slices.Equal(got, []int{4}) {
		t.Errorf("a comment that stands alone leaves %v", got)
	}
}

func TestAStatementHasChangedIfAnyOfItsLinesHas(t *testing.T) {
	if got := linesOf(sample, 3, 6, 7); !slices.Equal(got, []int{5}) {
		t.Errorf("got %v", got)
	}
}

const game = `-- project.godot --
config_version=5
-- a.gd --
var a = 1
-- tools/b.gd --
var b = 1
-- addons/c/c.gd --
var c = 1
-- tests/test_a.gd --
extends SceneTree
var d = 1
-- gdgate.toml --
[cover]
`

func TestWhichScriptsCount(t *testing.T) {
	for settings, want := range map[string]string{
		"":                                "[a.gd tools/b.gd]",
		"exclude = ['tools']":             "[a.gd]",
		"include = ['addons/c', 'tests']": "[addons/c/c.gd tests/test_a.gd]",
		"include = ['gone']":              "matches no file",
		"exclude = ['**']":                "no line to cover",
		"min = 0.8":                       "must be a percentage",
		"min = '80'":                      "must be a percentage",
		"min = 80.5\n-- e.gd --\nfunc (":  "e.gd:1 does not parse",
	} {
		run := &report.Run{Controls: []report.Control{{AsPlanted: true}}, Typecheck: report.Typecheck{Result: report.Pass}, Suites: []report.Suite{{Result: report.Pass}}}
		p, err := suites.Load(env.Project(t, game+settings+"\n"))
		var measure *Measure
		if err == nil {
			measure, err = Prepare(t.Context(), p, Options{})
		}
		if err == nil {
			run.Base = p.Root
			err = measure.Enter(t.Context(), run)
		}
		got := fmt.Sprint(err)
		if err == nil {
			var names []string
			for _, file := range run.Coverage.Files {
				names = append(names, file.File)
			}
			got = fmt.Sprint(names)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", settings, got, want)
		}
	}
}
