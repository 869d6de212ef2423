package infer_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gdgate/internal/godot/classes"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
	"gdgate/internal/test/engines"
	"gdgate/internal/test/env"
)

func load(t testing.TB, archive string) *project.Project {
	game, err := project.Load(env.Project(t, "-- project.godot --\nconfig_version=5\n"+archive))
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// describe puts a plus after a class whose heirs are meant too.
func describe(model *infer.Model, value infer.Value) string {
	var names []string
	for _, t := range value.Types {
		name := t.String()
		if model.Classes.Descends(t.Name, "Object") && !t.Exact {
			name += "+"
		}
		names = append(names, name)
	}
	slices.Sort(names)
	if len(names) == 0 {
		return "unknown"
	}
	return strings.Join(slices.Compact(names), " ")
}

// shown gives the type of the argument of each call of see(), by its line.
func shown(model *infer.Model, script *project.Script, backwards bool) map[int]string {
	types := map[int]string{}
	uses := slices.Clone(model.Uses(script))
	if backwards {
		slices.Reverse(uses)
	}
	for _, use := range uses {
		if use.Name == "see" && use.Call != nil {
			types[script.Tree().Line(use.At)] = describe(model, model.Of(script, use.Arg(0)))
		}
	}
	return types
}

var mark = regexp.MustCompile(`#= (.*)`)

// TestMarkedTypes wants each see(x) in testdata to have the types after its "#=", in whatever order they are asked for.
func TestMarkedTypes(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		archive, _ := os.ReadFile(path)
		game := load(t, string(archive))
		for _, backwards := range []bool{false, true} {
			model := infer.New(game, engines.Classes(t, 4))
			for _, script := range game.AllScripts() {
				if script.Tree().Err != nil {
					t.Fatal(script.Path, script.Tree().Err)
				}
				got := shown(model, script, backwards)
				for index, line := range strings.Split(script.Source, "\n") {
					if want := mark.FindStringSubmatch(line); want != nil && got[index+1] != want[1] {
						t.Errorf("%s: %s: %s is %s", path, script.Path, strings.TrimSpace(line), got[index+1])
					}
				}
			}
		}
	}
}

func repeated(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func TestLongChainsEndAndLimitsGiveUnknown(t *testing.T) {
	for name, c := range map[string]struct{ source, want string }{
		"a chain of calls": {repeated(20000, "func f%d(): return f%d()\n") + "func f20000(): return 1\nfunc g(): see(f0())\n", "int"},
		"a cycle of calls": {repeated(20000, "func f%d(): return f%d()\n") + "func f20000(): return f0()\nfunc g(): see(f0())\n", "unknown"},
		"many assignments": {"func g(a):\n\tvar x = 0\n\tif a: pass\n" + repeated(4000, "\telif a is Node: x = %d + %d\n") + "\tsee(x)\n", "unknown"},
		"a huge table":     {"const T = [" + repeated(50000, "%d, %d, ") + "]\nfunc g(): see(T[0])\n", "unknown"},
		"a deep sum":       {"func g(): see(" + repeated(infer.MaxDepth, "%d + %d + ") + "1)\n", "unknown"},
		"many types":       {"func g():\n\tvar x\n" + repeated(infer.MaxTypes, "\tx = C%d.new() # %d\n") + "\tx = 1\n\tsee(x)\n" + repeated(infer.MaxTypes, "class C%d: pass # %d\n"), "unknown"},
	} {
		game := load(t, "-- a.gd --\n"+c.source)
		got := slices.Collect(maps.Values(shown(infer.New(game, engines.Classes(t, 4)), game.Scripts["a.gd"], false)))
		if !slices.Equal(got, []string{c.want}) {
			t.Errorf("%s gives %q", name, got)
		}
	}
}

func FuzzEveryExpression(f *testing.F) {
	f.Add("extends Node\nvar a = b\nvar b = a.get_parent()\nsignal s\nfunc f(x = [a]):\n\ts.connect(f.bind(x))\n\tfor y in x: f(y.z)\n")
	f.Add("class A extends B: pass\nclass B extends A:\n\tconst C = D\n\tconst D := {a = C}\nenum {E}\nvar v := v\nvar w: A.C = await super.w()\n")
	f.Fuzz(func(_ *testing.T, source string) {
		game := (&project.Project{}).With(map[string]string{"a.gd": source})
		model, script := infer.New(game, &classes.Table{}), game.Scripts["a.gd"]
		gdscript.Inspect(script.Tree().Class, func(n gdscript.Node) bool {
			model.Lookup(model.Of(script, n), "a", infer.Read)
			return true
		})
	})
}
