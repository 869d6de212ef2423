package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"gdgate/fixtures"
	"gdgate/gates"
	"gdgate/internal/command/demo"
	"gdgate/internal/godot"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/report/terminal"
	"gdgate/internal/sys/proc"
)

type demoCommand struct{}

func (*demoCommand) Run(user *app) error {
	supervisor, err := proc.NewSupervisor()
	if err != nil {
		return err
	}
	defer supervisor.Close()
	engine, err := godot.Find(user.ctx, supervisor, godot.Search{Flag: user.Godot, From: user.cwd, Major: 4})
	if err != nil {
		return err
	}
	a := *user
	a.cwd, a.Dir = filepath.Join(supervisor.Scratch(), "lab"), ""
	a.Tag, a.SkipTag = nil, []string{"slow", "display"}
	if err := demo.Unpack(fixtures.Lab(), a.cwd); err != nil {
		return fmt.Errorf("cannot unpack the example project: %w; free some space", err)
	}

	a.heading("1. The example project as it is, without its slow proofs")
	clean, err := a.demoGate(engine, plan.WholeGate)
	if err != nil {
		return err
	} else if clean.Result() != report.Green {
		return a.exitFor(clean.Result())
	}

	a.heading(fmt.Sprintf("2. %s() becomes %s(), but one suite calls it by name. The bare engine:", demo.OldName, demo.NewName))
	barePassed, err := a.demoBare(supervisor, engine)
	if err != nil {
		return err
	}

	a.heading("3. The same suite under gdgate")
	a.SkipTag = nil
	broken, err := a.demoGate(engine, plan.WholeGate, demo.Suite)
	if err != nil {
		return err
	}
	a.heading(fmt.Sprintf("4. The node %s becomes %s in a scene that no suite opens. gdgate check:", demo.OldNode, demo.NewNode))
	referenceSeen, err := a.demoReference(engine)
	if err != nil {
		return err
	}
	a.screen.Linef("")
	if !barePassed || !referenceSeen || broken.Result() != report.Red || !slices.ContainsFunc(broken.Suites, hasScriptError) {
		a.screen.Line(terminal.Bad, "UNTRUSTED", "  gdgate missed a bug that the demo put in")
		return exitError(exitUntrusted)
	}
	a.screen.Line(terminal.Good, "GREEN", "  gdgate caught a broken suite that the engine passed, and a broken reference")
	return nil
}

func (a *app) heading(text string) {
	a.screen.Linef("")
	a.screen.Line(terminal.Doubt, text, "")
}

func (a *app) demoGate(engine godot.Engine, scope plan.Scope, filters ...string) (*report.Run, error) {
	p, err := a.load()
	if err != nil {
		return nil, err
	}
	request := a.request(filters...)
	request.Scope, request.Godot = scope, engine.Path
	run, err := a.gate(p, request)
	if err != nil || run.Interrupted {
		return nil, cmp.Or(err, a.ctx.Err())
	}
	a.printer().Result(run)
	return run, nil
}

func (a *app) demoBare(supervisor *proc.Supervisor, engine godot.Engine) (passed bool, err error) {
	p, err := a.load()
	if err != nil {
		return false, err
	}
	if err := demo.Rename(p.Project); err != nil {
		return false, err
	}
	a.screen.Linef("$ godot --headless --script %s", demo.Suite)
	lines, code, err := demo.RunBare(a.ctx, supervisor, engine, a.cwd)
	for _, line := range lines {
		a.screen.Linef("%s", line)
	}
	a.screen.Linef("exit code %d", code)
	return code == 0 && slices.Contains(lines, "RUNGS TEST: PASS"), err
}

func (a *app) demoReference(engine godot.Engine) (seen bool, err error) {
	if err := demo.WriteHud(a.cwd, demo.NewNode); err != nil {
		return false, err
	}
	run, err := a.demoGate(engine, plan.CheckOnly)
	return err == nil && run.Result() == report.Red && slices.ContainsFunc(run.Typecheck.Findings, func(f report.Finding) bool { return f.Reason == gates.Wiring }), err
}

func hasScriptError(suite report.Suite) bool {
	return slices.ContainsFunc(suite.Findings, func(f report.Finding) bool { return f.Reason == gates.ScriptError })
}
