package cli

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"gdgate/internal/plan"
	"gdgate/internal/plan/pins"
	"gdgate/internal/report"
	"gdgate/internal/report/terminal"
	"gdgate/internal/sys/files"
)

type pinCommand struct {
	reporting
	Filters []string `arg:"" optional:"" name:"filter" help:"Pin only these suites, and keep the other pins."`
}

func (c *pinCommand) Run(a *app) error {
	p, err := a.load()
	if err != nil {
		return err
	}
	path := filepath.Join(p.Root, plan.LockFile)
	old, err := pins.Read(path)
	if err != nil {
		return err
	}
	p.Suites = slices.DeleteFunc(p.Suites, func(suite plan.Suite) bool { return suite.Vanished })
	for i := range p.Suites {
		p.Suites[i].Rules.PinnedChecks, p.Suites[i].Rules.PinnedVerdict = 0, ""
	}
	request := a.request(c.Filters...)
	if chosen, _ := p.Select(request.Selection); slices.ContainsFunc(chosen, func(suite plan.Suite) bool { return len(suite.Only) > 0 }) {
		return fmt.Errorf("a single test cannot be pinned; leave %stest out of the filter", plan.TestSeparator)
	}
	run, err := a.gate(p, request)
	if err != nil {
		return err
	}
	if run.Result() != report.Green {
		a.printer().Note(plan.LockFile + " is unchanged: only a green run is pinned")
		return a.finish(run)
	}
	pins := pinsOf(run, old, len(c.Filters)+len(a.Tag)+len(a.SkipTag) > 0)
	if err := files.Write(path, pins.Format()); err != nil {
		return fmt.Errorf("cannot write %s: %w; make its folder writable", plan.LockFile, err)
	}
	for _, fall := range old.Fallen(pins) {
		a.screen.Line(terminal.Doubt, "lowered", "  "+fall)
	}
	if uncounted := uncountedIn(run, pins); len(uncounted) > 0 {
		a.printer().Note(fmt.Sprintf("no checks were counted in %s, so the pin cannot tell when some stop running. "+
			"Print `ok TEXT` for each check, or the number in the verdict, as in `NAME TEST: PASS - 12 checks`; then pin again", report.Some(uncounted)))
	}
	a.screen.Linef("pinned   %s in %s", report.Plural(len(run.Suites), "suite"), a.shown(path))
	return a.finish(run)
}

// pinsOf keeps the old pin of a suite that was left out or skipped: this run says nothing about it.
func pinsOf(run *report.Run, old pins.Pins, filtered bool) pins.Pins {
	pinned := pins.Pins{}
	if filtered {
		maps.Copy(pinned, old)
	}
	for _, suite := range run.Suites {
		pinned[suite.Name] = pins.Pin{Checks: suite.Checks, Verdict: suite.Verdict}
		if suite.Skipped != "" {
			pinned[suite.Name] = old[suite.Name]
		}
	}
	return pinned
}

func uncountedIn(run *report.Run, pinned pins.Pins) (names []string) {
	for _, suite := range run.Suites {
		if pinned[suite.Name].Checks == 0 {
			names = append(names, suite.Name)
		}
	}
	return names
}
