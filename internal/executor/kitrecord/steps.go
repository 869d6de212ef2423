package kitrecord

import (
	"fmt"

	"gdgate/internal/framework"
)

// maxSteps bounds those that are kept of one test. The last are kept, since they lead to its failure.
const maxSteps = 1000

// beginStep adds a step as failed, which it stays if the process ends during it.
func (r *Record) beginStep(e entry) {
	step := framework.Step{Name: e.Step, Status: framework.Fail}
	step.File, step.Line = splitPlace(e.Place)
	r.running.Steps = append(r.running.Steps, step)
	if len(r.running.Steps) > maxSteps {
		r.running.Steps = r.running.Steps[1:]
	}
}

func (r *Record) endStep(e entry) {
	if len(r.running.Steps) == 0 {
		return
	}
	step := &r.running.Steps[len(r.running.Steps)-1]
	step.Seconds, step.Picture, step.Tree = e.Seconds, e.Picture, e.Tree
	if *e.Stepped {
		step.Status = framework.Pass
	}
}

// failedStep is the step at which a test stopped, if there is one.
func failedStep(test framework.Test) (framework.Step, bool) {
	for _, step := range test.Steps {
		if step.Status == framework.Fail {
			return step, true
		}
	}
	return framework.Step{}, false
}

// during names a test, and the step at which it stopped.
func (r *Record) during(owner string) string {
	for _, test := range r.tests {
		if step, stopped := failedStep(test); stopped && test.Name == owner {
			return fmt.Sprintf("%s, at line %d: %s", owner, step.Line, step.Name)
		}
	}
	return owner
}
