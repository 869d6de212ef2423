package pack

import (
	"slices"
	"strings"

	"gdgate/internal/godot/project"
)

// The endings that an export adds to the name of a file which it packs in another form.
const (
	Remapped = ".remap"
	Imported = ".import"
)

// AddedEnding says under which name the export of some preset lists a file. It is "" for one that is packed as it is.
func AddedEnding(game *project.Project, presets []Preset, file string) string {
	switch project.Ext(file) {
	case ".gd":
		if len(presets) == 0 || slices.ContainsFunc(presets, func(preset Preset) bool { return !preset.ScriptsAsText }) {
			return Remapped
		}
	case ".tscn", ".tres":
		if convertsText(game) {
			return Remapped
		}
	default:
		if isImported(game, file) {
			return Imported
		}
	}
	return ""
}

func convertsText(game *project.Project) bool {
	if game.Major() == 3 {
		return game.Settings.Get("editor/convert_text_resources_to_binary_on_export").Value == "true"
	}
	return game.Settings.Get("editor/export/convert_text_resources_to_binary").Value != "false"
}

func isImported(game *project.Project, file string) bool {
	text, _ := game.Read(file + Imported) // a file with none is not imported
	settings, _ := project.ParseSettings(file, text)
	importer := strings.Join(settings.Get("remap/importer").Strings(), "")
	// The engine needs these before it can load anything, so they are packed in both forms.
	for _, key := range []string{"application/config/icon", "application/boot_splash/image"} {
		named := game.Settings.Get(key).Strings()
		if slices.Contains(named, "res://"+file) || slices.Contains(named, strings.Join(settings.Get("remap/uid").Strings(), "")) {
			return false
		}
	}
	return importer != "" && importer != "keep" && importer != "skip"
}
