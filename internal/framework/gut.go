package framework

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/tree"
)

var _ = register(&Framework{
	Name: "GUT", addon: "addons/gut/", entry: "addons/gut/gut_cmdln.gd", baseClass: "GutTest", baseFile: "addons/gut/test.gd",
	releases: []release{
		{"9.1", "9.1.1", 1, 1, false}, {"9.2", "9.2.1", 2, 2, false}, {"9.3", "9.3.1", 2, 2, false}, {"9.4", "9.4.0", 3, 4, false},
		{"9.5", "9.5.0", 5, 6, false}, {"9.6", "9.6.0", 6, 6, false}, {"9.7", "9.7.0", 7, 7, false},
	},
	classes:      regexp.MustCompile(`\bGut[A-Z]`),
	hookDeclared: regexp.MustCompile(`\bfunc\s+(?:(?:before|after)_(?:all|each)|should_skip_script)\b`),
	declaring:    []string{"assert_engine_error", "assert_push_error", "get_errors"},
	hooks:        regexp.MustCompile(`:(?:(?:before|after)_(?:all|each)|should_skip_script|_run_hook_script)$`),
	hookFailure:  "GUT logged an error in a hook: ",
	assertion:    "assert_eq(%d, %d)", hook: "before_each",
	draft: Draft{Fail: "fail_test(%s)", Equal: "assert_eq(%s, expected)", Make: "autofree(%s)", Add: "add_child_autofree(%s)"},

	readSettings: readGUTConfig, listener: gutListener, command: gutCommand,

	readSummary: readGUTSummary, summaryStart: "= Run Summary",
	exitFailed: map[int]bool{0: false, 1: true},
	describes: func(part reportedSuite, file string, _ int) bool {
		inner, named := strings.CutPrefix(strings.TrimPrefix(part.Name, "res://"), strings.TrimPrefix(file, "res://"))
		return named && (inner == "" || inner[0] == '.' && !strings.ContainsAny(inner[1:], "./"))
	},
})

const gutConfigFile = ".gutconfig.json"

// gutConfig is the part of the configuration that gdgate acts on.
type gutConfig struct {
	Dirs, Tests    []string
	Prefix, Suffix string
	Subdirs        bool     `json:"include_subdirs"`
	PreRun         string   `json:"pre_run_script"`
	PostRun        string   `json:"post_run_script"`
	FailingErrors  []string `json:"failure_error_types"`
}

// trailingComma is what the engine's JSON reader allows and Go's does not.
var trailingComma = regexp.MustCompile(`("(?:[^"\\]|\\.)*")|,(\s*[}\]])`)

func readGUTConfig(game *project.Project) (Settings, error) {
	settings := Settings{Source: gutConfigFile, example: "test/test_rules.gd"}
	text, err := game.Read(gutConfigFile)
	if errors.Is(err, fs.ErrNotExist) {
		return settings, nil
	} else if err != nil {
		return settings, err
	}
	data := []byte(trailingComma.ReplaceAllString(strings.TrimPrefix(text, "\uFEFF"), "$1$2"))
	config := gutConfig{Prefix: "test_", Suffix: ".gd"}
	if err := json.Unmarshal(data, &config); err != nil {
		return settings, fmt.Errorf("%s cannot be read: %w; repair it", gutConfigFile, err)
	}
	_ = json.Unmarshal(data, &settings.options) // it has just been read as an object
	for _, hook := range []string{config.PreRun, config.PostRun} {
		// GUT would wait for ever.
		if _, err := os.Stat(game.Abs(game.Resolve("", hook))); hook != "" && err != nil {
			return settings, fmt.Errorf("%s names the hook %s, which is not there; restore it, or remove the setting", gutConfigFile, hook)
		}
	}
	config.override(&settings)
	config.scope(game, &settings)
	return settings, nil
}

// override takes out each setting that can hide a failure.
func (c gutConfig) override(settings *Settings) {
	for _, key := range []string{"selected", "unit_test_name", "inner_class", "no_error_tracking", "failure_error_types", "errors_do_not_cause_failure"} {
		value := settings.options[key]
		hides := value != nil && value != "" && value != false
		if key == "failure_error_types" {
			hides = hides && slices.ContainsFunc([]string{"engine", "gut", "push_error"}, func(kind string) bool { return !slices.Contains(c.FailingErrors, kind) })
		}
		if hides {
			settings.Notes = append(settings.Notes, fmt.Sprintf("%s: %s is overridden, since it can hide a failure", gutConfigFile, key))
		}
		delete(settings.options, key)
	}
}

func (c gutConfig) scope(game *project.Project, settings *Settings) {
	var dirs, tests []string
	resolve := func(references []string, into *[]string) {
		for _, reference := range references {
			if reference == "" {
				continue
			}
			name := path.Clean(game.Resolve("", reference))
			*into = append(*into, name)
			seen := name == "." || slices.ContainsFunc(game.Files, func(f tree.File) bool { return f.Path == name || strings.HasPrefix(f.Path, name+"/") })
			if _, err := os.Stat(game.Abs(name)); err != nil {
				settings.Gone = append(settings.Gone, name)
			} else if !seen {
				settings.Notes = append(settings.Notes, fmt.Sprintf("%s names %s, where the engine sees no file, so nothing there is run", gutConfigFile, name))
			}
		}
	}
	resolve(c.Dirs, &dirs)
	resolve(c.Tests, &tests)
	if len(dirs)+len(tests) == 0 {
		return
	}
	if settings.example = ""; len(dirs) > 0 {
		settings.example = path.Join(dirs[0], c.Prefix+"rules"+c.Suffix)
	}
	settings.Scope = func(file string) bool {
		named := strings.HasPrefix(path.Base(file), c.Prefix) && strings.HasSuffix(file, c.Suffix)
		return slices.Contains(tests, file) || named && slices.ContainsFunc(dirs, func(dir string) bool {
			return path.Dir(file) == dir || c.Subdirs && (dir == "." || strings.HasPrefix(file, dir+"/"))
		})
	}
}

// gutCommand derives a configuration, since GUT adds the files of its command line to those of the project's.
func gutCommand(order Order) (args []string, report string, err error) {
	var tests []string
	for _, entry := range order.Entries {
		tests = append(tests, entry.Path)
	}
	config, report := filepath.Join(order.Dir, "gutconfig.json"), filepath.Join(order.Dir, "results.xml")
	options := map[string]any{}
	maps.Copy(options, order.Entries[0].options)
	maps.Copy(options, map[string]any{
		"dirs": []string{}, "tests": tests, "junit_xml_file": filepath.ToSlash(report), "junit_xml_timestamp": false,
		"should_exit": true, "ignore_pause": true, "paint_after": 0.1,
	})
	data, _ := json.Marshal(options)
	return []string{"-gconfig=" + filepath.ToSlash(config)}, report, os.WriteFile(config, data, 0o644)
}

var (
	gutTotal   = regexp.MustCompile(`^Tests +(\d+)$`)
	gutClosing = regexp.MustCompile(`^---- (?:All tests passed!|\d+ pending/risky tests\.|(\d+ failing tests|\d+ assert\(s\) .* failed)) ----$`)
)

func readGUTSummary(line string, into *summary) {
	if parts := gutTotal.FindStringSubmatch(line); parts != nil {
		into.tests, _ = strconv.Atoi(parts[1])
	} else if parts := gutClosing.FindStringSubmatch(line); parts != nil {
		into.close(line, parts[1] != "")
	} else if strings.HasPrefix(line, "[") && strings.HasSuffix(line, "ERROR]:  Nothing was run.") {
		into.close(line, false)
	}
}

// To GUT each inner class is a script of its own, and a script that it skips has no end_script.
const gutListener = `
# GUT has no signal for the end of a test's function, but clears its watcher just before after_each.
const _WATCHER: String = """extends "res://addons/gut/signal_watcher.gd"
signal cleared
func clear() -> void:
	super()
	cleared.emit()
"""

var _watcher: GDScript = GDScript.new()
var _gut: Node
var _part: Object
var _file: String = ""
var _told: Dictionary = {}
var _outside_tests: int = 0


func _initialize() -> void:
	var _found: int = node_added.connect(_find_gut)


func _find_gut(node: Node) -> void:
	var source: Script = node.get_script()
	if source == null or source.resource_path != "res://addons/gut/gut.gd":
		return
	node_added.disconnect(_find_gut)
	_gut = node
	var _joined: int = process_frame.connect(_end_part_if_skipped)
	_joined = _gut.connect("start_script", _begin_part)
	_joined = _gut.connect("end_script", _end_part)
	_joined = _gut.connect("start_test", _begin_test)
	_joined = _gut.connect("end_test", _end_test)
	_joined = _gut.connect("end_run", _say.bind("body"))
	_watcher.source_code = _WATCHER
	if _watcher.reload() == OK:
		_joined = node_added.connect(_watch_teardown)
	_say_hook("pre_run_script")


func _say_hook(setting: String) -> void:
	var launcher: Script = get_script()
	var config: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(launcher.resource_path.get_base_dir().path_join("gutconfig.json")))
	if config.get(setting):
		_say("hooks")


func _watch_teardown(node: Node) -> void:
	if _part != null and node.get_parent() == _gut.get("add_children_to") and "_signal_watcher" in node:
		var own: Object = node.get("_signal_watcher")
		if own.get("_watched_signals"):
			return
		var watcher: Object = _watcher.new()
		var _joined: int = watcher.connect("cleared", _say.bind("hooks"))
		node.set("_signal_watcher", watcher)


func _begin_part(part: Object) -> void:
	_end_part_if_skipped()
	_part = part
	if _file == "":
		var at_start: Array = _errors_by_test().get("NONE", [])
		_outside_tests = at_start.size()
	if _file != part.get("path"):
		_file = part.get("path")
		_begin_file(_file)
	# GUT's own filter takes any test whose name contains the text.
	var only: PackedStringArray = OS.get_environment("GDGATE_ONLY").split(" ", false)
	if not only.is_empty():
		var tests: Array = part.get("tests")
		part.set("tests", tests.filter(func(test: Object) -> bool:
			return only.has(str(test.get("name"))) or only.has(str(part.get("inner_class_name"), ".", test.get("name")))))


func _end_part_if_skipped() -> void:
	if _part == null or not _part.get("was_skipped"):
		return
	for test: Object in _part.get("tests"):
		_say_message(str(_part.get("skip_reason")), 0)
		_say("result", _named(test, {"status": "skip"}))
	_end_part()


func _end_part() -> void:
	_say_errors_of_hooks()
	for hook: Object in _part.get("setup_teardown_tests"):
		if _say_texts(hook, "fail_texts"):
			_say("result", _named(hook, {"status": "fail", "hook": true}))
	var collector: Object = _gut.call("get_test_collector")
	var parts: Array = collector.get("scripts")
	var next: int = parts.find(_part) + 1
	var following: Object = parts[next] if next < parts.size() else null
	_part = null
	if following == null or following.get("path") != _file:
		_say("done")
	if following == null:
		_say_hook("post_run_script")


func _begin_test(_name: String) -> void:
	var test: Object = _gut.call("get_current_test_object")
	_say("test", _named(test, {}))
	_say("body")


func _end_test() -> void:
	var test: Object = _gut.call("get_current_test_object")
	_say_handled_errors()
	var status: String = "pass"
	if not test.get("was_run"):
		status = "fail"
		_say_message("GUT cannot run a test that has more than one parameter", 0)
	elif _say_texts(test, "fail_texts"):
		status = "fail"
	elif _say_texts(test, "pending_texts"):
		status = "skip"
	_say("result", _named(test, {"status": status, "asserts": test.get("assert_count"), "orphans": _orphans(test)}))
	# GUT now waits a frame, so a quit() or a deferred call takes effect within the file that made it.
	var tests: Array = _part.get("tests")
	if test == tests.back():
		_gut.set("_last_paint_time", -1000000.0)


func _named(test: Object, fields: Dictionary) -> Dictionary:
	fields.merge({"class": str(_part.get("inner_class_name")), "function": test.get("name")})
	return fields


func _say_texts(test: Object, list: String) -> bool:
	var texts: Array = test.get(list)
	for text: String in texts:
		var ending: int = text.rfind("\n    ")
		if list == "fail_texts" and text.substr(ending).strip_edges().begins_with("at line "):
			_say_message(text.left(ending), text.substr(ending).to_int())
		else:
			_say_message(text, 0)
	return not texts.is_empty()


func _orphans(test: Object) -> int:
	var counter: Object = _gut.call("get_orphan_counter")
	if not counter.has_method("get_orphan_ids"):
		return 0
	var ids: Array = counter.call("get_orphan_ids", _part.call("get_filename_and_inner"), test.get("name"))
	return ids.size()


func _errors_by_test() -> Dictionary:
	var tracker: Object = _gut.get("error_tracker")
	if tracker == null:
		return {}
	var errors: Object = tracker.get("errors")
	return errors.get("items")


# GUT's own errors, such as for a bad stub, fail a test, but in a hook they are only logged.
func _say_errors_of_hooks() -> void:
	var errors: Array = _errors_by_test().get("NONE", [])
	for error: Object in errors.slice(_outside_tests):
		if error.call("is_gut_error"):
			printerr("ERROR: GUT logged an error in a hook: ", error.get("code"))
	_outside_tests = errors.size()


func _say_handled_errors() -> void:
	for list: Array in _errors_by_test().values():
		for error: Object in list:
			# The engine's kinds of error: 0 is plain, 2 is in a script.
			var kind: int = error.get("error_type")
			if error.get("handled") and not _told.has(error.get_instance_id()) and (kind == 0 or kind == 2):
				_told[error.get_instance_id()] = true
				var reason: String = error.get("rationale")
				_say_declared(reason if reason != "" else str(error.get("code")), kind == 2)
`
