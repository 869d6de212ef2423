package executor

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/executor/kitrecord"
	"gdgate/internal/plan"
	"gdgate/internal/sys/proc"
)

// suiteArguments name the job's suite to the engine.
func suiteArguments(job Job) []string {
	if job.Kit == nil {
		return []string{job.EnginePath()}
	}
	var argv []string
	if job.Kit.Launched {
		argv = append(argv, "res://"+plan.KitLauncher)
	}
	argv = append(argv, job.EnginePath())
	if len(job.Only) > 0 {
		argv = append(argv, plan.KitOnlyFlag+strings.Join(job.Only, ","))
	}
	return argv
}

// rulesOf holds some tests of a suite to nothing that only the whole can meet.
func rulesOf(job Job) gates.Rules {
	rules := job.Rules
	rules.OfGame = job.Smoke != nil
	if len(job.Only) > 0 {
		rules.Partial, rules.Verdict = true, nil
	}
	return rules
}

// followKit has the kit record its tests, and returns what adds them to the result of the ended process.
// The record only names: red and green are the gates' alone, so a suite that has none loses nothing else.
func (r Executor) followKit(job Job, spec *proc.Spec) (conclude func(*Result)) {
	if job.Kit == nil || job.Kit.Outdated || job.Planted {
		return func(*Result) {}
	}
	dir, err := r.NewUserDir()
	if err != nil {
		return func(*Result) {}
	}
	path := filepath.Join(dir, "tests.jsonl")
	spec.LetWrite(dir)
	spec.Argv = slices.Insert(spec.Argv, slices.Index(spec.Argv, job.EnginePath())+1, kitrecord.Flag+path)
	return func(result *Result) {
		defer os.RemoveAll(dir)
		file, err := os.Open(path)
		if err != nil {
			return
		}
		defer file.Close()
		record := kitrecord.Read(file, job.Kit.Tests)
		result.kitTests, result.explain = record.Tests(job.Only, result.Process.Wall), record.Explain
	}
}
