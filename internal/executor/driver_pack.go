package executor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"gdgate/gates"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/report/warnings"
	"gdgate/internal/scenerun/export"
	"gdgate/internal/sys/git"
	"gdgate/internal/sys/proc"
)

// LeftOutFile is the control of exports.
const LeftOutFile Control = "a file that the export leaves out"

const largestShown = 5

// packDriver has a smoke run, or a trip of the explorer, start an exported game in place of the project.
type packDriver struct{ driver }

func (d packDriver) controls(suite plan.Suite) []Control {
	return append(d.driver.controls(suite), LeftOutFile)
}

func (packDriver) standalone(Executor, Job, string) (proc.Spec, error) {
	return proc.Spec{}, errors.New("an exported game has no source to step through; debug the scene's smoke run instead")
}

// run makes the pack, looks up what the game needs, loads that, and plays. A step that fails is the last, since the rest would echo it.
func (d packDriver) run(ctx context.Context, r Executor, job Job) Result {
	game, made, reused := r.packOf(ctx, job)
	if game == nil {
		return made
	}
	r.exported = game
	r.onTemplate = r.Packs.installed != "" && game.FitsTemplate() && r.Packs.template.Runs(ctx, r.Supervisor, r.Engine, r.Packs.installed)
	if job.Smoke.Trip != "" {
		return d.driver.run(ctx, r, job)
	}
	userDir := r.Packs.plan.UserProjectDir()
	ignores := git.Ignores(ctx, userDir)
	isIgnored := func(file string) bool { return ignores(filepath.Join(userDir, file)) }
	policy, summary := r.policyFor(job), summaryOf(game, reused)
	missing := policy.Sort(game.Missing(isIgnored))
	result := made
	if len(missing.Red) == 0 {
		summary.RanWith, summary.RanOn = report.WithEditor, game.Host()
		if r.onTemplate {
			summary.RanWith = report.WithTemplate
		}
		result = d.loadAndPlay(ctx, r, job)
		result.addEarlier(made)
	}
	result.addWarned(missing)
	result.addWarned(policy.Sort(game.Extras(isIgnored)))
	result.Pack = summary
	return result
}

func (d packDriver) loadAndPlay(ctx context.Context, r Executor, job Job) Result {
	loader := job
	loader.UserPath = "" // play starts with a user:// that nothing has written to
	loader.loading, loader.Suite = r.exported.NewLoading(job.Suite)
	loaded := r.runProcess(ctx, loader)
	result := loaded
	if loaded.Passed() {
		result = d.driver.run(ctx, r, job)
		result.addEarlier(loaded)
	}
	result.addWarned(r.policyFor(job).Sort(loader.loading.Warnings()))
	return result
}

// addEarlier counts in a step that came before.
func (r *Result) addEarlier(step Result) {
	r.Process.Wall += step.Process.Wall
	r.Process.CPU += step.Process.CPU
	r.addWarned(step.warned)
}

// addWarned leaves out what the result has already, as both starts of a game may warn of the same.
func (r *Result) addWarned(more warnings.Sorted) {
	r.inPack = append(r.inPack, more.Red...)
	for _, warning := range more.Shown {
		if !slices.ContainsFunc(r.warned.Shown, func(f gates.Finding) bool { return f.Identity() == warning.Identity() }) {
			r.warned.Shown = append(r.warned.Shown, warning)
		}
	}
	for _, excuse := range more.Excused {
		if !slices.Contains(r.warned.Excused, excuse) {
			r.warned.Excused = append(r.warned.Excused, excuse)
		}
	}
}

func summaryOf(game *export.Game, reused bool) *report.Pack {
	summary := &report.Pack{
		Preset: game.Preset.Name, Platform: game.Preset.Platform, Bytes: game.Bytes, Files: len(game.Sizes), Reused: reused,
	}
	for _, file := range game.BySize()[:min(largestShown, summary.Files)] {
		summary.Largest = append(summary.Largest, report.PackedFile{Path: file, Bytes: game.Sizes[file]})
	}
	return summary
}

// launch names no scene and no script: the game starts as it does for a player, and an autoload brings in the driver.
func (d packDriver) launch(r Executor, job *Job, private []string) (proc.Spec, error) {
	start := *job
	inProject, err := d.driver.launch(r, job, private)
	if err != nil {
		return proc.Spec{}, err
	}
	stage, err := r.exported.Stage(start.Suite, job.loading, job.UserPath, r.Engine.Major)
	if r.onTemplate {
		r.Engine.Path = stage.Program
		err = errors.Join(err, r.Packs.template.Place(stage.Program))
	} else {
		start.EngineArgs = slices.Concat([]string{"--main-pack", stage.Pack}, start.EngineArgs)
	}
	if err != nil {
		return proc.Spec{}, fmt.Errorf("%w; free some space, or point TMPDIR at a writable folder", err)
	}
	r.ProjectDir, start.FixedFPS = "", job.FixedFPS
	return proc.Spec{Argv: r.engineProcess(start, nil).Argv, Dir: stage.Dir, Env: slices.Concat(inProject.Env, stage.Env)}, nil
}

func (d packDriver) follow(r Executor, job Job, spec *proc.Spec, artifacts string) reading {
	read := d.driver.follow(r, job, spec, artifacts)
	read.passesOver = r.exported.IsSpared
	if job.loading == nil {
		return read
	}
	read.stderr = io.MultiWriter(read.stderr, job.loading)
	read.conclude = append(read.conclude, func(result *Result) {
		if result.Passed() && !job.loading.Ended() {
			result.beyond = append(result.beyond, gates.Finding{
				Reason: gates.Muted, Message: "the pack ran, but did not say that it had loaded the game's files",
				Hint: "Something hides the engine's errors: look at any wrapper script around it, and at the game's own settings.",
			})
		}
	})
	return read
}
