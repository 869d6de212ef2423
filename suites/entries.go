package suites

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/plan/tomlfile"
)

func (r reader) readSuites(tables []*tomlfile.Table) []plan.Suite {
	var listed []plan.Suite
	names := map[string]bool{}
	for _, table := range tables {
		suite := r.readSuite(table)
		if names[suite.Name] && suite.Name != "" {
			table.Mistake("name", "a second suite is called %q; give each its own name", suite.Name)
		}
		if script := suite.Name; script != suite.Path && r.plan.Project != nil && r.plan.Project.Has(script) {
			table.Mistake("name", "%q is the path of another file; choose a different name", script)
		}
		names[suite.Name] = true
		listed = append(listed, suite)
	}
	return listed
}

func (r reader) readSuite(table *tomlfile.Table) plan.Suite {
	suite := plan.Suite{
		Name: table.String("name"), Command: readCommand(table),
		Args: table.Strings("args"), EngineArgs: table.Strings("engine_args"), Env: table.StringMap("env"),
		Timeout: table.Duration("timeout", 0), Tags: table.Strings("tags"), Serial: table.Bool("serial"),
		Display: table.Bool("display"), FixedFPS: table.Count("fixed_fps", 0), UserDir: table.String("user_dir"),
		Rules: r.plan.Rules, Comparison: readComparison(table), Uncached: isUncached(table),
	}
	suite.Display = suite.Display || suite.TakesPictures()
	if file := table.String("path"); file != "" {
		suite.Path = r.projectPath(file)
	}
	suite.Rules.MaySkip = table.Bool("may_skip")
	readLineRules(table, &suite.Rules)
	suite.Rules.ExpectErrors = readExpected(table.Tables("expect_errors"))
	r.checkSuite(table, &suite)
	tagDisplay(&suite)
	if suite.Name == "" {
		suite.Name = suite.Path + strings.Join(suite.Command, " ")
	}
	return suite
}

func isUncached(table *tomlfile.Table) bool { return !table.Bool("cache") && table.Has("cache") }

func readExpected(tables []*tomlfile.Table) map[string]int {
	expected := map[string]int{}
	for _, table := range tables {
		text := table.String("match")
		if strings.TrimSpace(text) == "" {
			table.Mistake("match", "give a part of the error's message")
		}
		expected[text] += table.Count("count", 1)
	}
	return expected
}

// hidingArgs would let a run hang on the debugger, or judge another project or script than the one planned.
var hidingArgs = []string{"-d", "--debug", "--path", "-s", "--script", "--main-pack", "--check-only", "--", "++"}

func (r reader) checkSuite(table *tomlfile.Table, suite *plan.Suite) {
	switch hasPath, hasCommand := table.Has("path"), table.Has("command"); {
	case hasPath == hasCommand || hasPath && table.String("path") == "":
		table.Mistake("path", "give either a path (a script or a scene) or a command")
	case hasCommand:
		for _, key := range []string{"engine_args", "fixed_fps"} {
			if table.Has(key) {
				table.Mistake(key, "is for scripts and scenes; put the engine's flags in the command")
			}
		}
		if len(suite.Command) > 0 && !r.canStart(suite.Command[0], suite.Env) {
			suite.Missing = fmt.Sprintf("the program %q is not there or cannot be run; install it, or correct the command in %s", suite.Command[0], plan.ConfigFile)
			if beside := "./" + suite.Command[0]; filepath.Base(suite.Command[0]) == suite.Command[0] && r.canStart(beside, nil) {
				suite.Missing = fmt.Sprintf("the program %q is not on PATH; for the file beside %s, write %q", suite.Command[0], plan.ConfigFile, beside)
			}
		}
	case r.plan.Project == nil:
		table.Mistake("path", "needs a Godot project, and no %s was found; set `project`", project.File)
	case isGlob(r.plan.Project, suite.Path):
		checkGlob(table, suite.Path)
	case project.Ext(suite.Path) != ".gd" && project.Ext(suite.Path) != ".cs" && !suite.IsScene():
		table.Mistake("path", "%s is neither a script nor a scene; use `command` to run other programs", suite.Path)
	case !filepath.IsLocal(suite.Path):
		table.Mistake("path", "%s is outside the project; move it in, or run it with `command`", suite.Path)
	case !exists(r.plan.Project.Abs(suite.Path)):
		suite.Missing = fmt.Sprintf("%s is listed in %s but does not exist; restore it, or remove its entry", suite.Path, plan.ConfigFile)
	}
	checkEngineArgs(table, *suite)
}

func checkEngineArgs(table *tomlfile.Table, suite plan.Suite) {
	for _, arg := range suite.EngineArgs {
		if arg == "--headless" && suite.Display {
			table.Mistake("engine_args", "--headless would draw nothing; remove it")
		}
		if slices.Contains(hidingArgs, arg) {
			table.Mistake("engine_args", "%s changes what runs or waits for input; remove it (the suite's own arguments go in `args`)", arg)
		}
	}
}

func (r reader) canStart(program string, env map[string]string) bool {
	if _, ownPath := env["PATH"]; ownPath {
		return true
	}
	if strings.ContainsAny(program, `/\`) && !filepath.IsAbs(program) {
		program = filepath.Join(r.plan.Root, program)
	}
	_, err := exec.LookPath(program)
	return err == nil
}

// controlReasons leaves out a time-out, which is never a rejection, and the reasons that no process can give.
var controlReasons = []gates.Reason{
	gates.FailVerdict, gates.NoVerdict, gates.NoChecks, gates.ScriptError, gates.EngineError,
	gates.ExitCode, gates.Crash, gates.Skipped, gates.ExpectedError,
}

func (r reader) readControl(table *tomlfile.Table) plan.Control {
	control := plan.Control{Suite: r.readSuite(table), Reason: gates.Reason(table.String("reason")), Match: table.String("match")}
	if isGlob(r.plan.Project, control.Path) {
		table.Mistake("path", "a control is one file; name it, without a pattern")
	}
	if !slices.Contains(controlReasons, control.Reason) {
		table.Mistake("reason", "must say why the control fails, as one of %v", controlReasons)
	}
	if !table.Has("name") {
		control.Name = strings.Join(append([]string{control.Name}, control.Args...), " ")
	}
	return control
}

// tagDisplay lets --skip-tag leave out all that needs a display.
func tagDisplay(suite *plan.Suite) {
	if suite.Display && !slices.Contains(suite.Tags, plan.DisplayTag) {
		suite.Tags = append(suite.Tags, plan.DisplayTag)
	}
}
