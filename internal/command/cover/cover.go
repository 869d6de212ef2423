// Package cover chooses the lines that count for coverage, and says which of them a run's suites ran.
package cover

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/internal/command/since"
	"gdgate/internal/godot/debugger"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/sys/git"
)

// Options is what the command line adds to a request.
type Options struct {
	Since string
	// Min is nil if the configuration's holds.
	Min *float64
	// Uncounted are scripts whose lines are recorded too, but are in no figure. Each must parse.
	Uncounted []*project.Script
}

// Measure is the coverage of one run.
type Measure struct {
	// Recorder goes in the run's request.
	Recorder *debugger.Recorder

	plan    *plan.Plan
	since   string
	min     float64
	scripts []counted
	// unparsed is kept for after the run: the type-check words a syntax error better.
	unparsed error
}

// Prepare chooses the lines. An error is a refusal.
func Prepare(ctx context.Context, p *plan.Plan, options Options) (*Measure, error) {
	if p.Project == nil {
		return nil, fmt.Errorf("only GDScript can be covered, and there is no Godot project in %s; set `project` in %s", p.Root, plan.ConfigFile)
	}
	changes, err := since.Find(ctx, p.Project.Dir, options.Since)
	if err != nil {
		return nil, err
	}
	m := &Measure{plan: p, since: changes.Commit, min: *cmp.Or(options.Min, &p.Cover.Min)}
	var watched []*project.Script
	for _, script := range p.Covered() {
		changed, err := changes.In(ctx, p.Project.Abs(script.Path))
		if err != nil {
			return nil, err
		}
		if failure := script.Tree().Err; failure != nil {
			m.unparsed = fmt.Errorf("%s:%d does not parse (%s), so its lines cannot be counted; correct it, or add it to [cover] exclude",
				script.Path, script.LinesAbove+failure.Line, failure.Message)
		} else if c := count(script, debugger.SourceOf(p.Project, script), changed); len(c.lines) > 0 {
			m.scripts, watched = append(m.scripts, c), append(watched, script)
		}
	}
	if len(watched) == 0 && m.since == "" && m.unparsed == nil {
		return nil, fmt.Errorf("there is no line to cover: suites, test folders and addons are left out; name the scripts in [cover] include in %s", plan.ConfigFile)
	}
	m.Recorder = debugger.NewRecorder(p.Project, append(watched, options.Uncounted...))
	return m, nil
}

// Settings is what the shards of one run must agree on, besides their lines.
func (m *Measure) Settings() string { return fmt.Sprint("cover ", m.min) }

// Notes says what keeps lines from being seen, or makes that slow.
func (m *Measure) Notes(run *report.Run) (notes []string) {
	commands := slices.DeleteFunc(slices.Clone(m.plan.Suites), func(suite plan.Suite) bool {
		return len(suite.Command) == 0 || !slices.ContainsFunc(run.Suites, func(entry report.Suite) bool { return entry.Name == suite.Name })
	})
	if len(commands) > 0 {
		notes = append(notes, "no lines are recorded for a suite that is a command: "+report.Some(plan.NamesOf(commands)))
	}
	if slow := m.Recorder.Slow(); len(slow) > 0 {
		notes = append(notes, "a script with a space in its path runs far slower under coverage: "+report.Some(slow))
	}
	return notes
}

// Enter adds the coverage to a run that got as far as its suites.
func (m *Measure) Enter(ctx context.Context, run *report.Run) error {
	passed := run.Result() == report.Green
	if m.unparsed != nil && passed {
		return m.unparsed
	}
	if !passed && (m.unparsed != nil || run.Interrupted || run.Count(report.NotRun) == len(run.Suites)) {
		return nil
	}
	run.Coverage = &report.Coverage{Since: m.since, Min: m.min, Files: []report.CoveredFile{}}
	paths := report.PathMapper{Base: run.Base, ShownDir: m.plan.UserProjectDir()}
	for rest := m.scripts; len(rest) > 0; {
		// A scene may hold several scripts.
		name, held := rest[0].script.Path, 1
		for held < len(rest) && rest[held].script.Path == name {
			held++
		}
		file := fileOf(rest[:held], m.Recorder)
		file.File, file.Resource = paths.Path("res://"+name), "res://"+name
		run.Coverage.Files, rest = append(run.Coverage.Files, file), rest[held:]
	}
	AddSources(ctx, run, m.plan)
	return nil
}

// AddSources gives each file of a run's coverage its text, if it is a script or a scene of the project that git does not ignore.
func AddSources(ctx context.Context, run *report.Run, p *plan.Plan) {
	game, shownDir := p.Project, p.UserProjectDir()
	ignores := git.Ignores(ctx, shownDir)
	for i := range run.Coverage.Files {
		file := &run.Coverage.Files[i]
		name, _ := strings.CutPrefix(file.Resource, "res://")
		if !game.Has(name) || ignores(filepath.Join(shownDir, filepath.FromSlash(name))) {
			continue
		}
		if script := game.Scripts[name]; script != nil {
			file.Source = script.Source
		} else if game.Resources[name] != nil {
			file.Source, _ = game.Read(name) // the page says that it has no source
		}
	}
}

// Lines is the share that has run so far.
func (m *Measure) Lines() report.Share {
	files := make([]report.CoveredFile, len(m.scripts))
	for i := range m.scripts {
		files[i] = fileOf(m.scripts[i:i+1], m.Recorder)
	}
	return report.TotalsOf(files...).Lines
}
