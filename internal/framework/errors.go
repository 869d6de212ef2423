package framework

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/errorlog"
	"gdgate/internal/sys/text"
)

func (f *Framework) owns(frame errorlog.Frame) bool {
	return strings.HasPrefix(frame.File, "res://"+f.addon)
}

// isFault reports whether an error is red even without --strict.
func (f *Framework) isFault(e errorlog.Error) bool {
	return e.Kind == errorlog.ScriptError || e.Kind != errorlog.Warning && (e.CodeDidNotRun() || f.inHook(e))
}

// isOwnStart reports whether an error lies wholly in a static initialiser of the framework's, as when
// GUT up to 9.5 reads a setting that Godot 4.6 has dropped. The controls show whether it still works.
func (f *Framework) isOwnStart(e errorlog.Error) bool {
	return e.Kind == errorlog.ScriptError && e.At.Function == "_static_init" && f.owns(e.At) &&
		!slices.ContainsFunc(e.Backtrace, func(frame errorlog.Frame) bool { return !f.owns(frame) })
}

// place is the innermost place in the project's own code, or else what the engine gave.
func (f *Framework) place(e errorlog.Error) errorlog.Frame {
	for _, frame := range append([]errorlog.Frame{e.At}, e.Backtrace...) {
		if strings.HasPrefix(frame.File, "res://") && (e.Kind == errorlog.ScriptError || !f.owns(frame)) {
			return frame
		}
	}
	return cmp.Or(e.Where(), e.At)
}

func (f *fileRun) isIn(e errorlog.Error) bool {
	return e.At.File == f.Path || slices.ContainsFunc(e.Backtrace, func(frame errorlog.Frame) bool { return frame.File == f.Path })
}

// readError holds the errors of a test until its end shows which of them it declared.
func (f *fileRun) readError(e errorlog.Error, inOrder bool) {
	if inOrder && f.running == nil && f.hasHooks {
		e = whileHooksRan(e, f.minor)
	}
	switch {
	case e.Kind == errorlog.Warning:
		f.toGates(e)
	case f.inHook(e) && f.blameHook(e):
	case inOrder && f.running != nil && len(f.held) < maxHeld && !f.expects(e):
		f.held = append(f.held, e)
	default:
		f.toGates(e)
		f.unheld = true
	}
}

func containsAny(message string, texts []string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(message, text) })
}

func (f *fileRun) expects(e errorlog.Error) bool {
	for text := range f.Rules.ExpectErrors {
		if strings.Contains(e.Message, text) {
			return true
		}
	}
	return false
}

// mayExcuse reports whether a script error may yet turn out to be declared.
func (f *fileRun) mayExcuse(e errorlog.Error) bool {
	return f.mayDeclare && f.running != nil || f.expects(e)
}

// scriptErrors counts those that are certain to be undeclared.
func (f *fileRun) scriptErrors() int {
	count, _ := f.transcript.Progress()
	for _, e := range f.held {
		if e.Kind == errorlog.ScriptError && !f.mayExcuse(e) {
			count++
		}
	}
	return count + f.hookScriptErrors
}

// excuse drops one error for one declaration. The engine's message is the first line of the framework's.
func (f *fileRun) excuse(declared mark) {
	if declared.Unnamed {
		var proved bool
		if declared.Text, proved = f.onlyHeld(declared.Script); !proved {
			return
		}
	}
	first, _, _ := strings.Cut(declared.Text, "\n")
	at := slices.IndexFunc(f.held, func(e errorlog.Error) bool {
		return (e.Kind == errorlog.ScriptError) == declared.Script && shown(e.Message) == shown(first)
	})
	if at >= 0 {
		f.held = slices.Delete(f.held, at, at+1)
	}
}

// onlyHeld returns the message of the running test's errors of one kind, if they all have the same.
func (f *fileRun) onlyHeld(inScript bool) (message string, only bool) {
	for _, e := range f.held {
		if (e.Kind == errorlog.ScriptError) != inScript {
			continue
		}
		if only && e.Message != message {
			return "", false
		}
		message, only = e.Message, true
	}
	return message, only && !f.unheld
}

// release hands the gates what a test left undeclared, and returns the first script error in it.
func (f *fileRun) release(passed bool) (first *errorlog.Error) {
	for _, e := range f.held {
		f.toGates(e)
		if first == nil && e.Kind == errorlog.ScriptError {
			first = &e
		}
		if passed && (f.mayDeclare || e.Kind == errorlog.ScriptError) && len(f.unproved) < maxHeld {
			f.unproved[e.Message]++
		}
	}
	f.held, f.inHooks = nil, false
	return first
}

// toGates restates an error as the engine would print it. A pushed message is read as a verdict, and
// here it can say anything; so it stays pushed only where it would pass for the engine's own words.
func (f *fileRun) toGates(e errorlog.Error) {
	label := map[errorlog.Kind]string{errorlog.ScriptError: "SCRIPT ERROR", errorlog.ShaderError: "SHADER ERROR", errorlog.Warning: "WARNING"}[e.Kind]
	place := f.place(e)
	if e.Kind != errorlog.ScriptError && !strings.HasPrefix(place.File, "res://") {
		place = errorlog.Frame{File: "engine"}
	}
	if e.Kind == errorlog.EngineError && errorlog.MeansCodeDidNotRun(e.Message) && !e.CodeDidNotRun() {
		place.Function = "push_error"
	}
	for text := range f.Rules.ExpectErrors {
		if e.Kind != errorlog.Warning && strings.Contains(e.Message, text) {
			f.expected[text]++
		}
	}
	f.tell(fmt.Sprintf("%s: %s\n   at: %s (%s:%d)\n%s", cmp.Or(label, "ERROR"), e.Message, place.Function, place.File, place.Line, e.Trace(f.addon)))
}

// offerDeclaration gives one setting that would accept all the errors which their tests may well have declared.
func (f *fileRun) offerDeclaration(findings []gates.Finding) {
	var entries []string
	for _, finding := range findings {
		match := strconv.Quote(text.Printable(strings.TrimSuffix(finding.Message, "…")))
		if entry := fmt.Sprintf("{ match = %s, count = %d }", match, f.unproved[finding.Message]); f.unproved[finding.Message] > 0 && !slices.Contains(entries, entry) {
			entries = append(entries, entry)
		}
	}
	hint := fmt.Sprintf("gdgate cannot tell whether the test expects this error. If it does, add to gdgate.toml:\n[[suite]]\npath = %q\nexpect_errors = [%s]",
		strings.TrimPrefix(f.Path, "res://"), strings.Join(entries, ", "))
	for i, finding := range findings {
		if f.unproved[finding.Message] > 0 {
			findings[i].Hint = hint
		}
	}
}
