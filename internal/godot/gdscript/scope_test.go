package gdscript

import (
	"fmt"
	"strings"
	"testing"
)

// Each line that uses x ends with the line of the declaration that it means, or 0 for none.
const scopes = `const x = 1
func a(): return x # 1
func b(x): return x # 3
func c():
	var x = x # 1
	print(x) # 5
	x() # 0
	for x in x: # 5
		print(x) # 8
	match x: # 5
		[var x] when x: print(x) # 11
		_: print(x) # 5
	a(func(x): return x) # 13
	a(func(): return x) # 5
func d():
	if a():
		var x
	return x # 1
var p:
	set(x): p = x # 20
class Inner:
	func a(): return x # 1
class Base:
	var x
	class Nested:
		var y = x # 1
class Derived extends Base:
	var y = x # 24
class Loose:
	enum {x}
	var y = x # 30
enum Named {x, y = x} # 32
var z = x # 1
`

func TestNamesResolve(t *testing.T) {
	file, lines := mustParse(t, scopes), strings.Split(scopes, "\n")
	uses, captures := 0, 0
	Walk(file.Class, func(n Node, above []Node) bool {
		name, ok := n.(*Ident)
		if !ok || name.Name != "x" {
			return true
		}
		uses++
		declared := 0
		if name.Decl != nil {
			declared = file.Line(name.Decl.NameAt)
		}
		if line := lines[file.LineOf(name)-1]; !strings.HasSuffix(line, fmt.Sprint("# ", declared)) {
			t.Errorf("%s: x is that of line %d", line, declared)
		}
		if lambda, ok := above[max(0, len(above)-3)].(*Func); ok && lambda.Captures(name) {
			captures++
		}
		return true
	})
	if uses != 21 || captures != 1 {
		t.Errorf("%d uses and %d captures", uses, captures)
	}
}

func TestValues(t *testing.T) {
	const constants = "const DIR = 'res://a'\nconst LOOP = LOOP + 'x'\nvar v = 'v'\nenum E {N = 4}\nclass I:\n\tconst C = DIR + '/c'\n"
	for source, want := range map[string]any{
		`(1 + 0x10) * -2 / E.N`:           int64(-8),
		`1 / 2.0`:                         0.5,
		`1 / 0`:                           nil,
		`not false`:                       true,
		`self.DIR + "/" + &"b"`:           "res://a/b",
		`I.C`:                             "res://a/c",
		`"%s/%d%%" % [DIR, 1 + 1]`:        "res://a/2%",
		`DIR.path_join(str("b", 1))`:      "res://a/b1",
		`DIR + "/" + v + ".gd"`:           textStart("res://a/"),
		`"%s/%s.gd" % [DIR, v]`:           textStart("res://a/"),
		`"%s/%03d" % [DIR, 1]`:            textStart("res://a/"),
		`(DIR + v) % "b"`:                 textStart("res://a"),
		`"res://{a}/b".format({"a": v})`:  textStart("res://"),
		`DIR.path_join(v)`:                textStart("res://a/"),
		`DIR.replace("a", v)`:             nil,
		`DIR if v else "b"`:               nil,
		`v`:                               nil,
		`LOOP`:                            nil,
		`"%s/%s" % [DIR + v, "no start"]`: textStart("res://a"),
	} {
		file := mustParse(t, constants+"var it = "+source)
		e := file.Class.Member("it").Value
		got := file.Value(e)
		if start, whole := file.StringValue(e); !whole && start != "" {
			got = textStart(start)
		}
		if got != want {
			t.Errorf("%s is %#v, want %#v", source, got, want)
		}
	}
}

func TestConstantsThatDoubleAreUnknown(t *testing.T) {
	source := "const C0 = 'x'\n"
	for i := range 60 {
		source += fmt.Sprintf("const C%d = C%d + C%[2]d\n", i+1, i)
	}
	if file := mustParse(t, source); file.Value(file.Class.Member("C60").Value) != nil || file.Value(file.Class.Member("C2").Value) != "xxxx" {
		t.Error("only the small one has a value")
	}
}
