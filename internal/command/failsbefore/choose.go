package failsbefore

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"gdgate/internal/godot/deps"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
)

// choose settles which suites must fail. It makes the second copy, in which the earlier configuration is read.
func (t *trial) choose(ctx context.Context, selected []plan.Suite) (err error) {
	edited := func(suite plan.Suite) bool { return slices.ContainsFunc(t.sides.FilesOf(suite), t.past.edited) }
	helped := t.withChangedHelpers(selected)
	if !t.past.differs[filepath.Join(t.session.Plan.Root, plan.ConfigFile)] && len(helped) == 0 && !slices.ContainsFunc(selected, edited) {
		return t.errNoChange()
	}
	if t.before, err = t.session.Fork(ctx, "before"); err != nil {
		return err
	}
	reconfigured, err := t.past.reconfigured(ctx, t.session, t.before)
	if err != nil {
		return err
	}
	t.changed = slices.DeleteFunc(slices.Clone(selected), func(suite plan.Suite) bool { return !edited(suite) && !reconfigured(suite) })
	if len(t.changed) == 0 {
		t.changed = helped
	}
	if len(t.changed) == 0 {
		return t.errNoChange()
	}
	t.suites = plan.Keep(selected, t.isChanged)
	return nil
}

// withChangedHelpers keeps the suites that may read a changed helper or test data. A new case can
// lie there, but only the user knows whose it is, so this takes a filter.
func (t *trial) withChangedHelpers(selected []plan.Suite) []plan.Suite {
	if len(t.request.Filters) == 0 {
		return nil
	}
	game := t.session.Plan.Project
	var traced []string
	for file := range t.past.differs {
		if !t.isHelper(file) {
			continue
		}
		if game == nil {
			return selected
		}
		name, _ := filepath.Rel(game.Dir, file)
		if traced = append(traced, filepath.ToSlash(name)); !deps.CanTrace(game, filepath.ToSlash(name)) {
			return selected
		}
	}
	if len(traced) == 0 {
		return nil
	}
	mayLoad := deps.New(game).Reaching(traced...)
	return slices.DeleteFunc(slices.Clone(selected), func(suite plan.Suite) bool { return suite.Path != "" && !mayLoad(suite.Path, suite.EngineArgs...) })
}

func (t *trial) isHelper(file string) bool {
	name := filepath.Base(file)
	return t.sides.Tests(file) && name != plan.ConfigFile && name != plan.LockFile && !project.IsSidecar(file) &&
		!slices.ContainsFunc(t.session.Plan.Suites, func(suite plan.Suite) bool { return slices.Contains(t.sides.FilesOf(suite), file) })
}

func (t *trial) isChanged(suite plan.Suite) bool {
	return slices.ContainsFunc(t.changed, func(other plan.Suite) bool { return other.Name == suite.Name })
}

func (t *trial) errNoChange() error {
	if len(t.request.Filters)+len(t.request.Tags)+len(t.request.SkipTags) > 0 {
		return fmt.Errorf("none of the chosen suites is new or changed since %s; choose others, or name the commit before the fix and its test", t.rev)
	}
	return fmt.Errorf("no suite is new or changed since %s; name the commit before the fix and its test, or name the suite if only its helpers or data changed", t.rev)
}
