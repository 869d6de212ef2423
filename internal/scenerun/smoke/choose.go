package smoke

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
)

// Request is what `gdgate smoke` asks for. With no scenes, that is the main scene.
type Request struct {
	Scenes []string
	// From is the folder in which the user stands.
	From      string
	All, Play bool
	// Duration is zero unless it was given.
	Duration time.Duration
}

// Add puts the suites of a request into the plan, in place of any of the same name, and returns their names.
// A scene keeps the other settings of its [[smoke]].
func Add(p *plan.Plan, request Request) (names []string, err error) {
	scenes, err := request.scenes(p)
	if err != nil {
		return nil, err
	}
	p.GameOnly, p.Notes, p.LeftOut = true, nil, nil
	for _, scene := range scenes {
		suite := Of(p.Project, request.settingsFor(p, scene), scene)
		p.Suites = append(slices.DeleteFunc(p.Suites, func(other plan.Suite) bool { return other.Name == suite.Name }), suite)
		names = append(names, suite.Name)
	}
	return names, nil
}

func (r Request) settingsFor(p *plan.Plan, scene string) plan.Suite {
	run := plan.Smoke{Play: r.Play, Frames: Frames(r.Duration, r.Play)}
	settings := Settings(p, run)
	run = *settings.Smoke
	for _, listed := range p.Suites {
		if listed.Smoke == nil || listed.Path != scene {
			continue
		}
		settings = listed
		if listed.Smoke.Play == r.Play && r.Duration == 0 {
			return listed
		}
	}
	settings.Smoke = &run
	return settings
}

func (r Request) scenes(p *plan.Plan) ([]string, error) {
	switch {
	case p.Project == nil:
		return nil, fmt.Errorf("there is no Godot project in %s, so no scene to run; set `project` in %s", p.Root, plan.ConfigFile)
	case r.All && len(r.Scenes) > 0:
		return nil, errors.New("--all runs every scene; leave it out, or name no scene")
	case r.All:
		if scenes := Matching(p, "**"); len(scenes) > 0 {
			return scenes, nil
		}
		return nil, errors.New("the game has no scene outside its addons and tests; name one")
	case len(r.Scenes) == 0:
		if scene, set := mainScene(p.Project); set {
			return []string{scene}, nil
		}
		return nil, fmt.Errorf("%w; name a scene, or run them all with --all", ErrNoMainScene)
	}
	var scenes []string
	for _, given := range r.Scenes {
		matched := r.named(p, sceneIn(given))
		if len(matched) == 0 {
			return nil, fmt.Errorf("%q is no scene of the project; give the path of a .tscn file, a folder or a glob", given)
		}
		scenes = append(scenes, matched...)
	}
	slices.Sort(scenes)
	return slices.Compact(scenes), nil
}

// named reads a path from where the user stands, and failing that from the project's folder.
func (r Request) named(p *plan.Plan, given string) []string {
	if main, _ := mainScene(p.Project); given == main {
		return []string{main}
	}
	given, fromProject := strings.CutPrefix(strings.ReplaceAll(given, `\`, "/"), "res://")
	readings := []string{path.Clean(given)}
	if !filepath.IsAbs(given) {
		given = filepath.Join(r.From, given)
	}
	if inside, err := filepath.Rel(p.Project.Dir, given); err == nil && !fromProject {
		readings = slices.Insert(readings, 0, filepath.ToSlash(inside))
	}
	for _, pattern := range readings {
		if p.Project.Has(pattern) && (plan.Suite{Path: pattern}).IsScene() {
			return []string{pattern}
		}
		if scenes := Matching(p, pattern); len(scenes) > 0 {
			return scenes
		}
	}
	return nil
}

// Matching lists the game's scenes in a folder or glob. It leaves out those of tests, those that the type-check
// or a [[smoke]] excludes, and addons unless the pattern starts there.
func Matching(p *plan.Plan, pattern string) (scenes []string) {
	sides := plan.SidesOf(p)
	for _, file := range p.Project.Files {
		name := file.Path
		if (plan.Suite{Path: name}).IsScene() && (plan.Globs{pattern}).Match(name) && !sides.Tests(p.Project.Abs(name)) &&
			!p.Check.Exclude.Match(name) && !p.NoSmoke.Match(name) && (!project.InAddons(name) || project.InAddons(pattern+"/")) {
			scenes = append(scenes, name)
		}
	}
	return withoutParts(p.Project, scenes)
}

// withoutParts drops the scenes that run inside another of the list. Alone, they would lack what that one gives them.
func withoutParts(game *project.Project, scenes []string) []string {
	parts := map[string]bool{}
	for _, name := range scenes {
		file := game.Resources[name]
		if file == nil {
			continue
		}
		for node := range file.Tagged("node") {
			if part := file.External(node.Attrs.Get("instance")); part != nil && node.Attrs.Get("parent").Kind != 0 {
				parts[game.Resolve(name, part.Attrs.Get("path").Text)] = true
			}
		}
	}
	main, _ := mainScene(game)
	return slices.DeleteFunc(scenes, func(name string) bool { return parts[name] && name != main })
}
