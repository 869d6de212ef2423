package runner

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/sys/tree"
)

// sources has the sums of the files whose change would undo the type-check or the plan.
type sources map[string]tree.Sum

// rereadAfterWaiting sees what the other run, and the user, have written in the meantime.
func (r *run) rereadAfterWaiting() error {
	if !r.State.Waited || r.Plan.Project == nil {
		return nil
	}
	game, err := project.Load(r.Plan.Project.Dir)
	if err != nil {
		return err
	}
	if r.Plan.Request.Changed != nil && !slices.Equal(game.Files, r.Plan.Project.Files) {
		r.Plan.Request.Changed = &plan.Changes{Unknown: "files changed while this run waited for another"}
	}
	return r.adopt(game)
}

// adopt takes a later reading of the project, unless its scripts are not those that the plan was made of.
func (r *run) adopt(now *project.Project) error {
	was := r.Plan.Project
	for _, file := range slices.Concat(was.Files, now.Files) {
		if old, script := was.Scripts[file.Path], now.Scripts[file.Path]; old != script && (old == nil || script == nil || old.Source != script.Source) {
			return r.errEdited(now.Abs(file.Path))
		}
	}
	r.Plan.Project = now
	return nil
}

// watchSources is how the files stand as the judging begins.
func (r *run) watchSources() (sources, error) {
	game := r.Plan.Project
	if game == nil {
		return sources{}, nil
	}
	before, err := r.sumCode(slices.DeleteFunc(slices.Clone(game.Files), func(file tree.File) bool { return game.Scripts[file.Path] != nil }))
	if err != nil {
		return nil, err
	}
	// The plan stands on the scripts as it read them, which may have been a moment ago.
	for name, script := range game.Scripts {
		before[name] = tree.SumOf(script.Source)
	}
	return before, nil
}

func (r *run) sumCode(files []tree.File) (sums sources, err error) {
	sums = sources{}
	for _, file := range files {
		if project.IsCode(file.Path) || file.Path == "override.cfg" || slices.Contains(r.Plan.Project.SettingsFiles, file.Path) {
			if sums[file.Path], err = r.Hasher.Sum(r.Plan.Project.Dir, file); err != nil {
				return nil, fmt.Errorf("%w; make it readable and run again", err)
			}
		}
	}
	return sums, nil
}

// conclude refuses a green for code that has changed since it was judged, and caches nothing of such a run.
func (r *run) conclude(ctx context.Context, before sources) (edited error) {
	green := ctx.Err() == nil && r.report.Result() == report.Green
	if r.cache != nil {
		r.cache.Control() // it shares the hasher
	}
	if green || r.cache != nil {
		edited = r.requireSameSources(before, green)
	}
	if r.closeCache(edited == nil); !green {
		return nil
	}
	r.markCached()
	return edited
}

func (r *run) requireSameSources(before sources, tell bool) error {
	for name, text := range plan.ReadOwnFiles(r.Plan.Root) {
		if text != r.Plan.OwnFiles[name] {
			return r.errEdited(filepath.Join(r.Plan.Root, name))
		}
	}
	game := r.Plan.Project
	if game == nil {
		return nil
	}
	now, err := tree.Visible(game.Dir)
	if err != nil {
		return err
	}
	if tell && !slices.Equal(now, game.Files) {
		r.noteEditedData(now)
	}
	return r.requireSameCode(before, now)
}

func (r *run) requireSameCode(before sources, now []tree.File) error {
	after, err := r.sumCode(now)
	if err != nil {
		return err
	}
	for name, sum := range before {
		if after[name] != sum {
			return r.errEdited(r.Plan.Project.Abs(name))
		}
	}
	for name := range after {
		if _, known := before[name]; !known && project.Ext(name) == ".gd" {
			return r.errEdited(r.Plan.Project.Abs(name))
		}
	}
	return nil
}

// noteEditedData only tells of other files, since suites often write theirs into the project.
func (r *run) noteEditedData(now []tree.File) {
	var edited []string
	for _, file := range r.Plan.Project.Files {
		if found, _ := tree.Find(now, file.Path); found != file && !project.IsCode(file.Path) && !strings.HasSuffix(file.Path, ".log") {
			edited = append(edited, r.Paths.Path("res://"+file.Path))
		}
	}
	if len(edited) > 0 {
		r.note("changed during the run: %s. If no suite did that, run again", report.Some(edited))
	}
}

func (r *run) errEdited(path string) error {
	return fmt.Errorf("%s changed during the run, so the result would not be that of the files as they are now; run again (a suite should write only to user:// or GDGATE_ARTIFACTS)",
		r.Paths.Path(path))
}
