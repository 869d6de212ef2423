package errorlog

import (
	"io"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func sorted(output string) (lines []string, errors []Error) {
	stream := NewStream(func(line string, _ bool) { lines = append(lines, line) }, func(e Error) { errors = append(errors, e) })
	_, _ = io.WriteString(stream, output)
	stream.Flush()
	return lines, errors
}

const pushed = `ERROR: Error calling the server
   at: push_error (core/variant/variant_utility.cpp:1024)
   GDScript backtrace (most recent call first):
       [0] send (res://net.gd:3)
`

func TestErrorsAreToldFromOrdinaryLines(t *testing.T) {
	for output, want := range map[string]struct {
		Lines  []string
		Errors []Error
	}{
		"half a lineSCRIPT ERROR: gone\n   at: _ready (res://a b.gd:7)\nnext\n": {
			[]string{"half a line", "next"}, []Error{{Kind: ScriptError, Message: "gone", At: Frame{"_ready", "res://a b.gd", 7}}},
		},
		"USER WARNING: old\n   At: res://a.gd:2.\nSHADER ERROR: bad": {
			nil, []Error{{Kind: Warning, Message: "old", At: Frame{"", "res://a.gd", 2}}, {Kind: ShaderError, Message: "bad"}},
		},
		pushed: {nil, []Error{{
			Kind: EngineError, Message: "Error calling the server",
			At: Frame{"push_error", "core/variant/variant_utility.cpp", 1024}, Backtrace: []Frame{{"send", "res://net.gd", 3}},
		}}},
		"[net] ERROR: offline\n":              {[]string{"[net] ERROR: offline"}, nil},
		"...ERROR: Failed to load script a\n": {[]string{"..."}, []Error{{Kind: EngineError, Message: "Failed to load script a"}}},
	} {
		got := want
		got.Lines, got.Errors = sorted(output)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q:\n%s", output, diff)
		}
	}
}

func TestAProjectsOwnWordsMeanNothingOfTheEngines(t *testing.T) {
	_, errors := sorted(pushed + "ERROR: Error calling deferred method: gone\n   at: _call_function (core/object/message_queue.cpp:222)\n")
	if own, engines := errors[0], errors[1]; own.CodeDidNotRun() || own.Where().File != "res://net.gd" || !engines.CodeDidNotRun() || engines.Where() != (Frame{}) {
		t.Errorf("%+v", errors)
	}
}
