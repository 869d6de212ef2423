// Package approve makes baselines of the pictures of a run in which nothing else is wrong.
package approve

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/scenerun/screenshot"
	"gdgate/runner"
)

// againFolder, among a run's logs, is for the second run.
const againFolder = "again"

// Result is what was approved. Nothing was, unless Run is green.
type Result struct {
	Run *report.Run
	// Written has the pictures that became baselines, and Kept counts those that were as theirs already.
	Written []report.Picture
	Kept    int
}

// Run takes the pictures of the chosen suites. Those that are new or changed are taken once more, in a run
// that again is told of, since a picture that differs each time would make a baseline that is always red.
func Run(ctx context.Context, p *plan.Plan, request plan.Request, observer report.Observer, again func() report.Observer) (Result, error) {
	approving, err := comparing(p, request)
	if err != nil {
		return Result{}, err
	}
	var result Result
	result.Run, err = runner.Run(ctx, withPurpose(approving, plan.ToApprove, ""), observer)
	if err != nil || result.Run.Result() != report.Green {
		return result, err
	}
	first, baselines := result.Run, screenshot.BaselinesIn(p.Root)
	waiting := screenshot.BaselinesIn(filepath.Join(first.Out, againFolder))
	differing, err := setAside(first, waiting)
	if err != nil {
		return result, fmt.Errorf("cannot set the pictures aside: %w; see that the disk has room", err)
	}
	if len(differing) > 0 {
		chosen := plan.Keep(approving.Chosen, func(suite plan.Suite) bool { return slices.Contains(differing, suite.Name) })
		confirming := withPurpose(approving.Narrow(chosen), plan.ToConfirm, waiting)
		confirming.Workspace.Out, confirming.Notes = filepath.Join(first.Out, againFolder), nil
		if second, err := runner.Run(ctx, confirming, again()); err != nil || second.Result() != report.Green {
			return Result{Run: second}, err
		}
	}
	if err := result.write(waiting, baselines); err != nil {
		return result, fmt.Errorf("cannot write a baseline: %w; make %s writable, and approve again", err, plan.BaselinesFolder)
	}
	return result, nil
}

func comparing(p *plan.Plan, request plan.Request) (*plan.Resolved, error) {
	if !slices.ContainsFunc(p.Suites, plan.Suite.Compares) {
		return nil, errors.New("no suite compares pictures; set compare = true on a [[screenshot]] in " + plan.ConfigFile + ", or call the kit's check_picture")
	}
	resolved, err := plan.Resolve(p, request)
	if err != nil {
		return nil, err
	}
	chosen := plan.Keep(resolved.Chosen, plan.Suite.Compares)
	if len(chosen) == 0 {
		return nil, fmt.Errorf("no picture is compared by %s; choose other suites, or set compare = true on its [[screenshot]]", report.Some(plan.NamesOf(resolved.Chosen)))
	}
	return resolved.Narrow(chosen), nil
}

func withPurpose(p *plan.Resolved, purpose plan.Purpose, baselines screenshot.Baselines) *plan.Resolved {
	suites := slices.Clone(p.Chosen)
	for i, suite := range suites {
		suites[i] = suite.WithPurpose(purpose, string(baselines))
	}
	return p.Narrow(suites)
}

func differs(picture report.Picture) bool {
	return picture.Result == screenshot.New || picture.Result == screenshot.Changed
}

// setAside copies all the pictures of each suite that has one to approve, and names those suites.
func setAside(run *report.Run, waiting screenshot.Baselines) (names []string, err error) {
	if err := os.RemoveAll(filepath.Dir(string(waiting))); err != nil {
		return nil, err
	}
	for _, suite := range run.Suites {
		if !slices.ContainsFunc(suite.Pictures, differs) {
			continue
		}
		names = append(names, suite.Name)
		for _, picture := range suite.Pictures {
			if picture.Result == screenshot.Unused {
				continue
			}
			taken := filepath.FromSlash(picture.Picture)
			if !filepath.IsAbs(taken) {
				taken = filepath.Join(run.Base, taken)
			}
			if err := waiting.Approve(picture.Key, taken); err != nil {
				return nil, err
			}
		}
	}
	return names, nil
}

// write approves the very files that the second run was held to.
func (r *Result) write(waiting, baselines screenshot.Baselines) error {
	for _, suite := range r.Run.Suites {
		for _, picture := range suite.Pictures {
			if picture.Result == screenshot.Same {
				r.Kept++
			} else if differs(picture) {
				if err := baselines.Approve(picture.Key, waiting.Path(picture.Key)); err != nil {
					return err
				}
				r.Written = append(r.Written, picture)
			}
		}
	}
	if r.Kept == 0 {
		return nil
	}
	return baselines.Hide()
}
