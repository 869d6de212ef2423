// Package assets reports the assets that the engine could not import. Its import says little of them, and exits 0.
package assets

import (
	"context"
	"path"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/importer"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/rules"
)

const lfsPointer = "version https://git-lfs.github.com/spec/"

// Check is the check for assets that did not import.
type Check struct{}

// Plants is the settings that the engine leaves beside such an asset.
func (Check) Plants(p *plan.Plan) []check.Plant {
	if p.Project == nil {
		return nil
	}
	return []check.Plant{{
		Control: "an asset that did not import", Cause: "This build of gdgate is faulty; install it again.",
		Name: "picture.png", Source: "[remap]\n\nimporter=\"texture\"\nvalid=false\n", Says: "did not import",
		Reason: gates.Wiring, Rule: rules.FailedImport.ID,
	}}
}

// Run reads the settings that the last import left for each asset of which it made nothing.
func (Check) Run(_ context.Context, in check.Input) (result check.Result) {
	game, covers := in.Plan.Project, in.Plan.Checked()
	var barren []importer.Barren
	for _, asset := range in.Plan.Barren {
		if !in.OnlyPlants && game.Has(asset.Name) && covers(asset.Name) {
			barren = append(barren, importer.Barren{Name: "res://" + asset.Name, Settings: asset.Settings})
		}
	}
	for _, plant := range in.Plants {
		barren = append(barren, importer.Barren{Name: in.Path(plant), Settings: plant.Source})
	}
	for _, asset := range barren {
		if asset.Failed() {
			result.Warnings = append(result.Warnings, findingFor(game, asset.Name))
		}
	}
	return result
}

func findingFor(game *project.Project, file string) gates.Finding {
	name := strings.TrimPrefix(file, "res://")
	finding := rules.FailedImport.Finding(gates.Place{File: file}, "the asset did not import, so nothing can load it",
		"The file is damaged, or is not what its name says. Godot's words are in .gdgate/logs/_import.log.")
	if !game.Has(name) {
		return finding
	}
	if content, _ := game.Read(name); strings.HasPrefix(content, lfsPointer) {
		finding.Hint = "It is a Git LFS pointer. Run `git lfs pull`; in CI, check out with LFS."
	}
	if !mayBeLoaded(game, name) {
		finding.Grade, finding.Topic = gates.Leftover, gates.UnusedFile
	}
	return finding
}

// mayBeLoaded is true if any text in the project could lead to the asset.
func mayBeLoaded(game *project.Project, name string) bool {
	stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
	leads := func(text string) bool {
		fixed := text[:strings.IndexAny(text+"%", "%{")]
		return strings.Contains(text, stem) || game.Resolve("", text) == name || strings.HasPrefix(fixed, "res://") && strings.HasPrefix("res://"+name, fixed)
	}
	found := slices.ContainsFunc(game.Settings, func(s project.Setting) bool { return slices.ContainsFunc(s.Strings(), leads) })
	for _, resource := range game.Resources {
		found = found || slices.ContainsFunc(resource.References, func(r project.Reference) bool { return leads(r.To) })
	}
	for _, script := range game.AllScripts() {
		gdscript.Inspect(script.Tree().Class, func(n gdscript.Node) bool {
			if text, isText := n.(*gdscript.String); isText && leads(text.Value) {
				found = true
			}
			return !found
		})
	}
	return found
}
