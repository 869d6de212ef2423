package runner

import (
	"fmt"
	"path/filepath"
	"strings"

	"gdgate/internal/plan"
	"gdgate/internal/project"
	"gdgate/internal/report"
	"gdgate/internal/tree"
)

// sources is how the files stood when the judging began.
type sources struct {
	code map[string]tree.Sum
	// all is every file, listed only if a green may be cached. key is the cache's key for them.
	all []tree.File
	key string
}

func (r *run) watchSources() (before sources, err error) {
	var files []tree.File
	if r.plan.Project != nil {
		files = r.plan.Project.Files
	}
	if before.code, err = r.sumCode(files); err != nil || !r.mayCache() {
		return before, err
	}
	before.all, before.key, err = r.cacheKey()
	return before, err
}

// sumCode hashes the files whose change would undo the type-check or the plan, by absolute path.
func (r *run) sumCode(files []tree.File) (map[string]tree.Sum, error) {
	sums := map[string]tree.Sum{}
	add := func(root string, file tree.File) (err error) {
		sums[filepath.Join(root, file.Path)], err = r.hasher.Sum(root, file)
		return err
	}
	for _, file := range tree.Stat(r.plan.Root, []string{plan.ConfigFile, plan.LockFile}) {
		if err := add(r.plan.Root, file); err != nil {
			return nil, err
		}
	}
	for _, file := range files {
		if project.IsCode(file.Path) || file.Path == project.File || file.Path == "override.cfg" {
			if err := add(r.plan.Project.Dir, file); err != nil {
				return nil, fmt.Errorf("%w; make it readable and run again", err)
			}
		}
	}
	return sums, nil
}

// conclude refuses a green for code that has changed since it was judged, and else caches it.
func (r *run) conclude(before sources) error {
	if r.report.Result() != report.Green {
		r.state.Forget(greenRecord)
		return nil
	}
	var files []tree.File
	var err error
	if game := r.plan.Project; game != nil {
		if files, err = tree.Visible(game.Dir); err != nil {
			return err
		}
		r.noteEditedData(files)
	}
	after, err := r.sumCode(files)
	if err != nil {
		return err
	}
	for path, sum := range before.code {
		if now, kept := after[path]; !kept || now != sum {
			return r.errEdited(path)
		}
	}
	for path := range after {
		if _, known := before.code[path]; !known && project.Ext(path) == ".gd" {
			return r.errEdited(path)
		}
	}
	r.cacheGreen(before)
	return nil
}

// noteEditedData only tells of other files, since suites often write theirs into the project.
func (r *run) noteEditedData(now []tree.File) {
	var edited []string
	for _, file := range r.plan.Project.Files {
		if found, _ := tree.Find(now, file.Path); found != file && !project.IsCode(file.Path) && !strings.HasSuffix(file.Path, ".log") {
			edited = append(edited, r.places.Path("res://"+file.Path))
		}
	}
	if len(edited) > 0 {
		r.note("changed during the run: %s. If no suite did that, run again", report.Some(edited))
	}
}

func (r *run) errEdited(path string) error {
	return fmt.Errorf("%s changed during the run, so the result would not be that of the files as they are now; run again (a suite should write only to user:// or GDGATE_ARTIFACTS)",
		r.places.Path(path))
}

// editedScripts lists the scripts that differ between two readings of a project.
func editedScripts(before, after *project.Project) []string {
	var edited []string
	for name, script := range after.Scripts {
		if old := before.Scripts[name]; old == nil || old.Source != script.Source {
			edited = append(edited, after.Abs(name))
		}
	}
	return edited
}
