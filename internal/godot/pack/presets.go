// Package pack knows the engine's exports: the presets, the pack that one makes, and the template that runs it.
package pack

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
)

// PresetsFile is where the editor keeps a project's presets.
const PresetsFile = "export_presets.cfg"

// Preset is what decides the content of a pack. It has none of the options that may be credentials.
type Preset struct {
	Name, Platform string
	// Mode is export_filter, and Chosen the files and folders that it selects or leaves out.
	Mode   string
	Chosen []string
	// Include and Exclude are the two lists of filters.
	Include, Exclude []string
	// Encrypted means that only a template with the key can open the pack.
	Encrypted bool
	// ScriptsAsText means that scripts are packed as they are.
	ScriptsAsText bool
	// OwnTemplate means that the game needs an engine of its own making.
	OwnTemplate bool
}

// ErrNoPresets is for a project that has never been set up for export.
var ErrNoPresets = errors.New("the project has no export preset; add one in Godot under Project > Export, and commit " + PresetsFile)

// ReadPresets returns at least one preset, or an error.
func ReadPresets(game *project.Project) ([]Preset, error) {
	text, err := game.Read(PresetsFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNoPresets
	}
	if err != nil {
		return nil, err
	}
	read, fault := scene.ReadSettings(text)
	if fault != nil { // its message may quote a password
		return nil, fmt.Errorf("%s:%d cannot be read; mend that line, or restore the file", PresetsFile, fault.Line)
	}
	values := map[string]scene.Value{}
	for _, setting := range read {
		values[setting.Key] = scene.ParseValue(setting.Value)
	}
	var presets []Preset
	// The engine too stops at the first number that is missing.
	for number := 0; ; number++ {
		get := func(key string) scene.Value { return values[fmt.Sprintf("preset.%d%s", number, key)] }
		if get("/name").Kind == 0 {
			break
		}
		presets = append(presets, presetOf(get, game.Major()))
	}
	if len(presets) == 0 {
		return nil, ErrNoPresets
	}
	return presets, nil
}

func presetOf(get func(key string) scene.Value, major int) Preset {
	scriptMode := get("/script_export_mode").Text
	preset := Preset{
		Name: get("/name").Text, Platform: get("/platform").Text, Mode: get("/export_filter").Text,
		Include: splitList(get("/include_filter").Text), Exclude: splitList(get("/exclude_filter").Text),
		Encrypted:     get("/encrypt_pck").Text == "true" || major == 3 && scriptMode == "2",
		ScriptsAsText: scriptMode == "0",
		OwnTemplate:   get(".options/custom_template/debug").Text+get(".options/custom_template/release").Text != "",
	}
	for _, file := range get("/export_files").Items {
		preset.Chosen = append(preset.Chosen, strings.TrimPrefix(file.Text, "res://"))
	}
	for file, treatment := range get("/customized_files").Entries() {
		if treatment.Text == "remove" {
			preset.Chosen = append(preset.Chosen, strings.TrimPrefix(file, "res://"))
		}
	}
	return preset
}

func splitList(text string) (items []string) {
	for item := range strings.SplitSeq(text, ",") {
		if trimmed := strings.TrimSpace(item); trimmed != "" {
			items = append(items, trimmed)
		}
	}
	return items
}

// platformTags has the feature tags of each platform, by its name in a preset of Godot 4 or 3.
var platformTags = map[string][]string{
	"Linux": {"linux", "linuxbsd", "pc"}, "Linux/X11": {"linux", "linuxbsd", "X11", "pc"},
	"Windows Desktop": {"windows", "Windows", "pc"}, "macOS": {"macos", "pc"}, "Mac OSX": {"OSX", "pc"},
	"Web": {"web"}, "HTML5": {"web", "HTML5", "JavaScript"},
	"Android": {"android", "Android", "mobile"}, "iOS": {"ios", "iOS", "mobile"},
}

// PlatformTags is nil if the platform is not known.
func (p Preset) PlatformTags() []string { return platformTags[p.Platform] }

// IsWeb reports whether the game is to run in a browser.
func (p Preset) IsWeb() bool { return slices.Contains(p.PlatformTags(), "web") }

// IsPlatformTag reports whether some platform has the tag.
func IsPlatformTag(tag string) bool {
	for _, tags := range platformTags {
		if slices.Contains(tags, tag) {
			return true
		}
	}
	return false
}
