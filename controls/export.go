package controls

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"gdgate/gates"
	"gdgate/internal/executor"
	"gdgate/internal/godot/pack"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/sys/files"
)

// plantedExport is a game of one scene, whose pack differs from its folder. gdgate packs it itself, which spares every run an export.
type plantedExport struct {
	name string
	// script and text are those of the main scene's node.
	script, text string
	// leftOut is the file that the pack lacks, and packed has those that it holds in another form.
	leftOut string
	packed  map[string]string
	// shows has a part of the message of each finding that it must draw, and the first one's reason is want.
	want  gates.Reason
	shows []string
	cause string
}

// namedLeftOutTrial is for the look-up of the paths that a script names.
func namedLeftOutTrial(b bench) trial {
	return plantedExport{
		name: string(executor.LeftOutFile), script: `var path = "res://later.tscn"`, leftOut: "later.tscn",
		want: gates.Export, shows: []string{"later.tscn is not in the pack"}, cause: faultyBuild,
	}.trial(b)
}

// unnamedLeftOutTrial is for the run, which alone can show that a file is missing if its path is put together.
func unnamedLeftOutTrial(b bench) trial {
	script := "var frames = 0\n\nfunc _process(_delta):\n\tframes += 1\n\tif frames == 8:\n\t\t" +
		`load("res://" + name.to_lower().replace("main", "later.tscn")).` + lateFault + "()"
	return plantedExport{
		name: "a pack that lacks a file when it runs", script: script, leftOut: "later.tscn",
		want: gates.ScriptError, shows: []string{lateFault, "res://later.tscn"},
		cause: "The pack is not what runs, or its errors are hidden: a wrapper script changes the folder or drops arguments, " +
			"or the installed debug template is damaged or is none.",
	}.trial(b)
}

// unloadableTrial is for the loading of what play never comes to, and for the look-up of glyphs.
func unloadableTrial(b bench) trial {
	planted := plantedExport{
		name: "a packed script that does not load", script: `var path = "res://later.gd"`, text: "\U0001F0A1",
		packed: map[string]string{"later.gd": "extends Node\nvar value = " + lateFault + "\n"},
		want:   gates.ScriptError, shows: []string{lateFault},
		cause: "The engine does not take gdgate's autoload from override.cfg, or the installed debug template is damaged.",
	}
	if b.Engine.Major > 3 {
		planted.shows = append(planted.shows, "U+1F0A1")
	}
	return planted.trial(b)
}

func (e plantedExport) trial(b bench) trial {
	return func(ctx context.Context) attempt {
		suite, planned, err := e.plant(b)
		result := executor.Result{Err: err}
		if err == nil {
			b.Packs = b.Packs.Of(planned)
			result = b.Run(ctx, executor.Job{Suite: suite, Planted: true})
		}
		found := strings.Join(executor.Describe(result.Findings()), "; ")
		control := judge(plan.Control{Suite: suite, Reason: e.want}, result, gates.EngineError, gates.Export)
		for _, text := range e.shows {
			if control.AsPlanted && !strings.Contains(found, text) {
				control.AsPlanted, control.Got = false, fmt.Sprintf("no %q among: %s", text, found)
			}
		}
		control.Cause = e.cause
		return attempt{control: control, result: result}
	}
}

func (e plantedExport) plant(b bench) (suite plan.Suite, planned *plan.Plan, err error) {
	dir, err := os.MkdirTemp(b.dir, "export-")
	export := plan.Export{Preset: pack.Preset{Name: "planted", Platform: "Web"}, File: filepath.Join(dir, "planted.pck")}
	suite = plan.Suite{Name: e.name, Path: "main.tscn", Timeout: limit, Smoke: &plan.Smoke{Frames: 10, Main: true}, Export: &export}
	if err != nil {
		return suite, nil, err
	}
	sources := e.sources(b.Engine.Major)
	for name, text := range sources {
		err = errors.Join(err, files.Write(filepath.Join(dir, name), []byte(text)))
	}
	delete(sources, e.leftOut)
	maps.Copy(sources, e.packed)
	sources[".godot/global_script_class_cache.cfg"] = "list=[]\n"
	err = errors.Join(err, files.Write(export.File, pack.Assemble(b.Engine.Major, sources)))
	game, loadErr := project.Load(dir)
	return suite, &plan.Plan{Root: dir, Project: game}, errors.Join(err, loadErr)
}

func (e plantedExport) sources(major int) map[string]string {
	const scene = "[gd_scene format=2]\n\n[ext_resource path=\"res://main.gd\" type=\"Script\" id=1]\n\n" +
		"[node name=\"Main\" type=\"Label\"]\ntext = \"%s\"\nscript = ExtResource( 1 )\n"
	return map[string]string{
		project.File: fmt.Sprintf("config_version=%d\n\n[application]\n\nrun/main_scene=\"res://main.tscn\"\n", major+1),
		"main.tscn":  fmt.Sprintf(scene, e.text),
		"main.gd":    "extends Label\n\n" + e.script + "\n",
		"later.tscn": "[gd_scene format=2]\n\n[node name=\"Later\" type=\"Node\"]\n",
		"later.gd":   "extends Node\n",
	}
}
