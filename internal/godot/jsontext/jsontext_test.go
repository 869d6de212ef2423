package jsontext

import (
	"strings"
	"testing"
)

// The verdicts are those of Godot 4.6.
func TestItTakesWhatTheEngineTakes(t *testing.T) {
	for _, text := range []string{
		`{"a":1,}`, `[1,2,]`, `[01]`, `[1.]`, `[-.5]`, `[1e5,]`, "[\"a\nb\"]", "[\f1]", `["\/\u00e9",]`, "\uFEFF{}", `"a"`,
		strings.Repeat("[", 100_000),
	} {
		if fault := Check(text, 4); fault != nil {
			t.Errorf("%.20q: %+v", text, fault)
		}
	}
	for text, offset := range map[string]int{
		`[1,,2]`: 3, `{,}`: 1, `{"a":1 "b":2}`: 7, ``: 0, `{} {}`: 3, "// c\n{}": 0, `{a:1}`: 1, `{"a":'b'}`: 5, `[.5]`: 1, `[+1]`: 1,
		`[1e]`: 2, `[0x10]`: 2, `[NaN]`: 1, `[nullx]`: 1, `["\x"]`: 2, `["\u12"]`: 2, `{"a"}`: 4, `[1`: 2, `["a`: 3, `["a\`: 3,
	} {
		if fault := Check(text, 4); fault == nil || fault.Offset != offset {
			t.Errorf("%q: %+v", text, fault)
		}
	}
	if fault := Check(`["\x"]`, 3); fault != nil {
		t.Errorf("on Godot 3: %+v", fault)
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(`{"a": [1, "\n",], }\`)
	f.Fuzz(func(t *testing.T, text string) {
		if fault := Check(text, 3); fault != nil && fault.Offset > len(text) {
			t.Errorf("%+v is past the end", fault)
		}
	})
}
