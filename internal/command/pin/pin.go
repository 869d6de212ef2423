// Package pin makes the next gdgate.lock out of a green run.
package pin

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"gdgate/gates"
	"gdgate/internal/plan"
	"gdgate/internal/plan/pins"
	"gdgate/internal/report"
	"gdgate/internal/sys/files"
	"gdgate/runner"
)

// Result is what was pinned. Only Run is set unless that was green.
type Result struct {
	Run  *report.Run
	Path string
	// Lowered describes each way in which the new pins demand less, or something else, than the old.
	Lowered []string
	// Uncounted names the suites in which no checks were counted.
	Uncounted []string
	// Findings counts the places at which a finding is pinned, and Accepted lists those that were not before.
	Findings int
	Accepted []Accepted
}

// Accepted is a finding that is newly pinned.
type Accepted struct {
	pins.Finding
	Grade gates.Grade
}

// Run runs the gate without the old pins, and writes the new ones if it is green. Unless there is a
// filter, what the checks and the smoke runs find is pinned too, and so is not red. A project with no suites is only checked.
func Run(ctx context.Context, p *plan.Plan, request plan.Request, observer report.Observer) (Result, error) {
	path := filepath.Join(p.Root, plan.LockFile)
	old, err := pins.ReadLock(path)
	if err != nil {
		return Result{}, err
	}
	if p = unpinned(p); len(request.Filters) == 0 {
		p.PinsAll, p.PinnedFindings = true, nil
		if len(p.Suites) == 0 && p.Project != nil {
			request.Scope = plan.CheckOnly
		}
	}
	resolved, err := plan.Resolve(p, request)
	if err != nil {
		return Result{}, err
	}
	if slices.ContainsFunc(resolved.Chosen, func(suite plan.Suite) bool { return len(suite.Only) > 0 }) {
		return Result{}, fmt.Errorf("a single test cannot be pinned; leave %stest out of the filter", plan.TestSeparator)
	}
	run, err := runner.Run(ctx, resolved, observer)
	if err != nil || run.Result() != report.Green {
		return Result{Run: run}, err
	}
	next := pins.Lock{Suites: pinsOf(run, old.Suites, len(request.Filters)+len(request.Tags)+len(request.SkipTags) > 0), Findings: old.Findings}
	if p.PinsAll {
		next.Findings = findingsOf(run, old.Findings, p)
	}
	if len(p.Suites)+len(old.Findings)+len(next.Findings) == 0 {
		return Result{}, p.ErrNoSuites()
	}
	if err := write(path, next); err != nil {
		return Result{}, err
	}
	result := Result{
		Run: run, Path: path, Lowered: old.Suites.Fallen(next.Suites), Uncounted: uncountedIn(run, next.Suites),
		Accepted: acceptedIn(run, old.Findings),
	}
	for _, count := range next.Findings {
		result.Findings += count
	}
	return result, nil
}

func write(path string, lock pins.Lock) error {
	if err := files.Update(path, lock.Format()); err != nil {
		return fmt.Errorf("cannot write %s: %w; make its folder writable", plan.LockFile, err)
	}
	return nil
}

func unpinned(pinned *plan.Plan) *plan.Plan {
	p := *pinned
	p.Suites = slices.DeleteFunc(slices.Clone(p.Suites), func(suite plan.Suite) bool { return suite.Vanished })
	for i := range p.Suites {
		p.Suites[i].Rules.PinnedChecks, p.Suites[i].Rules.PinnedVerdict = 0, ""
	}
	return &p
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
