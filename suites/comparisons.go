package suites

import (
	"image"
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/plan/tomlfile"
	"gdgate/internal/scenerun/screenshot"
)

// checkPicture is the kit's function that takes a picture.
const checkPicture = "check_picture"

// readComparison returns nil unless the table has compare = true. others are further keys that need it.
func readComparison(table *tomlfile.Table, others ...string) *plan.Comparison {
	if !table.Bool("compare") {
		for _, key := range append(others, "threshold", "allowed_pixels") {
			if table.Has(key) {
				table.Mistake(key, "is for pictures that are compared; add compare = true, or remove it")
			}
		}
		return nil
	}
	comparison := &plan.Comparison{Threshold: table.AtLeast("threshold", 0, screenshot.DefaultThreshold), AllowedPixels: table.AtLeast("allowed_pixels", 0, 0)}
	if comparison.Threshold > screenshot.MaxThreshold {
		table.Mistake("threshold", "would let most changes through; keep it from 0 to %d, out of 255", screenshot.MaxThreshold)
	}
	return comparison
}

func readShotComparison(table *tomlfile.Table) *plan.Comparison {
	const expected = `a list of node paths and of rectangles in whole pixels as [x, y, width, height], such as ["Hud/Clock", [0, 0, 200, 40]]`
	comparison := readComparison(table, "masks", "settle")
	if comparison == nil {
		return nil
	}
	comparison.InMotion = table.Has("settle") && !table.Bool("settle")
	for _, item := range table.Items("masks", expected) {
		if path, _ := item.(string); strings.TrimSpace(path) != "" {
			// As the editor writes a path that is dragged into a script.
			comparison.NodeMasks = append(comparison.NodeMasks, strings.ReplaceAll(strings.TrimPrefix(strings.TrimSpace(path), "$"), `"`, ""))
		} else if rect := rectOf(item); !rect.Empty() {
			comparison.RectMasks = append(comparison.RectMasks, rect)
		} else {
			table.Mistake("masks", "must be %s", expected)
		}
	}
	return comparison
}

// rectOf is empty for whatever is not [x, y, width, height].
func rectOf(item any) image.Rectangle {
	const farthest = 1 << 20
	items, _ := item.([]any)
	var n []int
	for _, item := range items {
		if number, ok := item.(int64); ok && -farthest <= number && number <= farthest {
			n = append(n, int(number))
		}
	}
	if len(items) != 4 || len(n) != 4 {
		return image.Rectangle{}
	}
	return image.Rectangle{Min: image.Pt(n[0], n[1]), Max: image.Pt(n[0]+n[2], n[1]+n[3])}
}

// findPictureSuites gives a suite that calls check_picture all that it needs, with no word in the configuration.
func findPictureSuites(p *plan.Plan) {
	for i := range p.Suites {
		equipForPictures(p.Project, &p.Suites[i])
	}
	for i := range p.Controls {
		control := &p.Controls[i].Suite
		equipForPictures(p.Project, control)
		*control = control.WithPurpose(plan.ToDiscard, "")
	}
}

func equipForPictures(game *project.Project, suite *plan.Suite) {
	mayInfer := !suite.TakesPictures() && suite.Traits().Library == plan.KitName
	if mayInfer && slices.ContainsFunc(ownScripts(game, suite.Path), func(script *project.Script) bool {
		return takesPictures(game.Lineage(script))
	}) {
		suite.Comparison = &plan.Comparison{Threshold: screenshot.DefaultThreshold, Inferred: true}
	}
	if suite.TakesPictures() && !suite.Traits().OfGame {
		if suite.Display = true; suite.FixedFPS == 0 {
			suite.FixedFPS = screenshot.FPS
		}
		tagDisplay(suite)
	}
}

// takesPictures is false with an older kit, whose suites are free to have a check_picture of their own.
func takesPictures(lineage []*project.Script) bool {
	var offered, used bool
	for _, script := range lineage {
		switch {
		case !strings.Contains(script.Source, checkPicture):
		case plan.IsKitBase(script):
			offered = true
		default:
			script.Tree().EachUse(func(use gdscript.Use) { used = used || use.Name == checkPicture })
		}
	}
	return offered && used
}

func noteUnusedBaselines(p *plan.Plan) {
	if note := screenshot.UnusedNote(p.Root, p.Suites); note != "" {
		p.Notes = append(p.Notes, note)
	}
}
