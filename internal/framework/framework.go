// Package framework gates the test files of GUT and gdUnit4. It starts a framework's own command
// line through a launcher that marks in the output where each file and test begins and ends, and
// gives each file a result of its own. It starts no process.
//
// All that is particular to a framework stands in its one file, which registers a Framework.
package framework

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
)

// Framework describes one test framework. Its paths are relative to the project.
type Framework struct {
	Name string
	// releases has those that gdgate can run, oldest first.
	releases []release
	// addon is its folder, and entry the script of its command line.
	addon, entry string
	// A test file extends baseClass, which baseFile declares.
	baseClass, baseFile string
	// classes matches the name of one of its global classes.
	classes *regexp.Regexp
	// declaring has the calls with which a test can declare an error.
	declaring []string
	// hooks matches "file:function" of a hook, or of the framework's code that runs one.
	hooks *regexp.Regexp
	// hookDeclared matches the source of a file that has a hook.
	hookDeclared *regexp.Regexp
	// hookFailure, unless it is "", starts the error with which the framework says that a hook failed.
	hookFailure string
	// assertion is a statement that demands that its two numbers be equal. hook runs before each test.
	assertion, hook string
	draft           Draft

	readSettings func(*project.Project) (Settings, error)
	// listener is the body of the launcher. It calls the functions in launcher.go.
	listener string
	// command returns the arguments of entry, and the file in which the JUnit report will be.
	command func(Order) (args []string, report string, err error)

	// readSummary is shown each line of standard output that belongs to no file.
	readSummary func(line string, into *summary)
	// summaryStart begins the first line of the totals, which come before the last file is known to have ended.
	summaryStart string
	// exitFailed has the exit codes of a whole run, and says whether each means that a test failed.
	exitFailed map[int]bool
	// describes reports whether a part of the JUnit report is about the file with this engine
	// path, before which this many others began.
	describes func(part reportedSuite, path string, turn int) bool
}

var registry []*Framework

func register(f *Framework) *Framework {
	registry = append(registry, f)
	return f
}

// Settings is what a framework's own configuration says about a project.
type Settings struct {
	// Scope is nil unless the configuration says which files are tests.
	Scope func(path string) bool
	// Source is where the configuration stands.
	Source string
	// Gone has the files and folders that it names but that are not there.
	Gone []string
	// Notes tell of each setting that is overridden, and of tests that cannot be run.
	Notes []string

	// example is a path at which a new test file would be run.
	example string
	// options is for the framework's command.
	options map[string]any
}

// Use is a framework as one project uses it.
type Use struct {
	*Framework
	Settings
	// Version is what the addon gives as its own, or "".
	Version string
	// Files has the scripts that extend its base class.
	Files []string
	// Unusable says why the framework cannot run here, or is "".
	Unusable string
}

// File is a script that extends a framework's base class.
type File struct {
	*Use
	Tests []Function
	// mayDeclare means that its source has a call that declares an error.
	mayDeclare bool
	hasHooks   bool
}

// Setup spells out what gdgate tells the framework, and expects of it, for this file.
func (f *File) Setup() string {
	return fmt.Sprint(f.Use.Setup(), f.Tests, f.mayDeclare, f.hasHooks)
}

// Setup spells out what gdgate tells the framework for every file.
func (u *Use) Setup() string { return fmt.Sprintln(u.Name, u.Version, u.options) }

// Find returns the test files of every framework by path, and the frameworks that are in use.
func Find(game *project.Project) (map[string]*File, []*Use, error) {
	files := map[string]*File{}
	var uses []*Use
	for _, f := range registry {
		use := &Use{Framework: f}
		for name, script := range game.Scripts {
			if lineage, extends := f.lineage(game, script); extends {
				files[name], use.Files = use.read(lineage), append(use.Files, name)
			}
		}
		if len(use.Files) == 0 && !game.Has(f.entry) {
			continue
		}
		if !game.Has(f.entry) {
			use.Unusable = f.Name + " is not installed: there is no " + f.entry + "; restore the addon"
		}
		use.Version = f.versionIn(game)
		var err error
		if use.Settings, err = f.readSettings(game); err != nil {
			return nil, nil, err
		}
		uses = append(uses, use)
	}
	return files, uses, nil
}

// lineage returns a test file and its ancestors below the framework's base class, which need not be installed.
func (f *Framework) lineage(game *project.Project, script *project.Script) (own []*project.Script, extends bool) {
	if strings.HasPrefix(script.Path, f.addon) {
		return nil, false
	}
	line := game.Lineage(script)
	at := slices.IndexFunc(line, func(s *project.Script) bool {
		if parent := game.Parent(s); parent != nil {
			return parent.Path == f.baseFile
		}
		return s.Extends.Name == f.baseClass || s.Extends.Path != "" && game.Resolve(s.Path, s.Extends.Path) == f.baseFile
	})
	return line[:at+1], at >= 0
}

func (u *Use) read(lineage []*project.Script) *File {
	file := &File{Use: u}
	for _, script := range lineage {
		file.Tests = append(file.Tests, u.functionsOf(script)...)
		file.hasHooks = file.hasHooks || u.hookDeclared.MatchString(script.Source)
		file.mayDeclare = file.mayDeclare || slices.ContainsFunc(u.declaring, func(call string) bool { return strings.Contains(script.Source, call) })
	}
	return file
}
