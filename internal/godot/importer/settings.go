package importer

import (
	"slices"
	"strings"

	"gdgate/internal/godot/project"
)

// runtimeSettings are the groups of settings that none of the engine's importers reads. Any other setting may matter to one.
var runtimeSettings = strings.Fields(`application/ audio/ autoload/ autoload_prepend/ debug/ display/ editor/movie_writer/ editor/run/
	file_customization/ global_group/ gui/common/ gui/theme/custom gui/timers/ input/ input_devices/ internationalization/ layer_names/
	navigation/ network/ physics/ rendering/2d/ rendering/anti_aliasing/ rendering/camera/ rendering/environment/
	rendering/lights_and_shadows/ rendering/scaling_3d/ rendering/textures/canvas_textures/ rendering/viewport/ shader_globals/ xr/`)

// pluginSettings decide whether a warning keeps a plugin from loading.
var pluginSettings = []string{"debug/gdscript/warnings/exclude_addons", "debug/gdscript/warnings/directory_rules"}

// settingsFact has the settings that an importer may read, which are also those that a plugin's script names.
func settingsFact(game *project.Project, importing map[string]*project.Script) string {
	var readers []string
	for _, script := range importing {
		if strings.Contains(script.Source, "ProjectSettings") {
			readers = append(readers, script.Source)
		}
	}
	fact := "settings"
	for _, setting := range game.Settings {
		forRuntime := slices.ContainsFunc(runtimeSettings, func(group string) bool { return strings.HasPrefix(setting.Key, group) })
		named := slices.ContainsFunc(readers, func(source string) bool { return strings.Contains(source, setting.Key) })
		if !forRuntime || named || slices.Contains(pluginSettings, setting.Key) {
			fact += "\x00" + setting.Key + "=" + setting.Value
		}
	}
	return fact
}
