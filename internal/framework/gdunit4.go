package framework

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gdgate/internal/godot/project"
)

const gdUnitAddon = "addons/gdUnit4/"

var _ = register(&Framework{
	Name: "gdUnit4", addon: gdUnitAddon, entry: gdUnitAddon + "bin/GdUnitCmdTool.gd",
	baseClass: "GdUnitTestSuite", baseFile: gdUnitAddon + "src/GdUnitTestSuite.gd",
	releases: []release{
		{"5.0", "5.0.5", 3, 4, false}, {"5.1", "5.1.1", 3, 4, false}, {"6.0", "6.0.3", 5, 5, false},
		{"6.1", "6.1.3", 5, 6, false}, {"6.2", "6.2.1", 5, 7, true},
	},
	classes:      regexp.MustCompile(`\bGdUnit[A-Z4]|\bFuzzers?\b`),
	hookDeclared: regexp.MustCompile(`\bfunc\s+(?:before|after)(?:_test)?\b`),
	declaring:    []string{"assert_error"},
	hooks:        regexp.MustCompile(`:(?:before|after)(?:_test)?$|/GdUnitTestSessionHookService\.gd:`),
	// An error that a session hook returns is pushed by the runner.
	hookFailure: "Hook call '",
	assertion:   "var _checked: GdUnitIntAssert = assert_int(%d).is_equal(%d)", hook: "before_test",
	draft: Draft{Fail: "fail(%s)", Equal: "assert_that(%s).is_equal(expected)", Make: "auto_free(%s)", Add: "scene_runner(auto_free(%s)).scene()"},

	readSettings: readGdUnitSettings, listener: gdUnitListener, command: gdUnitCommand,

	readSummary: readGdUnitSummary, summaryStart: "Overall Summary:",
	exitFailed: map[int]bool{0: false, 100: true, 101: false}, // 101 is orphans
	// A part is named after the script of its first test, which may be a base that many files share.
	describes: func(part reportedSuite, _ string, turn int) bool { return part.ID == strconv.Itoa(turn) },
})

func readGdUnitSettings(game *project.Project) (Settings, error) {
	settings := Settings{Source: project.File, example: "test/rules_test.gd"}
	note := func(format string, args ...any) {
		settings.Notes = append(settings.Notes, fmt.Sprintf(format, args...))
	}
	if flaky := game.Settings.Get("gdunit4/settings/test/flaky_check_enable"); flaky.Value == "true" {
		note("%s:%d: flaky_check_enable is overridden, since a retry can hide a failure", flaky.File, flaky.Line)
	}
	for _, file := range game.Files {
		if project.Ext(file.Path) != ".cs" || project.InAddons(file.Path) {
			continue
		}
		if source, _ := game.Read(file.Path); strings.Contains(source, "[TestSuite") {
			note("gdUnit4 suites in C#, such as %s, run only through a [[suite]] with command = \"dotnet test\"", file.Path)
			break
		}
	}
	return settings, nil
}

func gdUnitCommand(order Order) (args []string, report string, err error) {
	// gdUnit4 takes a path that starts with a slash to be inside the project, so the launcher names the folder.
	args = []string{"--ignoreHeadlessMode", "-c", "-rc", "1"}
	for _, entry := range order.Entries {
		args = append(args, "-a", entry.Path)
		for _, test := range entry.Tests {
			if len(entry.Only) > 0 && !slices.Contains(entry.Only, test.Name) {
				args = append(args, "-i", ".gd:"+test.Name)
			}
		}
	}
	return args, filepath.Join(order.Dir, "report_1", "results.xml"), nil
}

var gdUnitClosing = regexp.MustCompile(`^Overall Summary: (\d+) tests? cases \| (\d+) errors \| (\d+) failures \|`)

func readGdUnitSummary(line string, into *summary) {
	if parts := gdUnitClosing.FindStringSubmatch(line); parts != nil {
		into.tests, _ = strconv.Atoi(parts[1])
		into.close(line, parts[2] != "0" || parts[3] != "0")
	} else if strings.HasPrefix(line, "No test cases found") {
		into.close(line, false)
	}
}

const gdUnitListener = `
const _TOOLS: GDScript = preload("res://addons/gdUnit4/src/core/GdUnitTools.gd")
const _RETRIES: String = "gdunit4/settings/test/flaky_check_enable"
const _XML_HOOK: String = "res://addons/gdUnit4/src/core/hooks/GdUnitXMLReporterTestSessionHook.gd"

var _cases: Dictionary = {}
var _asserts: int = 0
var _last_assertion: int = 0
var _has_session_hooks: bool = false
# gdUnit4 shows in red, within a text, the characters that the text lacks. Without the colour they would mislead.
var _lacking: RegEx = RegEx.create_from_string("(?s)\\[bgcolor=#ff0000[0-9a-f]*\\].*?\\[/bgcolor\\]")


func _initialize() -> void:
	if ProjectSettings.get_setting(_RETRIES, false):
		ProjectSettings.set_setting(_RETRIES, false)
	var hooks: Dictionary = ProjectSettings.get_setting("gdunit4/hooks/session_hooks", {})
	if hooks.has(_XML_HOOK):
		hooks[_XML_HOOK] = true
	for hook: String in hooks:
		_has_session_hooks = _has_session_hooks or not hook.begins_with("res://addons/gdUnit4/")
	var signals: GdUnitSignals = GdUnitSignals.instance()
	var _joined: int = signals.gdunit_test_discover_added.connect(_add_case)
	_joined = signals.gdunit_event.connect(_on_event)
	_joined = signals.gdunit_set_test_failed.connect(_on_assertion)
	_joined = node_added.connect(_find_body)
	super()
	_place_report()
	_joined = _cli_runner.ready.connect(_place_report)


# gdUnit4 5.0 has another name for the folder, and sets it when the runner is ready.
func _place_report() -> void:
	var launcher: Script = get_script()
	_cli_runner.set("report_base_path" if "report_base_path" in _cli_runner else "_report_dir", launcher.resource_path.get_base_dir())


# No event parts a test's function from its hooks, but the test gets its timer just before it is called.
func _find_body(node: Node) -> void:
	var test: Node = node.get_parent()
	if node is Timer and _is_test(test):
		_say("body")
		_last_assertion = _assertion_id()
		if not test.is_connected("completed", _end_body):
			var _joined: int = test.connect("completed", _end_body)


# The class is _TestCase up to gdUnit4 6, and GdUnitTestCaseImpl from 7.
func _is_test(node: Node) -> bool:
	var source: Script = null if node == null else node.get_script()
	return source != null and source.resource_path.get_file() in ["_TestCase.gd", "GdUnitTestCaseImpl.gd"]


func _assertion_id() -> int:
	var assertion: Object = GdUnitThreadManager.get_current_context().get_assert()
	return 0 if assertion == null else assertion.get_instance_id()


func _end_body() -> void:
	# An assertion on a signal, and await_signal_on with its plain one, report only a failure.
	var assertion: Object = GdUnitThreadManager.get_current_context().get_assert()
	if assertion != null and _assertion_id() != _last_assertion:
		var source: Script = assertion.get_script()
		if assertion is GdUnitSignalAssert or source.resource_path.get_file() == "GdUnitAssertImpl.gd":
			_asserts += 1
	_say("hooks")


func _add_case(test: GdUnitTestCase) -> void:
	_cases[str(test.guid)] = {"function": test.test_name, "label": test.display_name.left(200)}


func _on_event(event: GdUnitEvent) -> void:
	var test: Dictionary = _cases.get(str(event.guid()), {})
	var source: Script = event.get_script()
	# gdUnit4 5.0 has no names for the events of a session.
	var kind: String = source.resource_path.get_file().get_basename()
	if _has_session_hooks and (kind == "GdUnitSessionStart" or event.type() == GdUnitEvent.STOP):
		_say("hooks")
	elif kind == "GdUnitSessionClose":
		_say("body")
	match event.type():
		GdUnitEvent.INIT:
			_say("ready")
		GdUnitEvent.TESTSUITE_BEFORE:
			_begin_file(event.resource_path())
		GdUnitEvent.TESTCASE_BEFORE:
			_asserts = 0
			_say("test", test.duplicate())
			_say("hooks")
		GdUnitEvent.TESTCASE_AFTER:
			_say_result(event, test.duplicate())
		GdUnitEvent.TESTSUITE_AFTER:
			if not event.is_skipped():
				_say_result(event, {"function": "before/after", "hook": true})
			_say("done")


func _say_result(event: GdUnitEvent, fields: Dictionary) -> void:
	var status: String = "skip" if event.is_skipped() else "pass"
	# gdUnit4 5.0 calls a skip or a warning no success, and counts the errors of tests for their file too.
	if (event.is_failed() or event.is_error()) and not fields.has("hook"):
		status = "fail"
	for report: GdUnitReport in event.reports():
		if report.is_failure() or report.is_error():
			status = "fail"
		elif not report.is_skipped():
			continue
		_say_message(str(_TOOLS.call("richtext_normalize", _lacking.sub(report.message(), "", true))), report.line_number())
	fields.merge({"status": status, "asserts": _asserts, "orphans": event.orphan_nodes()})
	_say("result", fields)


# An assert_error that holds proves an error to be declared, if it saw no other of that kind.
func _on_assertion(failed: bool) -> void:
	_asserts += 1
	var assertion: Object = GdUnitThreadManager.get_current_context().get_assert()
	if failed or not assertion is GdUnitGodotErrorAssert:
		return
	var logger: Object = assertion.get("_logger")
	var kind: int = _declared_kind()
	if kind < 0:
		return
	if logger == null: # before 6.1, the error that matched is forgotten by now
		_say("declared", {"unnamed": true, "script": kind == _kind("SCRIPT_ERROR")})
		return
	var texts: Dictionary = {}
	for entry: Object in logger.call("entries"):
		if entry.get("_type") == kind:
			texts[entry.get("_message")] = true
	if texts.size() == 1:
		_say_declared(str(texts.keys()[0]), kind == _kind("SCRIPT_ERROR"))


# The enum is TYPE up to gdUnit4 6, and Type from 7.
func _kind(key: String) -> int:
	var entry: Script = ErrorLogEntry
	var constants: Dictionary = entry.get_script_constant_map()
	return constants["Type" if constants.has("Type") else "TYPE"][key]


func _declared_kind() -> int:
	for frame: Dictionary in get_stack():
		if frame["function"] == "is_runtime_error":
			return _kind("SCRIPT_ERROR")
		if frame["function"] == "is_push_error":
			return _kind("PUSH_ERROR")
		if frame["function"] == "is_success" or frame["function"] == "is_push_warning":
			break
	return -1
`
