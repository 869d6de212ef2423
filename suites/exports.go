package suites

import (
	"slices"

	"gdgate/internal/plan"
	"gdgate/internal/plan/tomlfile"
	"gdgate/internal/scenerun/export"
)

// readExports makes a suite of each preset.
func (r reader) readExports(tables []*tomlfile.Table) (planned []plan.Suite) {
	for _, table := range tables {
		settings := r.smokeSettings(table, table.Bool("play") || !table.Has("play"))
		names := table.Strings("presets")
		if table.Has("presets") && len(names) == 0 {
			table.Mistake("presets", "name at least one preset, or remove this key to export them all")
		}
		suites, err := export.Suites(r.plan, settings, names)
		if err != nil {
			table.Mistake("presets", "%v", err)
		}
		for _, suite := range suites {
			if slices.ContainsFunc(planned, func(other plan.Suite) bool { return other.Name == suite.Name }) {
				table.Mistake("presets", "a second suite is called %q; list each preset once", suite.Name)
			}
			planned = append(planned, suite)
		}
	}
	return planned
}
