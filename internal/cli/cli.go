// Package cli is the command line. Each command is a struct with a Run method, in a file of its own.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"gdgate/internal/plan"
	"gdgate/internal/report/ci"
	"gdgate/internal/report/terminal"
	"gdgate/suites"
)

// The exit codes. A signal gives 128 plus its number.
const (
	exitGreen     = 0
	exitRed       = 1
	exitRefused   = 2
	exitUntrusted = 3
)

// Program is what main hands over.
type Program struct {
	Args   []string
	Stdout io.Writer
	// Stderr takes the place of Stdout when that is kept for data.
	Stderr  io.Writer
	Version string
	// Lab is the example project.
	Lab fs.FS
}

// Interruption is the cause with which main ends the context.
type Interruption struct{ Signal syscall.Signal } //nolint:errname // it is a cause, not a fault

func (i Interruption) Error() string { return i.Signal.String() }

// exitError ends a command that has said all that there is to say.
type exitError int

func (e exitError) Error() string { return fmt.Sprintf("exit code %d", int(e)) }

// flags may stand before or after any command. Were they a command's own, `gdgate --strict check`
// would read as a run with the filter "check".
type flags struct {
	Dir     string           `short:"C" name:"directory" placeholder:"DIR" help:"Look for the project from this folder."`
	Godot   string           `placeholder:"PATH" help:"The Godot executable to use."`
	Timeout *time.Duration   `placeholder:"2m" help:"Time limit for each suite, and for the type-check."`
	Strict  bool             `help:"Fail on warnings too."`
	Jobs    *int             `short:"j" placeholder:"N" help:"Run at most N processes at once."`
	Tag     []string         `placeholder:"TAG" help:"Only the suites with this tag."`
	SkipTag []string         `placeholder:"TAG" help:"Leave out the suites with this tag."`
	Staged  bool             `help:"Test what git would commit, not the working tree."`
	Verbose bool             `short:"v" help:"Show every self-test, problem and log."`
	Quiet   bool             `short:"q" help:"Show only the problems and the last line."`
	Live    bool             `help:"Show what the suites print, as they print it."`
	Color   string           `enum:"auto,always,never" default:"auto" help:"auto, always or never."`
	Reports reportFlags      `embed:""`
	Version kong.VersionFlag `help:"Print the version."`
}

type commands struct {
	flags `embed:""`

	Run      runCommand      `cmd:"" default:"withargs" help:"Type-check the project and run its test suites (the default)."`
	Check    checkCommand    `cmd:"" help:"Only type-check: load every script, scene and resource, and report their errors."`
	Smoke    smokeCommand    `cmd:"" help:"Run the main scene, or others, for some seconds, and fail on any error. Needs no tests."`
	Debug    debugCommand    `cmd:"" help:"Run one suite under Godot's debugger, so that breakpoint works. It is not judged."`
	Controls controlsCommand `cmd:"" help:"Only test gdgate on this set-up, with tests that are broken on purpose."`
	List     listCommand     `cmd:"" help:"Show what would run, and what would not."`
	Pin      pinCommand      `cmd:"" help:"Record the suites and their numbers of checks in gdgate.lock, so that losing one fails, and accept the findings of today."`
	Approve  approveCommand  `cmd:"" help:"Take the pictures that are compared, and make them the baselines."`
	New      newCommand      `cmd:"" help:"Write a suite for a script or a scene, with a failing test for each public function."`
	Kit      kitCommand      `cmd:"" help:"The GDScript kit for writing suites."`
	Watch    watchCommand    `cmd:"" help:"Run what a change affects, on each save."`
	Init     initCommand     `cmd:"" help:"Write a first gdgate.toml from a trial run, and accept today's leftovers."`
	Doctor   doctorCommand   `cmd:"" help:"Show which engine, project and hook were found."`
	Demo     demoCommand     `cmd:"" help:"Run an example project: first passing, then with a bug that Godot alone would pass."`

	Cover       coverCommand       `cmd:"" help:"Run the suites, and show which lines of the game never ran."`
	Mutate      mutateCommand      `cmd:"" help:"Put small bugs in a copy of the game, and show those that no suite notices."`
	FailsBefore failsBeforeCommand `cmd:"" help:"Show that new and changed suites fail on the code as it was."`

	Hook       hookCommand       `cmd:"" help:"Install or remove the pre-commit hook."`
	Merge      mergeCommand      `cmd:"" help:"Join the reports of a run that was split with --shard."`
	Engine     engineCommand     `cmd:"" help:"Get an official build of Godot."`
	Completion completionCommand `cmd:"" help:"Print the completion script for a shell."`
}

// app is what every command is given.
type app struct {
	Program
	flags
	ctx    context.Context
	screen *terminal.Screen
	github *ci.GitHub
	// data is standard output itself, for what a program is to read.
	data io.Writer
	// cwd is where the user stands. Paths on the command line and in findings are relative to it.
	cwd string
	// untouched is the plan that was loaded, if the project has no settings and no pinned finding yet.
	untouched *plan.Plan
}

// Main runs one command and returns its exit code.
func Main(ctx context.Context, program Program) int {
	a := &app{Program: program, ctx: ctx}
	a.reserveStdout()
	a.noticeGitHub()
	a.screen = terminal.NewScreen(a.Stdout, "auto")
	err := a.runCommandLine()
	if exit, said := errors.AsType[exitError](err); said {
		return int(exit)
	}
	switch {
	case ctx.Err() != nil:
		a.screen.Ended()
		a.screen.Line(terminal.Bad, "INTERRUPTED", "  stopped before a result")
		return a.interruptedCode()
	case err != nil:
		a.tellGitHubRefusal(err)
		a.screen.Refusal(err)
		return exitRefused
	}
	return exitGreen
}

func (a *app) interruptedCode() int {
	interruption, _ := errors.AsType[Interruption](context.Cause(a.ctx))
	return 128 + int(cmp.Or(interruption.Signal, syscall.SIGINT))
}

func newParser(line *commands, program Program, exit func(int)) *kong.Kong {
	return kong.Must(line, kong.Name("gdgate"), kong.Description("A test runner for Godot projects that passes only when the tests really ran. A suite is one test file."),
		kong.Writers(program.Stdout, program.Stdout), kong.Exit(exit), kong.Vars{"version": "gdgate " + program.version()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
}

func (a *app) runCommandLine() error {
	if a.completes() {
		return nil
	}
	var line commands
	answered := false // by --help or --version
	parsed, err := newParser(&line, a.Program, func(int) { answered = true }).Parse(a.Args)
	if answered {
		return nil
	} else if err != nil {
		return fmt.Errorf("%w; see `gdgate --help`", err)
	}
	a.flags, a.screen = line.flags, terminal.NewScreen(a.Stdout, line.Color)
	a.Reports.stdout = a.data
	if a.cwd, err = os.Getwd(); err != nil {
		return fmt.Errorf("cannot tell the current folder: %w; change to one that exists", err)
	}
	if owner, ok := parsed.Selected().Target.Addr().Interface().(interface{ ownReports() []reportFile }); ok {
		a.Reports.own = owner.ownReports()
	}
	if err := a.Reports.prepare(parsed.Selected()); err != nil {
		return err
	}
	if err := cmp.Or(a.checkFlags(), a.checkStaged(parsed.Selected())); err != nil {
		return err
	}
	return parsed.Run(a)
}

func (a *app) checkFlags() error {
	switch info, err := os.Stat(a.dir()); {
	case err != nil || !info.IsDir():
		return fmt.Errorf("-C %s is not a folder; name the project's folder", a.Dir)
	case a.Timeout != nil && *a.Timeout <= 0:
		return errors.New("--timeout must be above zero, such as 30s or 2m")
	case a.Quiet && (a.Verbose || a.Live):
		return errors.New("-q hides what -v and --live show; leave one out")
	case a.Jobs != nil && *a.Jobs < 1:
		return errors.New("-j must be at least 1")
	}
	return nil
}

func (p Program) version() string {
	if info, ok := debug.ReadBuildInfo(); ok && p.Version == "" && info.Main.Version != "(devel)" {
		p.Version = info.Main.Version
	}
	return cmp.Or(p.Version, "development build")
}

// dir is the absolute folder from which the project is looked for.
func (a *app) dir() string {
	if filepath.IsAbs(a.Dir) {
		return filepath.Clean(a.Dir)
	}
	return filepath.Join(a.cwd, a.Dir)
}

func (a *app) load() (*plan.Plan, error) {
	p, err := suites.Load(a.dir())
	if err == nil && !p.Configured && len(p.PinnedFindings) == 0 {
		a.untouched = p
	}
	return p, err
}

// shown is a path as the user would type it.
func (a *app) shown(path string) string {
	if relative, err := filepath.Rel(a.cwd, path); err == nil {
		return filepath.ToSlash(relative)
	}
	return path
}
