package cli

import (
	"gdgate/internal/command/newsuite"
	"gdgate/internal/report/terminal"
	"gdgate/internal/sys/text"
)

type newCommand struct {
	Script string `arg:"" help:"The script or scene to test."`
	Name   string `placeholder:"PATH" help:"Where to write the suite: a .gd file or a folder."`
}

func (c *newCommand) Run(a *app) error {
	p, err := a.load()
	if err != nil {
		return err
	}
	result, err := newsuite.Write(p, newsuite.Request{Subject: c.Script, Name: c.Name, From: a.cwd})
	if err != nil {
		return err
	}
	file := a.shown(p.Project.Abs(result.Path))
	a.screen.Line(terminal.Good, "wrote", "  "+file+": "+text.Plural(len(result.Tests), "test")+" for "+result.Framework)
	if result.Note != "" {
		a.printer().Note(result.Note)
	}
	a.screen.Linef("Each fails until you write it. Run them with: gdgate %s", text.ShellWord(file))
	return nil
}
