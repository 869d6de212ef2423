package controls

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/check/typecheck"
	"gdgate/internal/executor"
	"gdgate/internal/godot/errorlog"
	"gdgate/internal/godot/project"
	"gdgate/internal/report"
)

// plantedLine matches each result that a control prints itself.
var plantedLine = regexp.MustCompile(`\b(?:ALPHAMETIC|COVERAGE|UNWOUND|EXIT|SCREENSHOT) TEST: |ok   the (?:first|second) check`)

// backgroundOf is what autoloads and launcher scripts printed around the controls.
func backgroundOf(attempts []attempt) executor.Lines {
	all := executor.Lines{}
	for _, tried := range attempts {
		for line, times := range tried.result.Background {
			all[line] = max(all[line], times)
		}
	}
	return all
}

// sceneForAutoloads returns an executor with the scene that the autoloads have missed, if one spares them any error.
// None is given at first, since other autoloads take its absence as a sign to do nothing.
func sceneForAutoloads(ctx context.Context, r executor.Executor, game *project.Project, proving report.Proving) (executor.Executor, bool) {
	if game == nil || !mayMissAScene(proving) {
		return r, false
	}
	bare, _ := typecheck.Start(ctx, r, "controls/start")
	bare = append(bare, proving.ProjectFaults...)
	if len(linesOf(bare)) == 0 {
		return r, false
	}
	standIn, standInHelps := r, false
	standIn.StandInScene = true
	if readsCurrentScene(game) && slices.ContainsFunc(bare, failedOnNull) {
		left, ok := typecheck.Start(ctx, standIn, "controls/start-with-empty-scene")
		standInHelps = ok && !slices.ContainsFunc(left, failedOnNull)
		if standInHelps && !slices.ContainsFunc(left, mayBeForScene) {
			return standIn, true
		}
	}
	if withMain, helps := withMainScene(ctx, r, game, bare); helps {
		return withMain, true
	}
	return standIn, standInHelps
}

// withMainScene starts the game as a player does, to learn which errors of a start with no scene are none there.
func withMainScene(ctx context.Context, r executor.Executor, game *project.Project, bare []gates.Finding) (executor.Executor, bool) {
	scene := game.Resolve(project.File, game.MainScene())
	if !game.Has(scene) {
		return r, false
	}
	r.MainScene = "res://" + scene
	left, ok := typecheck.Start(ctx, r, "controls/start-with-main-scene")
	stillFailing := linesOf(left)
	r.NeedMainScene = slices.DeleteFunc(linesOf(bare), func(line errorlog.Frame) bool { return slices.Contains(stillFailing, line) })
	// A line that fails either way is better told in the words that the game gives.
	isReworded := slices.ContainsFunc(bare, func(f gates.Finding) bool {
		return mayBeForScene(f) && !slices.ContainsFunc(left, func(other gates.Finding) bool { return other.Message == f.Message })
	})
	return r, ok && (len(r.NeedMainScene) > 0 || isReworded)
}

func mayMissAScene(proving report.Proving) bool {
	return slices.ContainsFunc(slices.Concat(proving.ProjectFaults, proving.Checked.Findings, proving.Checked.Warnings), mayBeForScene)
}

// mayBeForScene reports whether an error is of a kind that the lack of a scene can cause.
func mayBeForScene(f gates.Finding) bool {
	lostNode := f.Reason == gates.EngineError && errorlog.MeansNodeNotFound(f.Message)
	return lostNode || f.Reason == gates.ScriptError && !errorlog.MeansCompileError(f.Message)
}

var onNull = regexp.MustCompile(`\b(?:Nil|null)\b`)

func failedOnNull(f gates.Finding) bool {
	return f.Reason == gates.ScriptError && onNull.MatchString(f.Message)
}

func readsCurrentScene(game *project.Project) bool {
	return slices.ContainsFunc(game.AllScripts(), func(script *project.Script) bool {
		return strings.Contains(script.Source, "current_scene")
	})
}

// linesOf lists the lines of the project that failed as they ran, each once.
func linesOf(errors []gates.Finding) (lines []errorlog.Frame) {
	for _, f := range errors {
		line := errorlog.Frame{File: f.File, Line: f.Line}
		ran := strings.HasPrefix(f.File, "res://") && f.Line > 0 && !errorlog.MeansCompileError(f.Message)
		if ran && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines
}
