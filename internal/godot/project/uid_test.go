package project

import (
	"os"
	"testing"

	"gdgate/internal/test/env"
)

func TestBinaryScenesAndModelsAreFoundByUID(t *testing.T) {
	for _, name := range []string{"plain.scn", "compressed.scn"} {
		data, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		dir := env.Project(t, "-- project.godot --\n-- ship.glb --\n-- ship.glb.import --\n[remap]\nuid=\"uid://ship\"\n")
		env.Write(t, dir+"/hall.scn", string(data))
		env.Write(t, dir+"/torn.scn", string(data[:30]))
		game, err := Load(dir)
		if err != nil {
			t.Fatal(err)
		}
		for uid, want := range map[string]string{"uid://b4hall1": "hall.scn", "uid://ship": "ship.glb"} {
			if got := game.Resolve(File, uid); got != want {
				t.Errorf("with %s, %s leads to %q", name, uid, got)
			}
		}
	}
}
