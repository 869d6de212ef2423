package gdscript

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// checkTree demands that each node lies within its parent.
func checkTree(t *testing.T, file *File) {
	t.Helper()
	Walk(file.Class, func(n Node, above []Node) bool {
		span, outer := n.Range(), file.Class.Span
		if _, isAnnotation := n.(*Annotation); len(above) > 0 && !isAnnotation && file.Err == nil {
			outer = above[len(above)-1].Range()
		}
		if span.Start > span.End || span.Start < outer.Start || span.End > outer.End {
			t.Fatalf("%T at %v is outside %v in %.200q", n, span, outer, file.Source)
		}
		if name, ok := n.(*Ident); ok && span.Start < span.End && file.Text(name) != name.Name {
			t.Fatalf("%s is placed at %q", name.Name, file.Text(name))
		}
		return true
	})
}

func mustParse(t *testing.T, source string) *File {
	t.Helper()
	file := Parse(source)
	if file.Err != nil {
		t.Fatalf("%v in %.200q", file.Err, source)
	}
	checkTree(t, file)
	return file
}

// shape writes each node that has others under it in braces.
func shape(file *File, n Node) string {
	var parts []string
	at := n.Range().Start
	eachChild(n, func(child Node) {
		parts, at = append(parts, file.Source[at:child.Range().Start], shape(file, child)), child.Range().End
	})
	if parts == nil {
		return file.Text(n)
	}
	return "{" + strings.Join(strings.Fields(strings.Join(parts, "")+file.Source[at:n.Range().End]), " ") + "}"
}

func TestSamplesParseHoweverTheyAreSaved(t *testing.T) {
	for _, s := range syntaxSamples(t) {
		count := func(source string) (nodes int) {
			Inspect(mustParse(t, source).Class, func(Node) bool { nodes++; return true })
			return nodes
		}
		for _, saved := range []string{
			byteOrderMark + s.source, strings.ReplaceAll(s.source, "\n", "\r\n"), strings.ReplaceAll(s.source, "\t", "  "), strings.TrimSpace(s.source),
		} {
			if got, want := count(saved), count(s.source); got != want {
				t.Errorf("%s has %d nodes, but %d as %.40q", s.name, want, got, saved)
			}
		}
	}
}

func TestShapes(t *testing.T) {
	for source, want := range map[string]string{
		"a = b + c * -d ** e":                     "{a = {b + {c * {-{d ** e}}}}}",
		"a - b - c":                               "{{a - b} - c}",
		"not a in b and c":                        "{{not {a in b}} and c}",
		"a if b else c if d else e":               "{a if b else {c if d else e}}",
		"await a.b(c)[d] is E":                    "{{await {{{a.b}(c)}[d]}} is E}",
		"a + b as Array[C]":                       "{{a + b} as {Array[C]}}",
		"a %b % %C/D.e":                           "{{a %b} % {%C/D.e}}",
		"0xFE-1e-3":                               "{0xFE-1e-3}",
		"a\n\t-b\n\t[c]":                          "a {-b} {[c]}",
		"a(func(): b; c, d)":                      "{a({func(): {b; c}}, d)}",
		"a(func():\n\t\tb\n\t\t-c\n\t).d\n\te":    "{{a({func(): {b {-c}}} )}.d} e",
		"if a:\n\t\tif b: c\n\telse: d":           "{{if a: {{{if b: {c}}}}} {else: {d}}}",
		"var a = func():\n\t\tb\n\tif c:\n\t\td":  "{var a = {func(): {b}}} {{if c: {d}}}",
		"match a:\n\t\tb, [c] when d: e\n\tf":     "{match a: {b, {[c]} when d: {e}}} f",
		"a = 1 \\\n\t# b\n\t+ 2\n\tc \\\n\n\t-d ": "{a = {1 \\ # b + 2}} c {-d}",
	} {
		file := mustParse(t, "func f():\n\t"+source)
		var got []string
		for _, statement := range file.Class.Members[0].Value.(*Func).Body.Stmts {
			got = append(got, shape(file, statement))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestStringsResolveEscapes(t *testing.T) {
	var got []string
	file := mustParse(t, `var a = ["T\u0069me", '\U00004fS', r"a\n", &"a\tb\"\\", """a"b""", "", "a\`+"\nb\"] # \"no\"")
	for _, element := range file.Class.Members[0].Value.(*Array).Elements {
		got = append(got, element.(*String).Value)
	}
	if want := []string{"Time", "OS", `a\n`, "a\tb\"\\", `a"b`, "", "ab"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestABrokenScriptKeepsItsOtherDeclarations(t *testing.T) {
	for broken, want := range map[string]string{
		"func a():\n\tprint(1,":           "line 5: expected",
		"func a(:\n\tpass":                `line 2: expected a name, found ":"`,
		"func a():\n\tvar b =":            "line 3: expected a value before the end of the line",
		"func a():\n\tb c":                `line 3: expected the end of the statement, found "c"`,
		"func a():\n\tb\n\t\tc":           "line 4: expected no further indentation",
		"<<<<<<< HEAD\nvar a\n=======":    "line 2: expected a declaration",
		"class B:\n\t)\n\tvar c\nvar a":   "line 3: expected a declaration",
		"var a = [\nfunc x(): pass\n$$\n": "line 4: expected",
	} {
		file := Parse("extends SceneTree\n" + broken + "\nfunc test_b(): pass\nfunc test_c(): pass\n")
		if file.Err == nil || !strings.HasPrefix(file.Err.Error(), want) {
			t.Errorf("%q gives %v, want %s", broken, file.Err, want)
		}
		if class := file.Class; NameOf(class.Extends) != "SceneTree" || class.Member("a") == nil || class.Member("test_b") == nil || class.Member("test_c") == nil {
			t.Errorf("%q loses declarations", broken)
		}
	}
	for _, source := range []string{"oops extends SceneTree", ")\nextends SceneTree", "class_name extends SceneTree", "@tool\n\textends SceneTree", "extends SceneTree\nvar a = \"b"} {
		if file := Parse(source); file.Err == nil || NameOf(file.Class.Extends) != "SceneTree" {
			t.Errorf("%q gives %v and loses its base", source, file.Err)
		}
	}
}

func TestDepthIsLimited(t *testing.T) {
	for name, build := range map[string]func(n int) string{
		"brackets":  func(n int) string { return "var a = " + strings.Repeat("[", n) + strings.Repeat("]", n) },
		"operators": func(n int) string { return "var a = 1" + strings.Repeat("+1", n) },
		"signs":     func(n int) string { return "var a = " + strings.Repeat("-", n) + "1" },
		"calls":     func(n int) string { return "var a = b" + strings.Repeat(".c()", n/2) },
		"choices":   func(n int) string { return "var a = 1" + strings.Repeat(" if b else 1", n) },
		"lambdas":   func(n int) string { return "var a = " + strings.Repeat("func(): ", n/2) + "1" },
		"blocks":    func(n int) string { return "func a(): " + strings.Repeat("if b: ", n) + "c" },
		"classes":   func(n int) string { return strings.Repeat("class A: ", n) + "pass" },
		"types":     func(n int) string { return "var a: " + strings.Repeat("A[", n) + "B" + strings.Repeat("]", n) },
		"bases":     func(n int) string { return "extends A" + strings.Repeat(".B", n) },
		"patterns": func(n int) string {
			return "func a(): match b: " + strings.Repeat("[", n) + strings.Repeat("]", n) + ": c"
		},
		"chains in chains": func(n int) string {
			return "var a = " + strings.Repeat("(", 10) + "1" + strings.Repeat(strings.Repeat("+1", n/10-5)+")", 10)
		},
	} {
		mustParse(t, build(MaxDepth-10))
		for _, n := range []int{MaxDepth + 100, 100 * MaxDepth} {
			if err := Parse(build(n)).Err; err == nil || !strings.Contains(err.Message, "10000 levels") {
				t.Errorf("%d %s give %v", n, name, err)
			}
		}
	}
	mustParse(t, "func a():\n\tif b: c\n"+strings.Repeat("\telif b: c\n", 2*MaxDepth))
	if table := mustParse(t, "var a = ["+strings.Repeat("1, ", 2*MaxDepth)+"]"); len(table.Class.Members[0].Value.(*Array).Elements) != 2*MaxDepth {
		t.Error("a long list loses elements")
	}
}

func FuzzParse(f *testing.F) {
	for _, s := range syntaxSamples(f) {
		f.Add(s.source)
	}
	f.Add("const A = '%s/%d' % [B.path_join('c'), 1 / 0]\nconst B = str(A, -1.5)\nclass C extends C.D: var e = self.e")
	f.Fuzz(func(t *testing.T, source string) {
		file := Parse(source)
		checkTree(t, file)
		if file.Err != nil && (file.Err.Line < 1 || file.Err.Line > 1+strings.Count(source, "\n")) {
			t.Fatalf("%v is outside the script", file.Err)
		}
		file.EachUse(func(use Use) {
			if text, whole := file.StringValue(file.Origin(use.Node)); whole && file.Value(file.Origin(use.Node)) != text {
				t.Fatalf("%s has two values", use.Name)
			}
		})
	})
}

// BenchmarkParse shows that time and memory grow in step with size: MB/s and the bytes kept for each byte stay level.
func BenchmarkParse(b *testing.B) {
	for _, kind := range []struct{ name, head, part, tail string }{
		{"functions", "", "func f%d(a: int, b := 2) -> int:\n\tvar c := a * 3 + b\n\tif c > 10:\n\t\treturn max(c, a)\n\treturn c\n", ""},
		{"table", "const T = [\n", "\t{\"id\": %d, \"at\": Vector2(1, 2), \"tags\": [1, 2, 3]},\n", "]\n"},
		{"errors", "", "func f%d(): g(\n", ""},
	} {
		for _, megabytes := range []int{1, 10} {
			source := []byte(kind.head)
			for i := 0; len(source) < megabytes<<20; i++ {
				source = fmt.Appendf(source, kind.part, i)
			}
			text := string(source) + kind.tail
			b.Run(fmt.Sprintf("%s/%dMB", kind.name, megabytes), func(b *testing.B) {
				before := liveHeap()
				b.SetBytes(int64(len(text)))
				var file *File
				for b.Loop() {
					file = Parse(text)
				}
				b.ReportMetric((liveHeap()-before)/float64(len(text)), "kept/byte")
				runtime.KeepAlive(file)
			})
		}
	}
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
