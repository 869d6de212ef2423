package importer

import (
	"crypto/md5"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"gdgate/internal/godot"
	"gdgate/internal/godot/project"
	"gdgate/internal/sys/tree"
	"gdgate/internal/test/env"
)

// Without its file list the engine examines every asset again, which takes minutes for thousands.
func TestTheEngineKeepsItsListOfSoundAssetsOnly(t *testing.T) {
	const list = ".godot/editor/filesystem_cache10"
	dir := env.Project(t, "-- project.godot --\n-- art/same.png --\nsame\n-- art/same.png.import --\n-- art/edited.png --\nnew\n-- art/edited.png.import --\n"+
		"-- "+list+" --\nsettings\n::res://::1\na.gd::GDScript\n::res://art/::1\nsame.png::Texture\nedited.png::Texture\ngone.png::Texture\n")
	for name, content := range map[string]string{"same.png": "same\n", "edited.png": "old\n"} {
		receipt := fmt.Sprintf(".godot/imported/%s-%x.md5", name, md5.Sum([]byte("res://art/"+name)))
		env.Write(t, filepath.Join(dir, receipt), fmt.Sprintf("source_md5=\"%x\"\n", md5.Sum([]byte(content))))
	}
	game, err := project.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	im := Importer{Engine: godot.Engine{Major: 4}, Hasher: tree.NewHasher("")}
	in, _ := im.readInputs(game)
	if _, err := im.evict(game, dir, in, nil, false); err != nil {
		t.Fatal(err)
	}
	kept, _ := os.ReadFile(filepath.Join(dir, list))
	if products, _ := os.ReadDir(filepath.Join(dir, ".godot/imported")); len(products) != 1 || string(kept) != "settings\n::res://::1\n::res://art/::1\nsame.png::Texture\n" {
		t.Errorf("%d products are left, and the list is %q", len(products), kept)
	}
}
