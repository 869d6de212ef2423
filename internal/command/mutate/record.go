package mutate

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"sort"

	"gdgate/internal/godot/debugger"
	"gdgate/internal/godot/project"
	"gdgate/internal/report"
)

// startsProcess finds a script that may start another engine, whose lines no record has.
var startsProcess = regexp.MustCompile(`\bOS\s*\.\s*(?:execute|create_process|create_instance)`)

// neededLine is a line that must run before a change at this offset can make a difference.
// It is 0 for such as a constant, which whatever loads the script may use.
func neededLine(outline debugger.Outline, offset int32) int {
	before := sort.Search(len(outline.Statements), func(i int) bool { return outline.Statements[i].Start > offset })
	for _, statement := range slices.Backward(outline.Statements[:before]) {
		if offset < statement.End {
			return statement.Line
		} else if statement.Member {
			break // nothing before a member reaches past it
		}
	}
	for _, function := range outline.Functions {
		if function.Start <= offset && offset < function.End {
			return function.Entry
		}
	}
	return 0
}

// recordAll runs each witness once more, alone in its process as it will be for a mutant, and keeps the lines that it runs.
// One that cannot be recorded is left to the survey, which only costs time.
func (c *mutationRun) recordAll(ctx context.Context) error {
	mutated := (choice{mutants: c.mutants}).files()
	var watched []*project.Script
	starters := map[string]bool{}
	for name, script := range c.game.Scripts {
		starts := !project.InAddons(name) && script.Tree().Err == nil && startsProcess.MatchString(script.Source)
		if starters["res://"+name] = starts; starts || slices.Contains(mutated, name) {
			watched = append(watched, script)
		}
	}
	recorder := debugger.NewRecorder(c.game, watched)
	recorder.Whole = true
	recordable := slices.DeleteFunc(slices.Clone(c.witnesses), func(w *witness) bool { return slices.ContainsFunc(w.suites, isCommand) })
	if len(recordable) == 0 || recorder.Refusal(c.session.Executor.Engine) != nil {
		return nil //nolint:nilerr // the survey does without
	}
	c.observer.Phase("finding which suites run which lines")
	k := &worker{mutationRun: c, private: c.workers[0].private.Recording(recorder)}
	controls, err := k.private.Prove(ctx, "recording lines", c.suites)
	if err != nil || ctx.Err() != nil {
		return errors.Join(err, ctx.Err())
	} else if !report.AllAsPlanted(controls) {
		c.note("lines cannot be recorded here, so each mutant runs every suite that loads its script; `gdgate cover` says why")
		return nil
	}
	c.run.Controls = append(c.run.Controls, controls...)
	c.session.Executor.Pool.Each(ctx, len(recordable), nil, func(i int) {
		if t, err := k.hear(ctx, recordable[i], hurried); err == nil && len(t.objections) == 0 {
			recordable[i].keep(t.ran, starters)
		}
	})
	for _, w := range c.witnesses {
		if w.like != nil && w.like.ran != nil && w.ran == nil {
			w.like = nil // the survey will not ask its like about every script
		}
	}
	return ctx.Err()
}

// keep takes a record, unless it has a line of one of the starters.
func (w *witness) keep(ran debugger.Record, starters map[string]bool) {
	for place := range ran {
		if starters[place.Source] {
			return
		}
	}
	w.ran = ran
	for place := range ran {
		w.reaches[place.Source[len("res://"):]] = true
	}
}
