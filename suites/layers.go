package suites

import (
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/plan/tomlfile"
)

var bannable = regexp.MustCompile(`^[\pL_][\pL\pN_]*(?:\.[\pL_][\pL\pN_]*)?$`)

func (r reader) readLayers(tables []*tomlfile.Table) {
	var names []string
	for _, table := range tables {
		layer := r.readLayer(table)
		if strings.TrimSpace(layer.Name) == "" {
			table.Mistake("name", "give the layer a name")
		} else if slices.Contains(names, layer.Name) {
			table.Mistake("name", "a second layer is called %q; give each its own name", layer.Name)
		}
		names, r.plan.Layers = append(names, layer.Name), append(r.plan.Layers, layer)
	}
	for i, layer := range r.plan.Layers {
		for _, used := range layer.MayUse {
			if !slices.Contains(names, used) {
				tables[i].Mistake("may_use", "no layer is called %q; the layers are %s", used, strings.Join(names, ", "))
			}
		}
	}
}

func (r reader) readLayer(table *tomlfile.Table) plan.Layer {
	layer := plan.Layer{
		Name: table.String("name"), Paths: r.globs(table, "paths"), Confined: table.Has("may_use"),
		MayUse: table.Strings("may_use"), Ban: table.Strings("ban"), Pure: table.Bool("pure"),
	}
	registry, confinesColors := table.LookupString("color_registry")
	for _, name := range layer.Ban {
		if !bannable.MatchString(name) {
			table.Mistake("ban", "%q is not a name; write one such as Time or OS.execute", name)
		}
	}
	game := r.plan.Project
	if game == nil {
		table.Mistake("paths", "needs a Godot project, and no %s was found; set `project`", project.File)
		return layer
	}
	if len(layer.Paths) == 0 {
		table.Mistake("paths", `name the layer's files, such as ["rules/**"]`)
	}
	for _, pattern := range layer.Paths {
		if !slices.ContainsFunc(game.Files, plan.Globs{pattern}.MatchFile) {
			table.Mistake("paths", "%q matches no file of the project, so its rules would hold nothing; correct it or remove it", pattern)
		}
	}
	if confinesColors {
		if layer.ColorRegistry = r.projectPath(registry); !game.Has(layer.ColorRegistry) {
			table.Mistake("color_registry", "%q is no file of the project; name the one that holds the colours", registry)
		}
	}
	return layer
}
