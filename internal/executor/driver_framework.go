package executor

import (
	"context"
	"os"
	"path/filepath"

	"gdgate/internal/framework"
	"gdgate/internal/plan"
	"gdgate/internal/sys/proc"
)

// frameworkDriver runs files of GUT or gdUnit4, several to a process. Package framework launches and reads them.
type frameworkDriver struct{ scriptDriver }

func (frameworkDriver) controls(suite plan.Suite) []Control {
	if suite.Missing != "" {
		return nil
	}
	return []Control{Control(suite.Framework.Name)}
}

// run returns the result of the job's own file, which holds those of the others.
func (frameworkDriver) run(ctx context.Context, r Executor, job Job) Result {
	b := &batchRun{Executor: r, job: job, suites: append([]plan.Suite{job.Suite}, job.With...)}
	b.results, b.order.Minor = make([]Result, len(b.suites)), r.Engine.Minor
	if err := b.run(ctx); err != nil {
		for i := range b.results {
			b.results[i].Err = err
		}
	}
	b.results[0].With = b.results[1:]
	return b.results[0]
}

func (frameworkDriver) standalone(r Executor, job Job, dir string) (proc.Spec, error) {
	b := &batchRun{Executor: r, job: job}
	b.order = framework.Order{Dir: dir, Minor: r.Engine.Minor, Unread: true, Entries: []framework.Entry{b.entryFor(job.Suite)}}
	launch, err := b.order.Launch()
	if err != nil {
		return proc.Spec{}, err
	}
	spec, _, err := b.prepareLaunch(launch)
	return spec, err
}

func (b *batchRun) entryFor(suite plan.Suite) framework.Entry {
	entry := framework.Entry{
		File: suite.Framework, Path: suite.EnginePath(), Only: suite.Only, Rules: suite.Rules,
		Artifacts: filepath.Join(b.Out, "artifacts", b.job.logName(suite)),
	}
	_ = os.RemoveAll(entry.Artifacts)
	_ = os.MkdirAll(entry.Artifacts, 0o755)
	return entry
}
