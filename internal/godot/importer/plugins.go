package importer

import (
	"slices"
	"strings"

	"gdgate/internal/godot/deps"
	"gdgate/internal/godot/project"
	"gdgate/internal/sys/tree"
)

// enabledPlugins leaves out the kit's, which does nothing in an import.
func enabledPlugins(game *project.Project) []string {
	isKits := func(plugin string) bool { return plugin == project.KitPlugin }
	return slices.DeleteFunc(game.Settings.Get("editor_plugins/enabled").Strings(), isKits)
}

// hasPlugins reports whether code other than the engine's may claim a kind of file.
func hasPlugins(game *project.Project) bool {
	return len(enabledPlugins(game)) > 0 ||
		slices.ContainsFunc(game.Files, func(file tree.File) bool { return strings.HasSuffix(file.Path, ".gdextension") })
}

func (im Importer) pluginMayClaim(name string) bool {
	return !project.IsCode(name) && !hasUIDFile(name) && project.Ext(name) != ".uid" && !slices.Contains(im.Own, name)
}

// importingScripts has the scripts that can take part in an import: loaders and savers of further formats,
// the main script of each enabled plugin, and all that these name.
func importingScripts(game *project.Project) map[string]*project.Script {
	var starts []string
	for _, plugin := range enabledPlugins(game) {
		config := game.Resolve("", plugin)
		text, _ := game.Read(config) // the editor skips a plugin whose settings it cannot read
		settings, _ := project.ParseSettings(config, text)
		for _, script := range settings.Get("plugin/script").Strings() {
			starts = append(starts, game.Resolve(config, script))
		}
	}
	for _, script := range game.Classes {
		if strings.HasPrefix(game.NativeBase(script), "ResourceFormat") {
			starts = append(starts, script.Path)
		}
	}
	scripts := map[string]*project.Script{}
	for _, name := range deps.Named(game, starts...) {
		if script := game.Scripts[name]; script != nil {
			scripts[name] = script
		}
	}
	return scripts
}
