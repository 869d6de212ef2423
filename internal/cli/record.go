package cli

import (
	"context"
	"errors"

	"gdgate/internal/command/kit"
	"gdgate/internal/command/record"
	"gdgate/internal/report/terminal"
	"gdgate/internal/sys/text"
)

type recordCommand struct {
	File  string `arg:"" help:"The new test file, such as tests/test_first_level.gd."`
	Scene string `placeholder:"PATH" help:"The scene to start, in place of the main scene."`
}

func (c *recordCommand) Run(a *app) error {
	p, err := a.load()
	if err != nil {
		return err
	}
	result, err := record.Record(a.ctx, p, record.Request{File: c.File, Scene: c.Scene, From: a.cwd, Output: a.Stderr, Tell: a.printer().Note})
	// Ctrl-C is a way to end the recording, so each ending is told here, and not as an interruption.
	if errors.Is(err, context.Canceled) {
		return err
	} else if err != nil {
		a.screen.Refusal(err)
		return exitError(exitRefused)
	}
	if result.InstalledKit {
		a.screen.Line(terminal.Good, "installed", "  the kit in "+a.shown(p.Project.Abs(kit.Dir)))
	}
	file := a.shown(p.Project.Abs(result.Path))
	a.screen.Line(terminal.Good, "wrote", "  "+file+": "+text.Plural(result.Steps, "step"))
	a.screen.Linef("Add what you expect to see, and run it with: gdgate %s", text.ShellWord(file))
	return exitError(exitGreen)
}
