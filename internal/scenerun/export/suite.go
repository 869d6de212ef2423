// Package export makes suites that judge an exported game: what its pack holds, and how it runs.
package export

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"gdgate/internal/godot/pack"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/scenerun/smoke"
	"gdgate/internal/sys/tree"
)

const prefix = "export:"

// Request is what `gdgate export` asks for. With no presets and no file, that is every preset.
type Request struct {
	Presets []string
	// File is the absolute path of a pack that has been built already, or "".
	File string
	// Duration is zero unless it was given.
	Duration time.Duration
}

// Add puts the suites of a request into the plan, and returns their names. An error is a refusal.
// A preset keeps the settings of its [[export]], or else those of the main scene's [[smoke]].
func Add(p *plan.Plan, request Request) ([]string, error) {
	if err := refusal(p); err != nil {
		return nil, err
	}
	exports, err := request.exports(p.Project)
	if err != nil {
		return nil, err
	}
	listed := slices.Clone(p.Suites)
	if _, err := smoke.Add(p, smoke.Request{Play: true}); err != nil {
		return nil, err
	}
	played := p.Suites[len(p.Suites)-1]
	p.Suites = listed
	var names []string
	for _, export := range exports {
		settings := played
		isNamesake := func(suite plan.Suite) bool { return suite.Name == nameOf(export) }
		if at := slices.IndexFunc(p.Suites, isNamesake); at >= 0 && p.Suites[at].Export != nil {
			settings = p.Suites[at]
		}
		if request.Duration > 0 {
			settings.Smoke = new(*settings.Smoke)
			settings.Smoke.Frames = smoke.Frames(request.Duration, true)
		}
		p.Suites = append(slices.DeleteFunc(p.Suites, isNamesake), suiteOf(settings, export))
		names = append(names, nameOf(export))
	}
	return names, nil
}

// Suites makes a suite of each named preset, or of all. settings is that of a smoke run with no scene yet.
func Suites(p *plan.Plan, settings plan.Suite, names []string) (suites []plan.Suite, err error) {
	if err := refusal(p); err != nil {
		return nil, err
	}
	settings, _ = smoke.OfMainScene(p.Project, settings) // there is one
	exports, err := Request{Presets: names}.exports(p.Project)
	for _, export := range exports {
		suites = append(suites, suiteOf(settings, export))
	}
	return suites, err
}

// OnPack makes a smoke suite one of a pack that has been built already.
func OnPack(p *plan.Plan, suite plan.Suite, file string) (plan.Suite, error) {
	if err := refusal(p); err != nil {
		return suite, err
	}
	exports, err := Request{File: file}.exports(p.Project)
	if err == nil {
		suite.Export = &exports[0]
	}
	return suite, err
}

func suiteOf(settings plan.Suite, export plan.Export) plan.Suite {
	settings.Name, settings.Export = nameOf(export), &export
	return settings
}

func nameOf(export plan.Export) string {
	if export.Preset.Name == "" {
		return prefix + filepath.Base(export.File)
	}
	return prefix + export.Preset.Name
}

func refusal(p *plan.Plan) error {
	isCSharp := func(file tree.File) bool { return project.Ext(file.Path) == ".csproj" }
	switch {
	case p.Project == nil:
		return fmt.Errorf("there is no Godot project in %s, so nothing to export; set `project` in %s", p.Root, plan.ConfigFile)
	case p.Project.MainScene() == "":
		return fmt.Errorf("%w, so an exported game cannot start; choose one in Project Settings > Application > Run", smoke.ErrNoMainScene)
	case slices.ContainsFunc(p.Project.Files, isCSharp):
		return errors.New("a pack holds none of a game's C#, so it cannot be run alone; use `gdgate check` and `gdgate smoke --play`")
	}
	return nil
}

func (r Request) exports(game *project.Project) (exports []plan.Export, err error) {
	if r.File != "" {
		export, err := r.built(game)
		return []plan.Export{export}, err
	}
	presets, err := chosen(game, r.Presets)
	for _, preset := range presets {
		if preset.Encrypted {
			return nil, fmt.Errorf("the preset %q is encrypted, and only your own template can open its pack; "+
				"duplicate it in Project > Export, turn encryption off in the copy, and name that preset", preset.Name)
		}
		exports = append(exports, plan.Export{Preset: preset})
	}
	return exports, err
}

// built takes a pack for one of the preset that is named, or of the project's only one. It needs no preset.
func (r Request) built(game *project.Project) (plan.Export, error) {
	export := plan.Export{File: r.File}
	if _, err := pack.Read(r.File); errors.Is(err, pack.ErrEncrypted) {
		return export, fmt.Errorf("--pack %s cannot be used: %w; export it again with encryption turned off", r.File, err)
	} else if err != nil {
		return export, fmt.Errorf("--pack %s cannot be used: %w; name the .pck or .zip that an export made", r.File, err)
	}
	names := slices.DeleteFunc(slices.Clone(r.Presets), func(name string) bool { return name == nameOf(export) })
	presets, err := chosen(game, names)
	switch {
	case len(names) > 1:
		return export, errors.New("--pack tests one pack; name only the preset that made it")
	case len(names) == 1 && err != nil:
		return export, err
	case len(presets) == 1:
		export.Preset = presets[0]
	}
	return export, nil
}

// chosen also takes the name of a suite for that of its preset.
func chosen(game *project.Project, names []string) (presets []pack.Preset, err error) {
	all, err := pack.ReadPresets(game)
	if err != nil {
		return nil, err
	}
	var known []string
	for _, preset := range all {
		isWanted := len(names) == 0 || slices.Contains(names, preset.Name) || slices.Contains(names, prefix+preset.Name)
		if isWanted && slices.Contains(known, preset.Name) {
			return nil, fmt.Errorf("two presets are called %q, and Godot exports only the first; rename one", preset.Name)
		}
		if isWanted {
			presets = append(presets, preset)
		}
		known = append(known, preset.Name)
	}
	for _, name := range names {
		if !slices.Contains(known, name) && !slices.Contains(known, strings.TrimPrefix(name, prefix)) {
			return nil, fmt.Errorf("%s has no preset %q; name one of %s", pack.PresetsFile, name, quoted(known))
		}
	}
	return presets, nil
}

func quoted(names []string) string {
	words := make([]string, len(names))
	for i, name := range names {
		words[i] = strconv.Quote(name)
	}
	return strings.Join(words, ", ")
}
