package cli

import (
	"errors"

	"gdgate/internal/plan"
)

// testFlags chooses among the tests of a suite.
type testFlags struct {
	Tests []string `short:"k" name:"test" sep:"none" placeholder:"PATTERN" help:"Only the tests with this in their names. It may be a glob."`
}

type failedFlag struct {
	Failed bool `help:"Only the suites that were red or unfinished last time."`
}

type failFastFlag struct {
	FailFast bool `help:"Stop at the first suite that fails."`
}

type changedFlag struct {
	Changed bool `help:"Only the suites that the uncommitted changes can affect."`
}

// suiteFlags are those of every command that runs the project's own suites.
type suiteFlags struct {
	Filters      []string `arg:"" optional:"" name:"filter" help:"A path, a glob or part of a suite's name."`
	testFlags    `embed:""`
	failFastFlag `embed:""`
	Repeat       int    `default:"1" placeholder:"N" help:"Run each suite N times, and fail if any run does."`
	Seed         *int64 `placeholder:"N" help:"Passed to suites as GDGATE_SEED. Repeats count up from it."`
}

func (f suiteFlags) request(a *app) (*plan.Request, error) {
	request := a.request(f.Filters...)
	request.Tests, request.FailFast = f.Tests, f.FailFast
	request.Repeat, request.Seed = f.Repeat, f.Seed
	return request, checkRepeat(f.Repeat)
}

func checkRepeat(times int) error {
	if times < 1 || times > 1_000_000 {
		return errors.New("--repeat must be from 1 to 1000000")
	}
	return nil
}

// revisionOf is "" if --since was not given.
func revisionOf(since *string) (string, error) {
	switch {
	case since == nil:
		return "", nil
	case *since == "":
		return "", errors.New("--since is empty; name a commit, such as origin/main")
	}
	return *since, nil
}
