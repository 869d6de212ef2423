package framework

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"gdgate/gates"
)

// Entry is one test file of a process.
type Entry struct {
	*File
	// Path is the file as the engine names it.
	Path string
	// Only names the tests to run, or is empty for all. A file with it has its process to itself.
	Only      []string
	Rules     gates.Rules
	Artifacts string
}

// Order is what one process is to run. Dir is an empty folder, so a report found there is fresh.
type Order struct {
	Entries []Entry
	Dir     string
	// Minor is the minor version of the engine, which is Godot 4.
	Minor int
	// Unread means that a person reads the output, so the launcher prints no marks.
	Unread bool
}

// ScriptFlag must name the launcher: GUT 9.3 refuses the engine's longer "--script" as an unknown argument.
const ScriptFlag = "-s"

// Launch is how to start a process: ScriptFlag and Script, followed by Args.
type Launch struct {
	Script    string
	Args, Env []string
	// Report is where the framework will write its JUnit report.
	Report string
	// Mark starts each of the launcher's lines. No test can guess it.
	Mark string
}

// marking is the part of the launcher that every framework shares. Like the listeners it runs
// under the project's own warnings, any of which may be an error.
const marking = `

var _gdgate_mark: String = OS.get_environment("GDGATE_MARK")
var _gdgate_artifacts: Dictionary = JSON.parse_string(OS.get_environment("GDGATE_ARTIFACTS_OF"))


func _say(what: String, fields: Dictionary = {}) -> void:
	if _gdgate_mark.is_empty():
		return
	fields["is"] = what
	fields["at"] = Time.get_ticks_usec() / 1000000.0
	var line: String = _gdgate_mark + JSON.stringify(fields)
	# Order is known only within a stream, so both are told where a file begins and ends.
	if what == "file" or what == "done":
		print(line)
	printerr(line)


func _begin_file(file_path: String) -> void:
	OS.set_environment("GDGATE_ARTIFACTS", str(_gdgate_artifacts.get(file_path, "")))
	if EngineDebugger.is_active():
		_gdgate_quieten_parser()
	_say("file", {"path": file_path})


# With a debugger, loading a script raises its warnings, for which a framework fails the test at hand.
func _gdgate_quieten_parser() -> void:
	for property: Dictionary in ProjectSettings.get_property_list():
		var setting: String = property["name"]
		if setting.begins_with("debug/gdscript/warnings/") and is_same(ProjectSettings.get_setting(setting), 1):
			ProjectSettings.set_setting(setting, 0)
	var _emitted: int = ProjectSettings.emit_signal("settings_changed")


func _say_message(text: String, line: int) -> void:
	_say("message", {"text": text.left(1500), "line": line})


func _say_declared(text: String, in_script: bool) -> void:
	_say("declared", {"text": text.left(1500), "script": in_script})
`

// mark is one line of the launcher. Is says which:
//
//	ready        the framework has started, and goes on to the first file
//	file, done   a file begins (Path) or ends
//	test         a test begins (Class, Function)
//	hooks, body  hooks begin to run, or give way to the test's function or the framework
//	message      why the coming result is no pass (Text, Line)
//	declared     an error that the running test has declared (Script, and Text unless it is Unnamed)
//	result       a test ends, or a Hook has something to report
type mark struct {
	Is   string
	At   float64
	Path string
	// Label is the framework's name for one run of a function that has parameters.
	Class, Function, Label string
	Text                   string
	Line                   int
	Script, Hook, Unnamed  bool
	Status                 Status
	Asserts, Orphans       int
}

// typedLoop does not parse before Godot 4.2. From then on, a project can make an untyped one an error.
var typedLoop = regexp.MustCompile(`(?m)^(\t+)for (\w+): (\w+) in (.*)$`)

// Launch writes the launcher, and whatever else the framework needs, into the order's folder.
func (o Order) Launch() (Launch, error) {
	f := o.Entries[0].Framework
	// gdUnit4 looks for its arguments after the name of its own script.
	launch := Launch{Script: filepath.Join(o.Dir, path.Base(f.entry)), Mark: "@gdgate-" + rand.Text() + " "}
	if o.Unread {
		launch.Mark = ""
	}
	artifacts := map[string]string{}
	for _, entry := range o.Entries {
		artifacts[entry.Path] = entry.Artifacts
	}
	encoded, _ := json.Marshal(artifacts)
	launch.Env = []string{
		"GDGATE_MARK=" + launch.Mark, "GDGATE_ARTIFACTS_OF=" + string(encoded), "GDGATE_ONLY=" + strings.Join(o.Entries[0].Only, " "),
	}
	source := fmt.Sprintf("extends \"res://%s\"\n%s%s", f.entry, f.listener, marking)
	if o.Minor < 2 {
		source = typedLoop.ReplaceAllString(source, "${1}for each_$2 in $4\n$1\tvar $2: $3 = each_$2")
	}
	err := os.WriteFile(launch.Script, []byte(source), 0o644)
	if err == nil {
		launch.Args, launch.Report, err = f.command(o)
	}
	return launch, err
}

// Planted is a test file with a known end, for the controls.
type Planted struct {
	*File
	Name, FileName, Source string
	// Want is "" for the file that must pass.
	Want gates.Reason
}

// Planted returns a sound file, one with a failing test and one with an error in a hook.
func (u *Use) Planted() []Planted {
	plant := func(name, fileName, hook string, sum int, want gates.Reason) Planted {
		source := fmt.Sprintf("extends %s\n%s\n\nfunc test_sum() -> void:\n\t%s\n", u.baseClass, hook, fmt.Sprintf(u.assertion, 2, sum))
		file := &File{Use: u, Tests: []Function{{Name: "test_sum"}}}
		return Planted{File: file, Name: u.Name + ": " + name, FileName: fileName, Source: source, Want: want}
	}
	brokenHook := "\n\nfunc " + u.hook + "() -> void:\n\tvar nothing: Node = null\n\tnothing.queue_free()\n"
	return []Planted{
		plant("a passing test", "test_passes.gd", "", 2, ""),
		plant("a failing test", "test_fails.gd", "", 3, gates.FailVerdict),
		plant("an error in a hook", "test_hook.gd", brokenHook, 2, gates.ScriptError),
	}
}
