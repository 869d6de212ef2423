// Package failsbefore runs today's new and changed suites against earlier code, where each must be red.
package failsbefore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"gdgate/gates"
	"gdgate/internal/command/baseline"
	"gdgate/internal/executor"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/session"
)

// trial is the state of one run.
type trial struct {
	session  *session.Session
	request  plan.Request
	observer session.Observer
	rev      string
	past     past
	sides    plan.Sides
	// before is the copy that is taken back to rev.
	before *session.Copy
	// changed is the suites that must fail there. suites adds those that fill a user:// for them.
	changed, suites []plan.Suite
	run             *report.Run
}

// Run returns an error only for a refusal. The report has no FailsBefore unless today's code was green.
func Run(ctx context.Context, p *plan.Resolved, rev string, observer session.Observer) (*report.Run, error) {
	began := time.Now()
	s, err := session.Open(ctx, p, observer.Note)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	if err := s.Detach("fails-before"); err != nil {
		return nil, err
	}
	t := &trial{session: s, request: p.Request, observer: observer, rev: rev, sides: plan.SidesOf(p.Plan)}
	if t.past, err = readPast(ctx, s, rev); err != nil {
		return nil, err
	}
	if err := t.choose(ctx, p.Chosen); err != nil {
		return nil, err
	}
	now, err := s.Fork(ctx, "now")
	if err != nil {
		return nil, err
	}
	if t.run, err = baseline.Run(ctx, now, t.suites, observer); err != nil {
		return nil, err
	}
	green := t.run.Result() == report.Green
	t.run.Scope, t.run.LeftOut = report.FailsBeforeScope, len(p.Suites)-len(p.Chosen)
	if green {
		err = t.goBack(ctx)
	} else if ctx.Err() == nil {
		t.note("nothing was run at %s: the suites must be green on today's code first", rev)
	}
	t.run.Started, t.run.Seconds, t.run.Interrupted = began, time.Since(began).Seconds(), ctx.Err() != nil
	if err != nil && !t.run.Interrupted {
		return nil, err
	}
	return t.run, nil
}

func (t *trial) note(format string, args ...any) {
	text := fmt.Sprintf(format, args...)
	t.run.Notes = append(t.run.Notes, text)
	t.observer.Note(text)
}

// goBack takes the second copy back, proves the gates there, and runs the suites.
func (t *trial) goBack(ctx context.Context) error {
	result := &report.FailsBefore{Rev: t.rev, Commit: t.past.commit, Strict: t.session.Plan.Strict}
	for _, suite := range t.changed {
		result.Suites = append(result.Suites, report.Regression{Name: suite.Name, Evidence: report.NoEvidence})
	}
	t.run.FailsBefore = result
	t.observer.Phase("going back to " + t.rev)
	reverted, kept, err := t.past.revert(ctx, t.session, t.before, t.sides)
	if err != nil {
		return err
	}
	result.Reverted = append([]string{}, t.session.Shown(reverted)...)
	if len(kept) > 0 {
		t.note("links and submodules stay as they are today: %s", report.Some(t.session.Shown(kept)))
	}
	if len(reverted) == 0 {
		t.note("only tests have changed since %s, so the code is the same on both sides", t.rev)
	}
	if err := t.before.Import(ctx, t.suites, t.observer); err != nil {
		return fmt.Errorf("the project as it was at %s cannot be run: %w; name a later commit", t.rev, err)
	}
	controls, err := t.before.Prove(ctx, "at "+t.rev, t.suites)
	if t.run.Controls = append(t.run.Controls, controls...); err != nil || !report.AllAsPlanted(controls) {
		return err
	}
	for _, chain := range plan.Chains(t.suites) {
		if err := t.runChain(ctx, chain); err != nil {
			return err
		}
	}
	return nil
}

// runChain runs a chain a second time if it is red, so that bad luck does not pass for evidence.
func (t *trial) runChain(ctx context.Context, chain []plan.Suite) error {
	first, err := t.runOnce(ctx, chain)
	if err != nil {
		return err
	}
	second := first
	if slices.ContainsFunc(first, func(entry report.Regression) bool { return entry.Evidence == report.Fails }) {
		if second, err = t.runOnce(ctx, chain); err != nil {
			return err
		}
	}
	for i, entry := range first {
		if (entry.Evidence == report.Fails) != (second[i].Evidence == report.Fails) {
			entry.Evidence = report.Unsteady
		}
		suites := t.run.FailsBefore.Suites
		passesNow := slices.ContainsFunc(t.run.Suites, func(s report.Suite) bool { return s.Name == entry.Name && s.Result == report.Pass })
		if at := slices.IndexFunc(suites, func(s report.Regression) bool { return s.Name == entry.Name }); at >= 0 && passesNow {
			suites[at] = entry
		}
	}
	return nil
}

func (t *trial) runOnce(ctx context.Context, chain []plan.Suite) ([]report.Regression, error) {
	jobs, entries := make([]executor.Job, len(chain)), make([]report.Regression, len(chain))
	for i, suite := range chain {
		jobs[i], entries[i] = t.before.Job(suite), report.Regression{Name: suite.Name, Evidence: report.NoEvidence}
	}
	t.observer.Phase(chain[0].Name + " at " + t.rev)
	paths := t.before.Paths()
	err := t.before.Run(ctx, jobs, func(i int, result executor.Result) bool {
		entry := &entries[i]
		evidence, findings := evidenceOf(result)
		entry.Evidence, entry.Findings = evidence, paths.Findings(findings)
		entry.Seconds, entry.Log = result.Process.Wall.Seconds(), paths.Path(result.Log)
		return true
	})
	return entries, errors.Join(err, ctx.Err())
}

// evidenceOf takes no failure for a strong one once a script has not loaded: whatever follows may only be its echo.
func evidenceOf(result executor.Result) (report.Evidence, []gates.Finding) {
	findings := result.Findings()
	switch cause, broken := baseline.LoadFailure(findings); {
	case broken:
		return report.FailsToLoad, []gates.Finding{cause}
	case result.Passed():
		return report.Passes, nil
	case slices.ContainsFunc(findings, func(f gates.Finding) bool { return f.Reason != gates.Skipped }):
		return report.Fails, findings
	}
	return report.NoEvidence, findings
}
