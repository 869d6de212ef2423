// Package mutate plants one small fault at a time in a private copy of the game's scripts, and
// records whether the suites notice.
package mutate

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"gdgate/internal/command/baseline"
	"gdgate/internal/command/shard"
	"gdgate/internal/godot/deps"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/session"
)

// Options is what the command line adds to a request.
type Options struct {
	Paths    []string
	Since    string
	MinScore *float64
	// Shard is nil unless the run is split.
	Shard *shard.Shard
}

// Observer is also told of each mutant.
type Observer interface {
	session.Observer
	// Found is told of survivors and unreached mutants, as soon as they are known.
	Found(mutants ...report.Mutant)
	// Advanced is given the count of mutants that have been judged, and an estimate that is zero while there is none.
	Advanced(done, total, survivors int, left time.Duration)
}

// Run returns an error only for a refusal. The report has no Mutation unless the baseline was green.
func Run(ctx context.Context, p *plan.Resolved, options Options, observer Observer) (*report.Run, error) {
	began := time.Now()
	if p.Project == nil {
		return nil, fmt.Errorf("only GDScript can be mutated, and there is no Godot project in %s; set `project` in %s", p.Root, plan.ConfigFile)
	}
	chosen, err := choose(ctx, p.Plan, p.Request.From, options)
	if err != nil {
		return nil, err
	}
	s, err := session.Open(ctx, p, observer.Note)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	if err := s.Detach(options.logFolder()); err != nil {
		return nil, err
	}
	c := &mutationRun{session: s, game: s.Plan.Project, graph: deps.New(p.Project), observer: observer}
	c.suites = c.reaching(p.Chosen, chosen.files())
	base, err := c.runBaseline(ctx)
	if err != nil {
		return nil, err
	}
	run, green := c.run, c.run.Result() == report.Green
	run.Scope, run.LeftOut = report.MutateScope, len(p.Suites)-len(p.Chosen)
	if green {
		c.witnesses = witnessesOf(c.suites, p.Narrow(c.suites).ChosenControls, run)
		c.enter(chosen, options, base.Paths())
		err = c.judgeAll(ctx, base)
	}
	run.Started, run.Seconds, run.Interrupted = began, time.Since(began).Seconds(), ctx.Err() != nil
	if err != nil && !run.Interrupted {
		return nil, err
	}
	return run, nil
}

func (o Options) logFolder() string {
	if o.Shard == nil {
		return "mutate"
	}
	return fmt.Sprintf("mutate-%d", o.Shard.Index)
}

// reaching keeps the suites that may load one of the scripts. If none may, the baseline is all of them.
func (c *mutationRun) reaching(suites []plan.Suite, scripts []string) []plan.Suite {
	mayLoad := c.mayLoad(scripts...)
	kept := plan.Keep(suites, func(suite plan.Suite) bool {
		// An export for each mutant would take far too long.
		return !suite.Traits().OfPack && (isCommand(suite) || suite.Missing != "" || mayLoad(suite))
	})
	if len(kept) == 0 {
		return suites
	}
	return kept
}

func (c *mutationRun) mayLoad(scripts ...string) func(plan.Suite) bool {
	reaches := c.graph.Reaching(scripts...)
	return func(suite plan.Suite) bool { return reaches(suite.Path, suite.EngineArgs...) }
}

func (c *mutationRun) runBaseline(ctx context.Context) (*session.Copy, error) {
	c.observer.Phase("copying the project")
	base, err := c.session.Fork(ctx, "baseline")
	if err != nil {
		return nil, err
	}
	c.observer.Phase("the unmutated copy")
	copied, err := base.Plan()
	if err != nil {
		return nil, err
	}
	for name, script := range c.game.Scripts {
		if other := copied.Project.Scripts[name]; other == nil || other.Source != script.Source {
			return nil, errors.New(base.Paths().Path("res://"+name) + " changed while the project was being copied; run again")
		}
	}
	if c.run, err = baseline.Run(ctx, base, c.suites, c.observer); err != nil {
		return nil, err
	}
	if result := c.run.Result(); result == report.Red || result == report.Untrusted {
		c.note("nothing was mutated: the unmutated copy must be green first. If `gdgate` itself is green, a suite needs something that the copy lacks, such as .git, the network, or a folder outside the project; `network` and `folders` under [mutate] allow those two")
	}
	return base, base.Seal()
}

const unquoted = "(not shown, since git ignores this file)"

// enter lists this shard's mutants in the report, as not run. Shards take them in turn, which spreads the slow scripts.
func (c *mutationRun) enter(chosen choice, options Options, paths report.PathMapper) {
	mutation := &report.Mutation{
		Since: chosen.since, MinScore: options.MinScore, Planned: len(chosen.mutants), Digest: chosen.digest(), Exempt: chosen.exempt, Mutants: []report.Mutant{},
	}
	for _, text := range chosen.unparsed {
		c.note(text)
	}
	c.mutants = chosen.mutants
	if part := options.Shard; part != nil {
		c.run.Sharded, mutation.Shard = true, part.String()
		c.mutants = slices.DeleteFunc(slices.Clone(c.mutants), func(m mutant) bool { return (m.number-1)%part.Count != part.Index-1 })
	}
	for _, m := range c.mutants {
		before, after := m.diff()
		if !paths.MayQuote(m.script.Path) {
			before, after = unquoted, unquoted
		}
		mutation.Mutants = append(mutation.Mutants, report.Mutant{
			Number: m.number, File: paths.Path("res://" + m.script.Path), Line: m.line, Kind: m.kind,
			Before: strings.TrimPrefix(before, "\uFEFF"), After: strings.TrimPrefix(after, "\uFEFF"), Fate: report.Unjudged,
		})
	}
	c.run.Mutation = mutation
}
