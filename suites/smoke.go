package suites

import (
	"slices"

	"gdgate/internal/plan"
	"gdgate/internal/plan/tomlfile"
	"gdgate/internal/scenerun/smoke"
)

// readSmoke makes a suite of each scene.
func (r reader) readSmoke(tables []*tomlfile.Table, c config) (planned []plan.Suite) {
	p := r.plan
	p.NoSmoke = slices.Clone(c.include) // such scenes are tests
	for _, table := range tables {
		p.NoSmoke = append(p.NoSmoke, r.globs(table, "exclude")...)
	}
	taken := map[string]bool{}
	for _, suite := range c.listed {
		taken[suite.Name] = true
		if suite.IsScene() {
			p.NoSmoke = append(p.NoSmoke, suite.Path)
		}
	}
	for _, table := range tables {
		for _, suite := range r.smokeSuites(table) {
			if taken[suite.Name] {
				table.Mistake("scenes", "a second suite is called %q; list each scene once, or once with `play` and once without", suite.Name)
			}
			taken[suite.Name] = true
			planned = append(planned, suite)
		}
	}
	return planned
}

func (r reader) smokeSuites(table *tomlfile.Table) (planned []plan.Suite) {
	settings, patterns, game := r.smokeSettings(table, table.Bool("play")), r.globs(table, "scenes"), r.plan.Project
	switch {
	case game == nil:
		table.Mistake("scenes", "needs a Godot project, and none was found; set `project`")
		return nil
	case !table.Has("scenes"):
		suite, err := smoke.OfMainScene(game, settings)
		if err != nil {
			table.Mistake("scenes", `%v; name scenes, such as ["levels/*.tscn"]`, err)
			return nil
		}
		return []plan.Suite{suite}
	case len(patterns) == 0:
		table.Mistake("scenes", "name at least one scene, or remove this key to run the main scene")
	}
	var scenes []string
	for _, pattern := range patterns {
		matched := []string{pattern}
		if !namesOneScene(pattern) {
			matched = smoke.Matching(r.plan, pattern)
		}
		if len(matched) == 0 {
			table.Mistake("scenes", "%q matches no scene of the game that is not excluded; correct it or remove it", pattern)
		}
		scenes = append(scenes, matched...)
	}
	slices.Sort(scenes)
	for _, scene := range slices.Compact(scenes) {
		planned = append(planned, smoke.Of(game, settings, scene))
	}
	return planned
}

func (r reader) smokeSettings(table *tomlfile.Table, play bool) plan.Suite {
	suite := smoke.Settings(r.plan, plan.Smoke{Play: play, Frames: smoke.Frames(table.Duration("duration", 0), play)})
	suite.Args, suite.EngineArgs, suite.Env = table.Strings("args"), table.Strings("engine_args"), table.StringMap("env")
	suite.Timeout, suite.Tags, suite.Serial, suite.Display = table.Duration("timeout", 0), table.Strings("tags"), table.Bool("serial"), table.Bool("display")
	suite.Allowed = r.readAllowance(table)
	suite.Uncached = isUncached(table) || suite.Allowed.Network
	suite.Rules.ExpectErrors = readExpected(table.Tables("expect_errors"))
	checkEngineArgs(table, suite)
	for _, arg := range suite.EngineArgs {
		if arg == "--quit" || arg == "--quit-after" || arg == "--scene" || (plan.Suite{Path: arg}).IsScene() {
			table.Mistake("engine_args", "%s changes what runs or for how long; use `scenes` and `duration`", arg)
		}
	}
	tagDisplay(&suite)
	return suite
}
