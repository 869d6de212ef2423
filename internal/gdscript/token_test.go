package gdscript

import (
	"reflect"
	"strings"
	"testing"
)

var tokenCases = map[string]string{
	"\uFEFFextends Node # not \"a string\r\n":      `extends|Node|# not "a string|` + "\n",
	`a = "# no" + 'it\'s' + r"\d\"" + &"n" + ^"p"`: `a|=|"# no"|+|'it\'s'|+|r"\d\""|+|&"n"|+|^"p"`,
	"\"\"\"one \" \nextends X\"\"\" b":             "\"\"\"one \" \nextends X\"\"\"|b",
	"f(1,\n2) \\\n+ 3\n":                           "f|(|1|,|2|)|+|3|\n",
	"@export_range(0, 1) var é1 := 1.5e-3":         "@export_range|(|0|,|1|)|var|é1|:=|1.5e-3",
	"0xFE-1 1_000 .5 x**=2 a<<=b":                  "0xFE|-|1|1_000|.5|x|**=|2|a|<<=|b",
	`$Time/OS.x = %Node; a %b; $"a b"`:             `$Time/OS|.|x|=|%Node|;|a|%|b|;|$"a b"`,
	`"never closed`:                                `"never closed`,
}

func TestTokenize(t *testing.T) {
	for source, want := range tokenCases {
		var texts []string
		for _, token := range Tokenize(source) {
			texts = append(texts, token.Text)
		}
		if got := strings.Join(texts, "|"); got != want {
			t.Errorf("%q\n got %q\nwant %q", source, got, want)
		}
	}
}

func TestValueResolvesEscapes(t *testing.T) {
	for source, want := range map[string]string{
		`"T\u0069me"`: "Time", `'\U00004fS'`: "OS", `r"a\n"`: `a\n`, `&"a\tb\"\\"`: "a\tb\"\\", `"""a"b"""`: `a"b`, `""`: "", "\"a\\\nb\"": "ab",
	} {
		if got := Tokenize(source)[0].Value(); got != want {
			t.Errorf("%s is %q, want %q", source, got, want)
		}
	}
}

func TestOutline(t *testing.T) {
	got := ReadOutline(Code(Tokenize("# extends Wrong\n@tool\n@abstract class_name Base extends \"../a.gd\".Inner\n" +
		"const S = '''\nextends Wrong\nfunc no():'''\nclass Part:\n\textends Node\n\tfunc inner(): pass\nstatic func outer(): var f = func(): pass\n")))
	want := Outline{
		ClassName: "Base", Extends: Base{Path: "../a.gd", Name: ".Inner"}, Header: "@tool @abstract ", Abstract: true,
		Functions: []string{"inner", "outer"}, InnerClasses: []string{"Part"}, InnerBases: []Base{{Name: "Node"}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func FuzzTokenize(f *testing.F) {
	for source := range tokenCases {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		end, tokens := 0, Tokenize(source)
		for _, token := range tokens {
			gap := strings.TrimPrefix(source[end:token.Offset], "\uFEFF")
			if token.Text == "" || strings.Trim(gap, " \t\r\n\\") != "" || token.Line != 1+strings.Count(source[:token.Offset], "\n") {
				t.Fatalf("%+v after the gap %q", token, gap)
			}
			end = token.Offset + len(token.Text)
			_ = token.Value()
		}
		ReadOutline(Code(tokens))
	})
}
