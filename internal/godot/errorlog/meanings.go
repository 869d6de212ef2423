package errorlog

import (
	"regexp"
	"strings"
)

// didNotRun lists the plain ERROR messages that mean some code was passed over.
var didNotRun = regexp.MustCompile(strings.Join([]string{
	`^(?:[\w:]+: )?Error calling `, // a signal, a deferred call, callv, a tween, undo and redo
	`Could not call function `,
	`Attempt to connect nonexistent signal`,
	`Failed to instantiate an autoload`,
	`Can't autoload`,
	`Script does not inherit (?:from|a) '?Node`,
	`Failed to load script`,
	`Can't load script`,
	`Attempt to open script`,
	`Failed loading resource: .*\.(?:gd|cs)\b`,
	`Failed loading scene`,
	`Script inherits from native type`,
	`Cannot instantiate C# script`,
	`Message queue out of memory`,
	`^System\.[\w.]*Exception`,
}, "|"))

var leak = regexp.MustCompile(`leaked at exit|(?:still in use|in use exist) at exit|RIDs? of type .* (?:was|were) leaked|^Orphan StringName`)

// MeansCodeDidNotRun reports whether the message of a plain ERROR says that a call or a script was passed over.
func MeansCodeDidNotRun(message string) bool {
	return didNotRun.MatchString(message)
}

// MeansLeak reports whether a message is one of the engine's leak reports at exit.
func MeansLeak(message string) bool {
	return leak.MatchString(message)
}

// MeansCrash reports whether a line comes from the engine's crash handler.
func MeansCrash(line string) bool {
	return strings.HasPrefix(line, "handle_crash: ") || strings.HasPrefix(line, "CrashHandlerException: ")
}

// CodeDidNotRun is MeansCodeDidNotRun for a whole report, whose words may be the project's own.
func (e Error) CodeDidNotRun() bool {
	byProject := e.At.File != "" && e.Pushed() && !strings.HasPrefix(e.Message, "System.")
	return !byProject && MeansCodeDidNotRun(e.Message)
}

// IsOfTheMachine reports whether the engine only misses a desktop library, as in a bare container,
// or a renderer, as a headless one does.
func (e Error) IsOfTheMachine() bool {
	return !e.Pushed() && bareMachine.MatchString(e.Message)
}

var bareMachine = regexp.MustCompile(`^Unable to load fontconfig|^Text-to-Speech: Cannot (?:load|initialize) Speech Dispatcher|^Unsupported DBus library version|` +
	`^VisualServer attempted to free a NULL RID|^Condition "!actions\.custom_samplers\.has\(`)
