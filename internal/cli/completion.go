package cli

import (
	"gdgate/internal/cli/complete"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"bash, zsh or fish."`
}

func (c *completionCommand) Run(a *app) error {
	script, err := complete.Script(c.Shell)
	if err == nil {
		_, err = a.Stdout.Write(script)
	}
	return err
}

// completes answers the completion scripts. A half-typed line would not get through the parser.
func (a *app) completes() bool {
	if len(a.Args) == 0 || a.Args[0] != "__complete" {
		return false
	}
	complete.Answer(a.Stdout, newParser(&commands{}, a.Program, func(int) {}).Model.Node, a.Args[1:])
	return true
}
