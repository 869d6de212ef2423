package executor

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/executor/kitrecord"
	"gdgate/internal/godot/errorlog"
	"gdgate/internal/plan"
	"gdgate/internal/sys/proc"
)

// kitDriver runs a suite that extends the kit, or some of its tests.
type kitDriver struct{ scriptDriver }

func (kitDriver) launch(r Executor, job *Job, private []string) (proc.Spec, error) {
	var start []string
	if job.Kit.Launched {
		start = append(start, "res://"+plan.KitLauncher)
	}
	start = append(start, job.EnginePath())
	if len(job.Only) > 0 {
		start = append(start, plan.KitOnlyFlag+strings.Join(job.Only, ","))
	}
	return r.engineProcess(*job, private, start...), nil
}

// follow has the kit record its tests.
// The record only names: red and green are the gates' alone, so a suite that has none loses nothing else.
func (kitDriver) follow(r Executor, job Job, spec *proc.Spec, _ string) reading {
	if job.Kit.Outdated || job.Planted {
		return reading{}
	}
	dir, err := r.NewUserDir()
	if err != nil {
		return reading{}
	}
	path := filepath.Join(dir, "tests.jsonl")
	spec.LetWrite(dir)
	spec.Argv = slices.Insert(spec.Argv, slices.Index(spec.Argv, job.EnginePath())+1, kitrecord.Flag+path)
	nameTests := func(result *Result) {
		defer os.RemoveAll(dir)
		file, err := os.Open(path)
		if err != nil {
			return
		}
		defer file.Close()
		record := kitrecord.Read(file, job.Kit.Tests)
		result.kitTests, result.explain = record.Tests(job.Only, result.Process.Wall), record.Explain
	}
	read := reading{ofGame: job.Kit.FailsOnEngineErrors, conclude: []func(*Result){nameTests}}
	if job.Kit.PlaysGame {
		// The game is ended in mid-play, and the engine then reports as a leak whatever a function was awaiting.
		read.dropsWarning = func(f gates.Finding) bool { return errorlog.MeansLeak(f.Message) }
	}
	return read
}
