package mutate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"gdgate/internal/godot/deps"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/session"
)

// mutantsPerWorker is the fewest that repay the controls of one more copy.
const mutantsPerWorker = 12

// mutationRun is the state of one run, which its workers share.
type mutationRun struct {
	session   *session.Session
	game      *project.Project
	graph     *deps.Graph
	suites    []plan.Suite
	mutants   []mutant
	witnesses []*witness
	workers   []*worker
	// alone is held to write by a serial suite, and to read by any other.
	alone sync.RWMutex

	// mu guards the report, the observer and the counts while workers run.
	mu              sync.Mutex
	run             *report.Run
	observer        Observer
	done, survivors int
}

func (c *mutationRun) note(text string) {
	c.run.Notes = append(c.run.Notes, text)
	c.observer.Note(text)
}

func (c *mutationRun) judgeAll(ctx context.Context, base *session.Copy) error {
	if len(c.mutants) == 0 {
		return nil
	}
	if err := c.hire(ctx, base); err != nil || !report.AllAsPlanted(c.run.Controls) {
		return err
	}
	err := c.recordAll(ctx)
	if err == nil {
		err = c.surveyAll(ctx)
	}
	if err == nil {
		err = c.judgeMutants(ctx)
	}
	control := report.Control{Name: "the unmutated copy, between mutants", Want: "pass", Got: "pass", AsPlanted: true}
	if unsteady, ok := errors.AsType[unsteadyError](err); ok {
		control.Got, control.AsPlanted, control.Log = unsteady.Error(), false, base.Paths().Path(unsteady.log)
		control.Cause = "The suite also fails on the unchanged game, so its catches mean nothing. Find the cause with --repeat, or mark it `serial` if it cannot run beside itself."
		c.withdrawCatches(unsteady.by)
	} else if err != nil {
		return err
	}
	c.run.Controls = append(c.run.Controls, control)
	return nil
}

func (c *mutationRun) withdrawCatches(by string) {
	for i := range c.run.Mutation.Mutants {
		if entry := &c.run.Mutation.Mutants[i]; entry.By == by {
			entry.Fate, entry.Note = report.Unjudged, "the suite also fails on the unchanged game"
		}
	}
}

// hire makes the workers' copies, and proves the controls in each.
func (c *mutationRun) hire(ctx context.Context, base *session.Copy) error {
	c.observer.Phase("self-test in each copy")
	for i := range min(c.session.Executor.Pool.Cores(), 1+len(c.mutants)/mutantsPerWorker) {
		private, err := base.Fork(ctx, fmt.Sprintf("copy-%d", i+1))
		if err != nil {
			return err
		}
		controls, err := private.Prove(ctx, fmt.Sprintf("copy %d", i+1), c.suites)
		if err != nil || ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		}
		c.run.Controls = append(c.run.Controls, controls...)
		c.workers = append(c.workers, &worker{mutationRun: c, private: private})
	}
	return nil
}

// share hands each index below count to the next free worker. The first error calls off the others.
func (c *mutationRun) share(ctx context.Context, count int, work func(context.Context, *worker, int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for _, k := range c.workers {
		group.Go(func() error {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				if err := work(ctx, k, i); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// surveyAll asks each witness only about the scripts that its source could lead to, and of which its record says too little.
func (c *mutationRun) surveyAll(ctx context.Context) error {
	c.observer.Phase("finding which suites load which scripts")
	candidates := make([][]string, len(c.witnesses))
	needsLoading := map[string]bool{}
	for _, m := range c.mutants {
		needsLoading[m.script.Path] = needsLoading[m.script.Path] || m.needs == 0
	}
	for _, script := range (choice{mutants: c.mutants}).files() {
		mayLoad := c.mayLoad(script)
		for i, w := range c.witnesses {
			unknown := w.ran == nil || needsLoading[script] && !w.reaches[script]
			if unknown && w.like == nil && (slices.ContainsFunc(w.suites, mayLoad) || slices.ContainsFunc(w.suites, isCommand)) {
				candidates[i] = append(candidates[i], script)
			}
		}
	}
	return c.share(ctx, len(c.witnesses), func(ctx context.Context, k *worker, i int) error {
		return k.survey(ctx, c.witnesses[i], candidates[i])
	})
}

func (c *mutationRun) judgeMutants(ctx context.Context) error {
	reached, err := c.settleUnreached(ctx)
	if err != nil {
		return err
	}
	c.done = len(c.mutants) - len(reached)
	c.observer.Advanced(c.done, len(c.mutants), 0, 0)
	began := time.Now()
	err = c.share(ctx, len(reached), func(ctx context.Context, k *worker, next int) error {
		i := reached[next]
		entry, started := &c.run.Mutation.Mutants[i], time.Now()
		if err := k.judge(ctx, c.mutants[i], entry); err != nil {
			return err
		}
		entry.Seconds = time.Since(started).Seconds()
		c.advance(*entry, len(reached), time.Since(began))
		return nil
	})
	if err != nil {
		return err
	}
	return c.share(ctx, len(c.witnesses), func(ctx context.Context, k *worker, i int) (err error) {
		if w := c.witnesses[i]; w.catches.Load() > w.confirmed.Load() {
			_, err = k.confirm(ctx, w)
		}
		return err
	})
}

// advance estimates what is left by the mutants that needed a suite.
func (c *mutationRun) advance(judged report.Mutant, reached int, elapsed time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.done++; judged.Fate == report.Survived {
		c.survivors++
		c.observer.Found(judged)
	}
	var left time.Duration
	if timed := c.done - (len(c.mutants) - reached); timed > len(c.workers) {
		left = elapsed / time.Duration(timed) * time.Duration(reached-timed)
	}
	c.observer.Advanced(c.done, len(c.mutants), c.survivors, left)
}
