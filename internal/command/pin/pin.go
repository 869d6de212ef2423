// Package pin makes the next gdgate.lock out of a green run.
package pin

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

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
}

// Run runs the gate without the old pins, and writes the new ones if it is green.
func Run(ctx context.Context, p *plan.Plan, request plan.Request, observer report.Observer) (Result, error) {
	path := filepath.Join(p.Root, plan.LockFile)
	old, err := pins.Read(path)
	if err != nil {
		return Result{}, err
	}
	p = unpinned(p)
	resolved, err := plan.Resolve(p, request)
	if err != nil {
		return Result{}, err
	}
	if slices.ContainsFunc(resolved.Chosen, func(suite plan.Suite) bool { return len(suite.Only) > 0 }) {
		return Result{}, fmt.Errorf("a single test cannot be pinned; leave %stest out of the filter", plan.TestSeparator)
	}
	run, err := runner.Run(ctx, p, &request, observer)
	if err != nil || run.Result() != report.Green {
		return Result{Run: run}, err
	}
	next := pinsOf(run, old, len(request.Filters)+len(request.Tags)+len(request.SkipTags) > 0)
	if err := files.Write(path, next.Format()); err != nil {
		return Result{}, fmt.Errorf("cannot write %s: %w; make its folder writable", plan.LockFile, err)
	}
	return Result{Run: run, Path: path, Lowered: old.Fallen(next), Uncounted: uncountedIn(run, next)}, nil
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
