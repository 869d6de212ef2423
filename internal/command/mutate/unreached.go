package mutate

import (
	"context"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/command/baseline"
	"gdgate/internal/report"
)

// settleUnreached judges the mutants that need no suite, and returns the places of the others in the list.
func (c *mutationRun) settleUnreached(ctx context.Context) (reached []int, err error) {
	var groups [][]int
	unrun, loadable := map[string][]int{}, map[string]bool{}
	scripts := (choice{mutants: c.mutants}).files()
	for _, script := range scripts {
		loadable[script] = slices.ContainsFunc(c.suites, c.mayLoad(script))
	}
	recorded := slices.ContainsFunc(c.witnesses, func(w *witness) bool { return w.ran != nil })
	for i, m := range c.mutants {
		switch {
		case slices.ContainsFunc(c.witnesses, func(w *witness) bool { return w.canNotice(m) }):
			reached = append(reached, i)
		case recorded && m.needs > 0 && loadable[m.script.Path]:
			unrun[m.script.Path] = append(unrun[m.script.Path], i)
		default:
			c.run.Mutation.Mutants[i].Fate = report.Unreached
		}
	}
	for _, script := range scripts {
		groups = append(groups, apart(c.mutants, unrun[script])...)
	}
	c.observer.Phase("compiling the mutants that no suite runs")
	err = c.share(ctx, len(groups), func(ctx context.Context, k *worker, i int) error { return k.compile(ctx, groups[i]) })
	c.observer.Found(c.run.Mutation.With(report.Unreached)...)
	return reached, err
}

// apart splits mutants of one script into groups that can be planted together.
func apart(mutants []mutant, places []int) (groups [][]int) {
	for _, i := range places {
		at := slices.IndexFunc(groups, func(group []int) bool {
			last := mutants[group[len(group)-1]]
			// Those that may take lines away keep to themselves, so that an error's line leads to the others.
			return last.end <= mutants[i].start && (last.lastLine > last.line) == (mutants[i].lastLine > mutants[i].line)
		})
		if at < 0 {
			groups = append(groups, []int{i})
		} else {
			groups[at] = append(groups[at], i)
		}
	}
	return groups
}

// compile finds which of a group do not compile, since those must not count against the suites. As a rule
// one start of the engine clears them all. A mutant is unviable only if it fails alone.
func (k *worker) compile(ctx context.Context, group []int) error {
	script := k.mutants[group[0]].script
	var source strings.Builder
	at := 0
	for _, i := range group {
		source.WriteString(script.Source[at:k.mutants[i].start] + k.mutants[i].with)
		at = k.mutants[i].end
	}
	if err := k.plant(map[string]string{script.Path: source.String() + script.Source[at:]}); err != nil {
		return err
	}
	findings := k.private.Typecheck(ctx, script.Path)
	switch failure, failed := baseline.LoadFailure(findings); {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case !failed:
		for _, i := range group {
			k.run.Mutation.Mutants[i].Fate, k.run.Mutation.Mutants[i].Note = report.Unreached, report.LineNeverRuns
		}
		return nil
	case len(group) == 1:
		k.run.Mutation.Mutants[group[0]].Fate, k.run.Mutation.Mutants[group[0]].Why = report.Unviable, failure.Message
		return nil
	}
	for _, part := range k.split(group, findings) {
		if err := k.compile(ctx, part); err != nil {
			return err
		}
	}
	return nil
}

// split takes out each mutant on a line that has an error. If there is none, it gives two halves.
func (k *worker) split(group []int, findings []gates.Finding) (parts [][]int) {
	rest := slices.DeleteFunc(slices.Clone(group), func(i int) bool {
		m := k.mutants[i]
		blamed := slices.ContainsFunc(findings, func(f gates.Finding) bool { return f.File == "res://"+m.script.Path && f.Line == m.line })
		if blamed {
			parts = append(parts, []int{i})
		}
		return blamed
	})
	if len(parts) == 0 {
		return [][]int{group[:len(group)/2], group[len(group)/2:]}
	} else if len(rest) > 0 {
		parts = append(parts, rest)
	}
	return parts
}
