package runner

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/sys/tree"
)

// sources is how the files stood when the judging began.
type sources struct {
	// code has the files whose change would undo the type-check or the plan.
	code map[string]tree.Sum
	// all is every file, listed only if a green may be cached. key is the cache's key for them.
	all []tree.File
	key string
}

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

func (r *run) watchSources() (before sources, err error) {
	if game := r.Plan.Project; game != nil {
		others := slices.DeleteFunc(slices.Clone(game.Files), func(file tree.File) bool { return game.Scripts[file.Path] != nil })
		if before.code, err = r.sumCode(others); err != nil {
			return before, err
		}
		// The plan stands on the scripts as it read them, which may have been a moment ago.
		for name, script := range game.Scripts {
			before.code[name] = tree.SumOf(script.Source)
		}
	}
	if r.mayCache() {
		before.all, before.key, err = r.cacheKey()
	}
	return before, err
}

func (r *run) sumCode(files []tree.File) (sums map[string]tree.Sum, err error) {
	sums = map[string]tree.Sum{}
	for _, file := range files {
		if project.IsCode(file.Path) || file.Path == project.File || file.Path == "override.cfg" {
			if sums[file.Path], err = r.Hasher.Sum(r.Plan.Project.Dir, file); err != nil {
				return nil, fmt.Errorf("%w; make it readable and run again", err)
			}
		}
	}
	return sums, nil
}

// conclude refuses a green for code that has changed since it was judged, and else caches it.
func (r *run) conclude(before sources) error {
	if r.report.Result() != report.Green {
		r.State.Forget(greenRecord)
		return nil
	}
	for name, text := range plan.ReadOwnFiles(r.Plan.Root) {
		if text != r.Plan.OwnFiles[name] {
			return r.errEdited(filepath.Join(r.Plan.Root, name))
		}
	}
	if game := r.Plan.Project; game != nil {
		now, err := tree.Visible(game.Dir)
		if err != nil {
			return err
		}
		// Whether to import was decided on the earlier list, so only that can be vouched for.
		if err := r.requireSameCode(before, now); err != nil || !slices.Equal(now, game.Files) {
			r.noteEditedData(now)
			return err
		}
	}
	r.cacheGreen(before)
	return nil
}

func (r *run) requireSameCode(before sources, now []tree.File) error {
	after, err := r.sumCode(now)
	if err != nil {
		return err
	}
	for name, sum := range before.code {
		if after[name] != sum {
			return r.errEdited(r.Plan.Project.Abs(name))
		}
	}
	for name := range after {
		if _, known := before.code[name]; !known && project.Ext(name) == ".gd" {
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
