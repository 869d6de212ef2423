// Package cli is the command line. Each command is a struct with a Run method, in a file of its own.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/report/ci"
	"gdgate/internal/report/stream"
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
	Stdin  io.Reader
	Stdout io.Writer
	// Stderr takes the place of Stdout when that is kept for data.
	Stderr  io.Writer
	Version string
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
	Dir      string           `short:"C" name:"directory" placeholder:"DIR" help:"Look for the project from this folder."`
	Godot    string           `placeholder:"PATH" help:"The Godot executable to use."`
	Timeout  *time.Duration   `placeholder:"2m" help:"Time limit for each suite, and for the type-check."`
	Strict   bool             `help:"Fail on warnings too."`
	Jobs     *int             `short:"j" placeholder:"N" help:"Run at most N processes at once."`
	Tag      []string         `placeholder:"TAG" help:"Only the suites with this tag."`
	SkipTag  []string         `placeholder:"TAG" help:"Leave out the suites with this tag."`
	Staged   bool             `help:"Test what git would commit, not the working tree."`
	Verbose  bool             `short:"v" help:"Show every self-test, problem and log."`
	Quiet    bool             `short:"q" help:"Show only the problems and the last line."`
	Live     bool             `help:"Show what the suites print, as they print it."`
	Color    string           `enum:"auto,always,never" default:"auto" help:"auto, always or never."`
	Reports  reportFlags      `embed:""`
	Stream   bool             `help:"Print the run as it goes, with one JSON object on each line."`
	Attached bool             `help:"Stop when standard input closes or gets a line. For a program that starts gdgate."`
	Version  kong.VersionFlag `help:"Print the version."`
}

type commands struct {
	flags `embed:""`

	Check   checkCommand   `cmd:"" group:"start" help:"Find type errors and broken references. Needs no tests."`
	Smoke   smokeCommand   `cmd:"" group:"start" help:"Run the game for some seconds, and fail on any error. Needs no tests."`
	Explore exploreCommand `cmd:"" group:"start" help:"Play the game for minutes, and find the errors that lie deep in it. Needs no tests."`
	Export  exportCommand  `cmd:"" group:"start" help:"Export the game, and check and run what would ship. Needs no templates."`
	Init    initCommand    `cmd:"" group:"start" help:"Set gdgate up for this project, in gdgate.toml."`
	Run     runCommand     `cmd:"" group:"start" default:"withargs" help:"Check the project and run its tests (the default)."`
	Hook    hookCommand    `cmd:"" group:"start" help:"Run gdgate before each commit."`

	New    newCommand    `cmd:"" group:"write" help:"Write a first test file for a script or a scene."`
	Record recordCommand `cmd:"" group:"write" help:"Play the game in a window, and save that as a test."`
	Kit    kitCommand    `cmd:"" group:"write" help:"Install the GDScript kit for writing tests."`
	Watch  watchCommand  `cmd:"" group:"write" help:"Run what a change affects, on each save."`
	Debug  debugCommand  `cmd:"" group:"write" help:"Run one test file under Godot's debugger."`
	List   listCommand   `cmd:"" group:"write" help:"Show what would run, and what would not."`

	Pin     pinCommand     `cmd:"" group:"accept" help:"Accept today's findings and test counts, so that only new faults fail."`
	Approve approveCommand `cmd:"" group:"accept" help:"Accept today's screenshots."`

	Cover       coverCommand       `cmd:"" group:"judge" help:"Show which lines of the game no test runs."`
	Mutate      mutateCommand      `cmd:"" group:"judge" help:"Put small bugs in a copy of the game, and show those that no test notices."`
	FailsBefore failsBeforeCommand `cmd:"" group:"judge" help:"Show that new tests fail on the code as it was."`

	Explain    explainCommand    `cmd:"" group:"setup" help:"Say what a rule finds, and how to repair it."`
	Doctor     doctorCommand     `cmd:"" group:"setup" help:"Show which engine, project and hook were found."`
	Demo       demoCommand       `cmd:"" group:"setup" help:"See gdgate catch a bug that Godot alone would pass."`
	Controls   controlsCommand   `cmd:"" group:"setup" help:"Only run gdgate's test of itself."`
	Engine     engineCommand     `cmd:"" group:"setup" help:"Get an official build of Godot."`
	Merge      mergeCommand      `cmd:"" group:"setup" help:"Join the reports of a run that was split with --shard."`
	Completion completionCommand `cmd:"" group:"setup" help:"Print the completion script for a shell."`
}

var commandGroups = kong.Groups{
	"start": "Start here:", "write": "Write and run tests:", "accept": "Accept a change:", "judge": "Test your tests:", "setup": "Set-up and CI:",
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
	// stream is nil unless one was asked for.
	stream *stream.Stream
	again  report.Again
	// detached is closed when --attached ends the command. Unlike the context, it outlasts a Ctrl-C.
	detached chan struct{}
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
	case a.ctx.Err() != nil:
		_ = a.stream.End(&report.Run{Interrupted: true})
		a.screen.Ended()
		a.screen.Line(terminal.Bad, "INTERRUPTED", "  stopped before a result")
		return a.interruptedCode()
	case err != nil:
		a.tellGitHubRefusal(err)
		a.refuse(err)
		return exitRefused
	}
	return exitGreen
}

func (a *app) interruptedCode() int {
	interruption, _ := errors.AsType[Interruption](context.Cause(a.ctx))
	return 128 + int(cmp.Or(interruption.Signal, syscall.SIGINT))
}

func newParser(line *commands, program Program, exit func(int)) *kong.Kong {
	const description = "Finds what is broken in a Godot game, and passes only when your tests really ran. A suite is one test file."
	return kong.Must(line, kong.Name("gdgate"), kong.Description(description), commandGroups,
		kong.Writers(program.Stdout, program.Stdout), kong.Exit(exit), kong.Vars{"version": "gdgate " + program.version()},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true, NoExpandSubcommands: true}))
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
		a.openStream(a.asksFor("watch"))
		return fmt.Errorf("%w; see `gdgate --help`", err)
	}
	command := parsed.Selected()
	a.flags, a.screen = line.flags, terminal.NewScreen(a.Stdout, line.Color)
	a.Reports.stdout, a.Reports.takesRefusal = a.data, a.Reports.JSON == toStdout
	a.cwd, err = os.Getwd()
	a.openStream(command.Name == "watch")
	if err != nil {
		return fmt.Errorf("cannot tell the current folder: %w; change to one that exists", err)
	}
	a.useAgain("")
	if owner, ok := command.Target.Addr().Interface().(interface{ ownReports() []reportFile }); ok {
		a.Reports.own = owner.ownReports()
	}
	if err := a.Reports.prepare(command); err != nil {
		return err
	}
	if err := cmp.Or(a.checkFlags(), a.checkStream(command), a.checkStaged(command)); err != nil {
		return err
	}
	if a.Attached {
		a.attach()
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
