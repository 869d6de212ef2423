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
	"gdgate/internal/plan"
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

// scene is what the autoloads are given while gdgate's own scripts run. The zero value is none.
type scene struct {
	StandIn bool
	// Main is the game's main scene, and NeedMain has the lines that fail without it.
	Main     string
	NeedMain []errorlog.Frame
}

func (s scene) isGiven() bool { return s.StandIn || s.Main != "" }

func (s scene) givenTo(r executor.Executor) executor.Executor {
	r.StandInScene, r.MainScene = s.StandIn, s.Main
	r.NeedMainScene = s.NeedMain
	return r
}

// proveWithAnyScene gives the autoloads no scene at first, since some take its absence as a sign to do nothing.
func proveWithAnyScene(ctx context.Context, r executor.Executor, p *plan.Resolved, scope plan.Scope) (Proof, report.Proving, error) {
	if proof, proving, holds := proveWithLastScene(ctx, r, p, scope); holds || ctx.Err() != nil {
		return proof, proving, nil
	}
	rememberScene(r, p, scene{}, nil)
	proof, proving, err := prove(ctx, r, p, scope)
	if p.Project == nil || !mayMissAScene(proving) {
		return proof, proving, err
	}
	atStart, _ := start(ctx, r, "start")
	bare := slices.Concat(atStart, proving.ProjectFaults)
	needed := sceneForAutoloads(ctx, r, p.Project, bare, func() (scene, bool) { return withMainScene(ctx, r, p.Project, bare) })
	if !needed.isGiven() {
		return proof, proving, err
	}
	proof, proving, err = prove(ctx, needed.givenTo(r), p, scope)
	// The next run will have only the start to go by.
	startTellsAll := slices.ContainsFunc(atStart, mayBeForScene) && len(linesOf(atStart)) == len(linesOf(bare))
	if startTellsAll && report.AllAsPlanted(proving.Controls) {
		rememberScene(r, p, needed, atStart)
	}
	return proof, proving, err
}

// start is typecheck.Start, unless nothing has changed that it read last time.
func start(ctx context.Context, r executor.Executor, name string) (errors []gates.Finding, ok bool) {
	work := executor.Work{Name: executor.Controls + name, Settings: r.MainScene, Anything: true}
	errors, reused := executor.Reuse(r, work, func(r executor.Executor) ([]gates.Finding, bool) {
		errors, ok = typecheck.Start(ctx, r, "controls/"+name)
		return errors, ok && ctx.Err() == nil
	})
	return errors, ok || reused
}

func mainSceneOf(game *project.Project) string {
	return "res://" + game.Resolve(project.File, game.MainScene())
}

// sceneForAutoloads returns the scene that spares the autoloads any of the errors that they have with none.
func sceneForAutoloads(
	ctx context.Context, r executor.Executor, game *project.Project, bare []gates.Finding, tryMain func() (scene, bool),
) scene {
	if len(linesOf(bare)) == 0 {
		return scene{}
	}
	var standIn scene
	if readsCurrentScene(game) && slices.ContainsFunc(bare, failedOnNull) {
		left, ok := start(ctx, scene{StandIn: true}.givenTo(r), "start-with-empty-scene")
		standIn.StandIn = ok && !slices.ContainsFunc(left, failedOnNull)
		if standIn.StandIn && !slices.ContainsFunc(left, mayBeForScene) {
			return standIn
		}
	}
	if main, helps := tryMain(); helps {
		return main
	}
	return standIn
}

// withMainScene starts the game as a player does, to learn which errors of a start with no scene are none there.
func withMainScene(ctx context.Context, r executor.Executor, game *project.Project, bare []gates.Finding) (main scene, helps bool) {
	main.Main = mainSceneOf(game)
	if !game.Has(strings.TrimPrefix(main.Main, "res://")) {
		return scene{}, false
	}
	left, ok := start(ctx, main.givenTo(r), "start-with-main-scene")
	stillFailing := linesOf(left)
	for _, line := range linesOf(bare) {
		if !slices.Contains(stillFailing, line) {
			main.NeedMain = append(main.NeedMain, line)
		}
	}
	// A line that fails either way is better told in the words that the game gives.
	isReworded := slices.ContainsFunc(bare, func(f gates.Finding) bool {
		return mayBeForScene(f) && !slices.ContainsFunc(left, func(other gates.Finding) bool { return other.Message == f.Message })
	})
	return main, ok && (len(main.NeedMain) > 0 || isReworded)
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
