package importer

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/tree"
	"gdgate/internal/test/env"
)

// inMidImport returns an importer whose import has begun, and the project as it was then.
func inMidImport(t *testing.T) (Importer, *project.Project) {
	dir := env.Project(t, imported+"-- ship.glb --\n")
	im, game := importerIn(t, dir), load(t, dir)
	env.Write(t, game.Abs(project.ClassList), "list=[]")
	env.Write(t, im.marker(game), "")
	return im, game
}

// Each case writes files in order. +NAME is written by the import, and -NAME a removal.
func TestAnEditDuringTheImportDoesNotPassForItsOwnWriting(t *testing.T) {
	for steps, want := range map[string]struct {
		recorded bool
		missed   string
	}{
		"+art.png.import":                                    {recorded: true},
		"+ship_hull.png +ship_hull.png.import":               {recorded: true},
		"+art.png.import art.png.import":                     {missed: "art.png"},
		"new.png +new.png.import":                            {missed: "new.png"},
		"+ship_hull.png +ship_hull.png.import ship_hull.png": {missed: "ship_hull.png"},
		"art.png.import":                                     {missed: "art.png"},
		"-art.png.import":                                    {},
		"project.godot":                                      {},
	} {
		im, game := inMidImport(t)
		written := map[string]tree.Stamp{}
		for i, step := range strings.Fields(steps) {
			name := strings.TrimLeft(step, "+-")
			env.Write(t, game.Abs(name), strings.Repeat("\n", i+1))
			switch step[0] {
			case '+':
				written[name], _ = tree.StampOf(game.Abs(name))
			case '-':
				_ = os.Remove(game.Abs(name))
			}
		}
		result := Result{Project: game}
		err := im.conclude(&result, written)
		if why, _ := im.Refresh(result.Project); err != nil || (why == "") != want.recorded || !slices.Equal(result.Missed, strings.Fields(want.missed)) {
			t.Errorf("%s: missed %q, and the next import is for %q (%v)", steps, result.Missed, why, err)
		}
	}
}

func TestTheImportStaysUnfinishedIfAMissedAssetKeepsItsReceipt(t *testing.T) {
	env.NotOnWindows(t, "Windows does not tell a file in a folder's place from no folder")
	im, game := inMidImport(t)
	env.Write(t, game.Abs("art.png"), "edited")
	folder := filepath.Dir(im.receiptOf(game, "art.png"))
	if err := os.RemoveAll(folder); err != nil {
		t.Fatal(err)
	}
	env.Write(t, folder, "a file in the folder's place")
	if err := im.conclude(&Result{Project: game}, nil); err == nil || !im.unfinished(game) {
		t.Errorf("the error is %v, and the marker is there: %t", err, im.unfinished(game))
	}
}
