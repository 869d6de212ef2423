package export

import (
	"slices"

	"gdgate/internal/godot/errorlog"
	"gdgate/internal/godot/pack"
	"gdgate/internal/godot/shipped"
	"gdgate/internal/plan"
)

// Game is a pack, with the project that it was made of.
type Game struct {
	plan.Export
	*pack.Contents

	plan   *plan.Plan
	isTest func(file string) bool
	build  shipped.Build
	traced *shipped.Game
}

// Open reads the pack that the export's File names. Its error is that of pack.Read.
func Open(p *plan.Plan, export plan.Export) (*Game, error) {
	contents, err := pack.Read(export.File)
	if err != nil {
		return nil, err
	}
	sides := plan.SidesOf(p)
	g := &Game{Export: export, Contents: contents, plan: p, isTest: func(file string) bool { return sides.Tests(p.Project.Abs(file)) }}
	g.trace()
	return g, nil
}

func (g *Game) trace() {
	g.build = shipped.Build{Platform: g.Preset.PlatformTags(), Own: g.Tags, KnowsOwn: true}
	g.traced = shipped.Trace(g.plan.Project, shipped.Scope{
		Build: g.build, IsTest: g.isTest,
		Lacks:        func(file string) bool { return !g.Has(file) },
		LacksSetting: func(key string) bool { return !g.HasSetting(key) },
	})
}

// IsSpared reports whether an error comes from code that the real build never runs.
// What runs a pack here is a debug build, and may be of another platform.
func (g *Game) IsSpared(report errorlog.Error) bool {
	frames := report.Backtrace
	// A script that does not compile fails as a whole, whichever line is at fault.
	if !errorlog.MeansCompileError(report.Message) {
		frames = append(slices.Clone(frames), report.At)
	}
	return slices.ContainsFunc(frames, func(frame errorlog.Frame) bool { return g.traced.IsSpared(frame.File, frame.Line) })
}
