package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"gdgate/internal/command/initconfig"
	"gdgate/internal/command/pin"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/report/terminal"
	"gdgate/internal/scenerun/smoke"
	"gdgate/internal/sys/git"
	"gdgate/internal/sys/text"
	"gdgate/runner"
)

type initCommand struct{}

func (*initCommand) Run(a *app) error {
	p, err := a.load()
	if err != nil {
		return err
	}
	path := filepath.Join(p.Root, plan.ConfigFile)
	if p.Configured {
		return fmt.Errorf("%s already exists and is never overwritten; edit it, or move it away first", a.shown(path))
	}
	if len(p.Suites) == 0 && p.Project != nil && p.Project.MainScene() != "" {
		if _, err := smoke.Add(p, smoke.Request{Play: true}); err != nil {
			return err
		}
	}
	a.Strict = false // the trial finds out whether strict would pass
	p.PinsLeftovers = true
	run, err := a.gate(p, a.request())
	if err != nil {
		return err
	}
	trial := initconfig.Trial{Plan: p, Run: run, HasAddons: run.Typecheck.PassedOver > 0}
	if trial.HasAddons && run.Typecheck.Result == report.Pass {
		if trial.AddonsPass, err = a.addonsPass(run); err != nil {
			return err
		}
	}
	a.untouched = nil
	if run.Result() == report.Untrusted || a.ctx.Err() != nil {
		run.Interrupted = a.ctx.Err() != nil
		a.printer().Note(plan.ConfigFile + " is not written: the trial run says nothing about the project")
		return a.finish(run)
	}
	if err := createFile(path, trial.Text()); err != nil {
		return fmt.Errorf("cannot write %s: %w; make its folder writable", plan.ConfigFile, err)
	}
	leftovers, err := pin.Leftovers(p, run)
	if err != nil {
		_ = os.Remove(path) // so that init can be run again
		return err
	}
	if leftovers > 0 {
		a.screen.Line(terminal.Doubt, "accepted", fmt.Sprintf("   %s in %s, which lists them; a new one is red",
			text.Plural(leftovers, "leftover"), a.shown(filepath.Join(p.Root, plan.LockFile))))
	}
	a.screen.Linef("wrote      %s; read it, %s", a.shown(path), a.stepsAfterInit(p, run))
	return a.finish(run)
}

// stepsAfterInit names only commands that will work: pin needs a green, and the hook a repository.
func (a *app) stepsAfterInit(p *plan.Plan, run *report.Run) string {
	if pinWouldPass(run) {
		return "then mend what is broken above, or accept it with " + a.advice("pin")
	}
	if run.Result() != report.Green {
		return "fix what failed above, then run " + a.advice("run")
	}
	if _, err := git.Open(a.ctx, p.Root); err != nil {
		return "then run " + a.advice("pin")
	}
	return "then run " + a.advice("pin") + " and " + a.advice("hook install")
}

// addonsPass has the trial's pins and no more, so that it ends as the next run would with the addons checked.
func (a *app) addonsPass(trial *report.Run) (bool, error) {
	p, err := a.load()
	if err != nil {
		return false, err
	}
	p.Check.Addons, p.PinnedFindings = true, pin.UsedIn(trial)
	request := a.request()
	request.Scope, request.Strict = plan.CheckOnly, initconfig.PassesStrict(trial)
	a.screen.Began("type-check of the addons")
	defer a.screen.Ended()
	resolved, err := plan.Resolve(p, *request)
	if err != nil {
		return false, err
	}
	run, err := runner.Run(a.ctx, resolved, nil)
	return err == nil && run.Result() == report.Green && len(run.Typecheck.Warnings) <= len(trial.Typecheck.Warnings), err
}

// createFile never replaces a file, even one that appeared during the trial.
func createFile(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path)
	}
	return err
}
