package framework

import (
	"fmt"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/errorlog"
)

// firstWithBacktraces is the minor version of Godot 4 that began to print them.
const firstWithBacktraces = 5

// someHook stands in for the backtrace of an error that is known only by its time to be a hook's.
var someHook = errorlog.Frame{Function: "(a hook)"}

// inHook asks that the framework be the caller, since the game may have a function called after() too.
// A function that has awaited has no caller.
func (f *Framework) inHook(e errorlog.Error) bool {
	frames := e.Backtrace
	if len(frames) == 0 {
		frames = []errorlog.Frame{e.At}
	}
	for i, frame := range frames {
		if frame == someHook || f.hooks.MatchString(frame.File+":"+frame.Function) && (i == len(frames)-1 || f.owns(frames[i+1])) {
			return true
		}
	}
	return f.hookFailure != "" && strings.HasPrefix(e.Message, f.hookFailure)
}

// whileHooksRan blames a hook for an error of that time, unless the engine would have named its caller.
// A pushed error always has a caller, so its lack shows that this engine names none.
func whileHooksRan(e errorlog.Error, minor int) errorlog.Error {
	if len(e.Backtrace) == 0 && (minor < firstWithBacktraces && e.At.File != "" || strings.HasPrefix(e.At.Function, "push_")) {
		e.Backtrace = []errorlog.Frame{someHook}
	}
	return e
}

// followHooks blames the hooks for what was held since they took over from the running test. It
// waits for their end, since a test can itself do what GUT does before after_each.
func (f *fileRun) followHooks(m mark) {
	switch {
	case m.Is == "hooks":
		f.inHooks, f.heldOfTest = f.hasHooks && f.running != nil, len(f.held)
	case f.inHooks && slices.Contains([]string{"body", "declared", "result"}, m.Is):
		since := slices.Clone(f.held[f.heldOfTest:])
		f.inHooks, f.held = false, f.held[:f.heldOfTest]
		for _, e := range since {
			f.readError(whileHooksRan(e, f.minor), true)
		}
	}
}

// blameHook makes an error in a hook red. Only a plain error that gdgate.toml names is let through.
func (f *fileRun) blameHook(e errorlog.Error) bool {
	reason := gates.ScriptError
	if e.Kind != errorlog.ScriptError {
		if reason = gates.EngineError; f.expects(e) || containsAny(e.Message, f.Rules.AllowErrors) && !e.CodeDidNotRun() {
			return false
		}
	}
	place := f.place(e)
	finding := gates.Finding{Reason: reason, Message: e.Message, File: place.File, Line: place.Line, Backtrace: e.Callers(f.addon)}
	finding.Hint = fmt.Sprintf("This is in a hook, where %s lets an error pass.", f.Name)
	if slices.Contains(e.Backtrace, someHook) {
		finding.Hint = fmt.Sprintf("This came while hooks ran, where %s lets an error pass. Godot 4.5 and later also show where.", f.Name)
	}
	if e.Kind == errorlog.ScriptError {
		f.hookScriptErrors++
	}
	for i, known := range f.hookErrors {
		if known.Identity() == finding.Identity() {
			f.hookErrors[i].Repeats++
			return true
		}
	}
	if len(f.hookErrors) < maxFindings {
		f.hookErrors = append(f.hookErrors, finding)
	}
	return true
}
