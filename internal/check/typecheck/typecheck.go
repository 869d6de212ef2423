// Package typecheck has the engine load every script, scene, resource and shader of a project.
package typecheck

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/executor"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
)

const (
	// A list is split among cores once each part is worth an engine run, and always before an engine run grows large.
	minFilesPerRun = 400
	maxFilesPerRun = 2000

	// LogName is the log of the first engine run.
	LogName = "_typecheck"
)

// Check is the type-check.
type Check struct{}

// Run takes its cores from the executor's pool.
func (Check) Run(ctx context.Context, in check.Input) check.Result {
	c := checker{in, in.Plan.Project, in.Plan.Checked()}
	result := check.Result{Log: in.Executor.LogPath(c.logName())}
	var all []string
	if !in.OnlyPlants {
		all = c.list(&result)
		result.Findings = c.scan(len(all))
	}
	judged := c.reloadOrLoad(ctx, all)
	result.Findings, result.Warnings = Distinct(append(result.Findings, judged.Findings...)), Distinct(judged.Warnings)
	// The order of loading depends on what an earlier run let this one skip.
	slices.SortStableFunc(result.Warnings, func(a, b gates.Finding) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	result.PassedOver, result.Reused = result.PassedOver+judged.PassedOver, judged.Reused
	return result
}

// Files loads only the given files, named as the engine names them. The caller has made room in the pool.
func Files(ctx context.Context, r executor.Executor, logName string, limit time.Duration, files ...string) []gates.Finding {
	run := &engineRun{name: logName, files: files, limit: limit}
	processFindings := run.load(ctx, r)
	// What the project prints as it starts says nothing about these files.
	findings, _ := judgeLoading(slices.DeleteFunc(run.errors, func(e placed) bool { return e.During == "" }), func(gates.Finding) bool { return true })
	return Distinct(append(findings, processFindings...))
}

type checker struct {
	check.Input
	game   *project.Project
	covers func(name string) bool
}

func (c checker) logName() string {
	if c.OnlyPlants {
		return "controls/typecheck"
	}
	return LogName
}

func (c checker) isReal(finding gates.Finding) bool { return c.PlantAt(finding.File) == "" }

// list puts scenes and resources first: a script that preloads its own scene loads only that way round.
func (c checker) list(result *check.Result) (all []string) {
	var scripts []string
	for _, file := range c.game.Files {
		switch name := file.Path; {
		case !project.IsCode(name):
		case !c.covers(name):
			result.PassedOver++
		case project.Ext(name) == ".gd":
			scripts = append(scripts, "res://"+name)
		default:
			all = append(all, "res://"+name)
		}
	}
	result.Scripts, result.Resources = len(scripts), len(all)
	return append(all, scripts...)
}

// said is what the engine runs said of some files: their errors, and why a run did not finish.
type said struct {
	Files      []string
	Loading    []placed
	ofLoadRuns []gates.Finding
}

func (c checker) load(ctx context.Context, r executor.Executor, files []string) said {
	ordered := inGameOrder(c.game, files)
	runs := c.split(ordered)
	isSplit := len(runs) > 1
	processFindings := make([][]gates.Finding, len(runs))
	r.Pool.Each(ctx, len(runs), nil, func(i int) { processFindings[i] = runs[i].load(ctx, r) })
	told := said{Files: files}
	for i, run := range runs {
		told.Loading = append(told.Loading, run.errors...)
		told.ofLoadRuns = append(told.ofLoadRuns, processFindings[i]...)
	}
	// A part of the list may have entered a cycle at an end that the whole list does not.
	if isSplit && slices.ContainsFunc(told.Loading, func(e placed) bool { return unfinishedFile(c.game, e.Message) != "" }) {
		whole := &engineRun{name: c.logName(), files: append([]string{c.Path(typeError)}, ordered...)}
		whole.limit = runs[0].limit * time.Duration(len(runs))
		r.Pool.Do(ctx, func() { told.ofLoadRuns = whole.load(ctx, r) })
		told.Loading = whole.errors
	}
	return told
}

func (c checker) judge(told said) (result check.Result) {
	loading := c.passOverCSharp(slices.Clone(told.Loading), &result)
	if c.Executor.MainScene != "" {
		loading = withoutPlay(loading)
	}
	findings, warnings := judgeLoading(loading, c.isReal)
	findings = append(findings, told.ofLoadRuns...)
	findings = append(findings, c.unexplained(loading, c.echoTest(findings))...)
	for i := range findings {
		findings[i] = explainCycle(c.game, placeBuiltIn(c.game, findings[i]))
		if findings[i].Reason == gates.ScriptError && c.Executor.MainScene != "" {
			findings[i].Hint = "This ran during the type-check, which started the main scene because an autoload uses it."
		}
	}
	result.Findings, result.Warnings = findings, slices.Concat(result.Warnings, warnings)
	return result
}

// scan makes the findings that need no engine.
func (c checker) scan(files int) []gates.Finding {
	p := c.Plan
	if files == 0 && (slices.ContainsFunc(p.Suites, func(s plan.Suite) bool { return s.Path != "" }) || len(p.Suites) == 0 && len(p.Check.Command) == 0) {
		return []gates.Finding{{Reason: gates.Typecheck, Message: "there is no script, scene or resource to check", Hint: "Add one, or shorten [check] exclude."}}
	}
	if c.Executor.Engine.Major == 3 {
		return staleClasses(c.game)
	}
	return nil
}

func (c checker) split(files []string) []*engineRun {
	name, plant := c.logName(), typeError
	_ = os.WriteFile(c.Path(plant), []byte(plant.Source), 0o644) // if this fails, so does its control
	limit := c.Executor.Timeout
	if c.OnlyPlants {
		limit = check.PlantLimit
	}
	count := max(1, min(c.Executor.Pool.Cores(), len(files)/minFilesPerRun), (len(files)+maxFilesPerRun-1)/maxFilesPerRun)
	runs := make([]*engineRun, count)
	for i := range runs {
		runs[i] = &engineRun{name: name, files: append([]string{c.Path(plant)}, files[len(files)*i/count:len(files)*(i+1)/count]...), limit: limit}
		if i > 0 {
			runs[i].name = fmt.Sprintf("%s-%d", name, i+1)
		}
	}
	return runs
}
