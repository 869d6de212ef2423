package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"gdgate/internal/command/debug"
	"gdgate/internal/plan"
	"gdgate/internal/report/terminal"
)

const editorPort = 6007

type debugCommand struct {
	Suite     string `arg:"" help:"One suite, or one test as FILE::test_name."`
	testFlags `embed:""`
	Window    bool   `help:"Show the game in a window."`
	Editor    bool   `help:"Use the debugger of the open Godot editor, not the one in the terminal."`
	Port      *int   `placeholder:"6007" help:"The editor's remote debug port."`
	Seed      *int64 `placeholder:"N" help:"Passed to the suite as GDGATE_SEED."`
	Print     bool   `help:"Only print a shell command that runs the suite without gdgate."`
}

func (c *debugCommand) Run(a *app) error {
	options := debug.Options{Window: c.Window, Prompt: !c.Editor && !c.Print, Seed: strings.Join(given(c.Seed), "")}
	if c.Print {
		a.screen, a.github = terminal.NewScreen(a.Stderr, a.Color), nil
	}
	if a.Attached && options.Prompt {
		return errors.New("--attached and the debugger's prompt would both read standard input; add --editor, or leave out --attached")
	}
	if c.Port != nil && (!c.Editor || *c.Port < 1 || *c.Port > 65535) {
		return errors.New("--port goes with --editor, and must be from 1 to 65535")
	} else if c.Editor {
		options.EditorPort = *cmp.Or(c.Port, new(editorPort))
	}
	p, err := a.load()
	if err != nil {
		return err
	}
	request := a.request(c.Suite)
	request.Tests = c.Tests
	resolved, err := plan.Resolve(p, *request)
	if err != nil {
		return err
	}
	process, err := debug.Prepare(a.ctx, resolved, options, a.printer().Note)
	if err != nil {
		return err
	}
	switch {
	case c.Print:
		_, err = fmt.Fprintln(a.data, process.ShellLine(os.Environ()))
		return err
	case c.Editor:
		a.printer().Note("in the editor, Debug > Keep Debug Server Open must be on")
	case process.Prompts:
		a.printer().Note("it stops at `breakpoint`, at an error and at Ctrl-C. Then: bt, p EXPRESSION, n (next), c (continue), q (quit), help. Ctrl-C twice ends it")
	}
	process.Stop = a.detached
	ending, err := process.Run(os.Stdin, a.Stdout, a.Stderr)
	if err != nil {
		return err
	}
	a.screen.Linef("")
	a.screen.Line(terminal.Doubt, "UNTRUSTED", fmt.Sprintf("  a debug run is not judged (%s); for a result, run %s", ending, a.advice("run")))
	return exitError(exitUntrusted)
}
