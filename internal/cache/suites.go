package cache

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/executor"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/sys/reads"
)

// Refusal says why the results of these suites are neither kept nor reused in this run, or is "".
func Refusal(p *plan.Resolved, suites []plan.Suite) string {
	has := func(trait func(plan.Suite) bool) bool { return slices.ContainsFunc(suites, trait) }
	switch {
	case has(func(s plan.Suite) bool { return s.Uncached }):
		return "it has cache = false"
	case has(func(s plan.Suite) bool { return s.Traits().OfPack }):
		return "it is an export, of which only the pack is kept"
	case has(func(s plan.Suite) bool { return s.Missing != "" }):
		return "it is missing"
	case has(func(s plan.Suite) bool { return len(s.Only) > 0 }):
		return "only some of its tests are chosen"
	case p.Request.Repeat > 1 || p.Request.Live:
		return "--repeat and --live run every suite"
	}
	return ""
}

// workOf takes suites that share a user:// as one, since each builds on those before it.
func workOf(p *plan.Resolved, chain []plan.Suite) executor.Work {
	work := executor.WorkOf(executor.Suites+chain[0].Name, chain...)
	work.RunsProject = true
	for _, suite := range chain {
		if len(suite.Command) > 0 {
			work.Commands = append(work.Commands, strings.Join(slices.Concat(suite.Command, suite.Args), " "))
		}
	}
	work.Settings += fmt.Sprint(p.Strict, p.Timeout, p.Warnings)
	if chain[0].Traits().PinsErrors {
		work.Settings += fmt.Sprint(p.PinnedFindings)
	}
	if p.Request.Seed != nil {
		work.Settings += fmt.Sprint(" ", *p.Request.Seed)
	}
	return work
}

// passed is how a chain ended, with paths from the root.
type passed []report.Suite

// KeepSuites keeps the results of a chain, unless one is red or did not end.
func (c *Cache) KeepSuites(p *plan.Resolved, chain []plan.Suite, seen *reads.Log, entries []report.Suite) {
	var kept passed
	for _, entry := range entries {
		if entry.Result == report.Pass || entry.Result == report.Skip {
			kept = append(kept, entry.Rebased(way(p.Request.From, p.UserRoot())))
		}
	}
	if len(kept) == len(chain) && Refusal(p, chain) == "" {
		c.Keep(workOf(p, chain), seen, kept)
	}
}

func way(from, to string) func(string) string {
	return func(path string) string {
		if moved, err := filepath.Rel(to, filepath.Join(from, path)); err == nil && !filepath.IsAbs(path) {
			return filepath.ToSlash(moved)
		}
		return path
	}
}

// LookAtSuites compares the record of a chain with how things stand.
func (c *Cache) LookAtSuites(p *plan.Resolved, chain []plan.Suite) Standing {
	if why := Refusal(p, chain); why != "" {
		return Standing{Why: why}
	}
	return c.Look(workOf(p, chain))
}

// RecallSuites returns the results of a chain, or else says why it must run.
func (c *Cache) RecallSuites(p *plan.Resolved, chain []plan.Suite) (entries []report.Suite, why string) {
	standing := c.LookAtSuites(p, chain)
	if standing.entry.Timely != "" {
		return nil, standing.entry.Timely
	}
	var kept passed
	if !c.Reuses || !standing.Holds() || !standing.decode(&kept) {
		return nil, c.explain(p, standing)
	}
	for _, entry := range kept {
		entry = entry.Rebased(way(p.UserRoot(), p.Request.From))
		for _, artifact := range entry.Artifacts {
			if reads.StatusOf(filepath.Join(p.Request.From, artifact)) == (reads.Status{}) {
				return nil, artifact + ", which it wrote, is gone"
			}
		}
		entry.Reused, entry.Start = true, 0
		entries = append(entries, entry)
	}
	if standing.entry.Saved.After(c.LastEarned) {
		c.LastEarned = standing.entry.Saved
	}
	return entries, ""
}

// product matches what the import makes of an asset, and has the asset's file name.
var product = regexp.MustCompile(`^(?:.*/)?(?:\.godot/imported|\.import)/(.*)-[0-9a-f]{32}\.[^/]*$`)

// explain names the project's files first, and an asset in place of what was imported from it.
func (c *Cache) explain(p *plan.Resolved, standing Standing) string {
	var inside, outside []string
	for _, path := range standing.Changed {
		name := c.places.name(path)
		if parts := product.FindStringSubmatch(name); parts != nil {
			name = c.assetNamed(standing, parts[1])
		}
		if filepath.IsAbs(name) {
			outside = append(outside, name)
		} else if name = way(p.UserRoot(), p.Request.From)(name); c.now.status(path).Stamp.Mode.IsDir() {
			inside = append(inside, "the list of files in "+name)
		} else {
			inside = append(inside, name)
		}
	}
	slices.Sort(inside)
	slices.Sort(outside)
	if names := slices.Compact(append(inside, outside...)); len(names) > 0 {
		return report.Some(names) + " changed"
	}
	return standing.Why
}

// assetNamed finds an asset by the .import file that led the engine to its product.
func (c *Cache) assetNamed(standing Standing, base string) string {
	for _, at := range standing.entry.indexes() {
		if name := c.record.Inputs[at].Name; strings.HasSuffix("/"+name, "/"+base+".import") {
			return strings.TrimSuffix(name, ".import")
		}
	}
	return base
}
