package typecheck

import (
	"context"

	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/executor"
)

// Start starts the project as the type-check does, loads no file, and returns every error of its first frame.
// It is not ok if the engine did not get that far.
func Start(ctx context.Context, r executor.Executor, logName string) (errors []gates.Finding, ok bool) {
	run := &engineRun{name: logName, limit: max(r.Timeout, check.PlantLimit)}
	r.Pool.Do(ctx, func() { run.load(ctx, r) })
	for _, report := range run.errors {
		errors = append(errors, findingOf(report))
	}
	return errors, run.done
}
