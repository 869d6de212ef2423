package explore

import (
	"maps"
	"slices"
	"strings"

	"gdgate/internal/godot/deps"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
)

// addonsInPlay lists the scripts of addons that the game's own files or its autoloads lead to.
// Their new lines guide the search, since the menus and dialogues of many games are an addon's.
func addonsInPlay(p *plan.Plan) (scripts []*project.Script) {
	game, counted := p.Project, p.Covered()
	starts := slices.Collect(maps.Values(game.Autoloads()))
	for _, script := range counted {
		starts = append(starts, script.Path)
	}
	for name := range game.Resources {
		if !project.InAddons(name) {
			starts = append(starts, name)
		}
	}
	named := deps.Named(game, starts...)
	for _, script := range game.AllScripts() {
		isOfAddon := project.InAddons(script.Path) && !project.InTestAddon(script.Path) && !p.Cover.Exclude.Match(script.Path)
		// The debugger watches a path with a space or a comma only slowly, or not at all.
		canWatch := script.Tree().Err == nil && !strings.ContainsAny(script.Path, " ,")
		if isOfAddon && canWatch && slices.Contains(named, script.Path) && !slices.Contains(counted, script) {
			scripts = append(scripts, script)
		}
	}
	return scripts
}
