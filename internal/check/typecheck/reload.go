package typecheck

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/internal/check"
	"gdgate/internal/executor"
	"gdgate/internal/godot/deps"
	"gdgate/internal/godot/errorlog"
)

// keptPlants stands for the folder of the plants in what is kept, since each run has another.
const keptPlants = "/planted/"

// reloadOrLoad loads only what an edit can affect, if it is known what the rest said. That can only
// show that all is as it was: with anything to report, everything is loaded, so that a red reads as it always does.
func (c checker) reloadOrLoad(ctx context.Context, files []string) check.Result {
	work := executor.Work{Name: executor.Checks + c.logName(), Settings: fmt.Sprint(c.Executor.Timeout, c.Executor.StandInScene), Anything: true}
	work.Settings += c.Executor.MainScene
	var last said
	recalled := c.Executor.Recall(work, &last)
	if again, told := c.affected(recalled, last, files); told {
		now, same, r := last.withPlants(c.fromKept), true, c.Executor
		untouched := recalled.Holds() && len(again) == 0
		if !untouched {
			r = r.Watched()
			now, same = c.merge(now, c.load(ctx, r, only(files, again)), again)
		}
		if result := c.judge(now); same && !slices.ContainsFunc(result.Findings, c.isReal) {
			if now.Files, work.Amends, result.Reused = files, true, len(files)-len(only(files, again)); !untouched && ctx.Err() == nil {
				r.Keep(work, now.withPlants(c.toKept))
			}
			return result
		}
	}
	r := c.Executor.Watched()
	now := c.load(ctx, r, files)
	result := c.judge(now)
	if !slices.ContainsFunc(result.Findings, c.isReal) && ctx.Err() == nil {
		r.Keep(work, now.withPlants(c.toKept))
	}
	return result
}

// affected has the files to load again. They cannot be told if a file has left the list, or if one has changed that is no script or text resource.
func (c checker) affected(recalled executor.Recalled, last said, files []string) (again map[string]bool, told bool) {
	again = map[string]bool{}
	for _, file := range files {
		again[file] = true
	}
	for _, file := range last.Files {
		if !again[file] {
			return nil, false
		}
		delete(again, file)
	}
	var changed []string
	for _, path := range recalled.Changed {
		name, _ := filepath.Rel(c.game.Dir, path)
		if changed = append(changed, filepath.ToSlash(name)); !deps.CanTrace(c.game, filepath.ToSlash(name)) {
			return nil, false
		}
	}
	for name := range deps.LoadsDifferently(c.game, changed...) {
		again["res://"+name] = true
	}
	// Part of a list that is nearly all of it is not worth the risk of loading twice.
	return again, recalled.Found && (len(again) == 0 || len(only(files, again)) < len(files)*9/10)
}

func only(files []string, wanted map[string]bool) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !wanted[file] })
}

// merge puts what was said of the files that were loaded again in place of what was said before.
// An error of loading goes to the first file that runs into it, so these must be the same as before.
func (c checker) merge(last, fresh said, again map[string]bool) (merged said, same bool) {
	isPlant := func(e placed) bool { return c.PlantAt(e.During) != "" }
	renewed := func(e placed) bool { return again[e.During] || e.During == "" || isPlant(e) }
	among := func(list []placed) func(placed) bool {
		return func(e placed) bool {
			return isPlant(e) || errorlog.MeansLeak(e.Message) || slices.ContainsFunc(list, func(other placed) bool { return other.Message == e.Message && other.At == e.At })
		}
	}
	same = all(fresh.Loading, among(last.Loading)) && all(last.Loading, func(e placed) bool { return !renewed(e) || among(fresh.Loading)(e) })
	merged = fresh
	merged.Loading = append(slices.DeleteFunc(fresh.Loading, func(e placed) bool { return !isPlant(e) }), slices.DeleteFunc(last.Loading, isPlant)...)
	return merged, same
}

func all(errors []placed, holds func(placed) bool) bool {
	return !slices.ContainsFunc(errors, func(e placed) bool { return !holds(e) })
}

func (c checker) toKept(file string) string {
	if name := c.PlantAt(file); name != "" {
		return keptPlants + name
	}
	return file
}

func (c checker) fromKept(file string) string {
	if name, planted := strings.CutPrefix(file, keptPlants); planted {
		return c.Path(check.Plant{Name: name})
	}
	return file
}

func (s said) withPlants(moved func(file string) string) said {
	s.Loading = slices.Clone(s.Loading)
	for i, e := range s.Loading {
		s.Loading[i].During, s.Loading[i].At.File = moved(e.During), moved(e.At.File)
	}
	return s
}
