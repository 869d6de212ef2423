package mutate

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

func mutantsOf(source string) (mutants []mutant) {
	for _, f := range faultsOf(gdscript.Parse(source)) {
		if !f.exempt {
			mutants = append(mutants, mutant{fault: f, script: &project.Script{Source: source}})
		}
	}
	return mutants
}

func TestFaults(t *testing.T) {
	for line, want := range map[string][]string{
		"return a < b":                                {"return a <= b"},
		"return a == b or c":                          {"return a != b or c", "return a == b and c"},
		"return -a * b":                               {"return a * b", "return -a / b"},
		"return a[i] - f(b) % c":                      {"return a[i] + f(b) % c", "return a[i] - f(b) * c"},
		"return [0, 1, 0x0f, 1_000, true]":            {"return [1, 1, 0x0f, 1_000, true]", "return [0, 0, 0x0f, 1_000, true]", "return [0, 1, 16, 1_000, true]", "return [0, 1, 0x0f, 1001, true]", "return [0, 1, 0x0f, 1_000, false]"},
		"return f(.1, 1.0, 2e3)":                      {"return f(1.1, 1.0, 2e3)", "return f(.1, 0.0, 2e3)", "return f(.1, 1.0, 2001.0)"},
		"if a: return":                                {"if not (a): return", "if a: pass"},
		"if not a:":                                   {"if a:"},
		"while a != b:":                               {"while a == b:"},
		"return a if f(b) else c":                     {"return a if not (f(b)) else c"},
		"a += b; $Hud/Bar.hide()":                     {"pass; $Hud/Bar.hide()", "a -= b; $Hud/Bar.hide()", "a += b; pass"},
		"await f(a,\n\t\tb)":                          {"pass"},
		"for a: int in b: continue":                   {"for a: int in b: pass"},
		"var a: Array[int] = f({b: c.d})":             nil,
		"match a:\n\t\tKind.ONE, Kind.TWO: pass":      nil,
		"a.map(func(b):\n\t\tc(b)\n\t\treturn b\n\t)": {"pass", "a.map(func(b):\n\t\tpass\n\t\treturn b\n\t)"},
		"return [func(): a = b, c]":                   {"return [func(): pass, c]"},
		"return a not in b or a is not B":             {"return a in b or a is not B", "return a not in b and a is not B", "return a not in b or a is B"},
		"pass\nvar a: get = read_it\nfunc g(a: int) -> void: pass": nil,
		`return "1 + %d" % a # 1 < 2`:                              nil,
		`return a + "b" + str(c)`:                                  nil,
		`a += "b" if not c else "d"`:                               {"pass", `a += "b" if c else "d"`},
		"assert(a > 0)":                                            nil,
		"print(a + 1)":                                             nil,
		"@export_range(0, 9) var a":                                nil,
		"a = 1 # gdgate: no-mutate":                                nil,
		`a = "# gdgate: no-mutate"`:                                {"pass"},
	} {
		if err := gdscript.Parse("func f():\n\t" + line).Err; err != nil {
			t.Errorf("%s: %v", line, err)
		}
		var got []string
		for _, m := range mutantsOf("func f():\r\n\t" + line + "\r\n") {
			got = append(got, strings.TrimSuffix(strings.TrimPrefix(m.source(), "func f():\r\n\t"), "\r\n"))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s\n got %q\nwant %q", line, got, want)
		}
	}
}

func TestAnySourceGivesMutantsThatDiffer(t *testing.T) {
	pieces := strings.Fields(`a if else while not - + ( ) [ ] : ; = 1 0.5 "x" # func var return print @export , é`)
	rapid.Check(t, func(t *rapid.T) {
		source := "func f(): " + strings.Join(rapid.SliceOf(rapid.SampledFrom(append(pieces, "\n"))).Draw(t, "pieces"), " ")
		for _, m := range mutantsOf(source) {
			if before, _ := m.diff(); m.source() == source || before == "" {
				t.Fatalf("%+v changes nothing", m.fault)
			}
		}
	})
}
