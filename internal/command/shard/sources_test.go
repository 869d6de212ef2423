package shard_test

import (
	"os"
	"reflect"
	"testing"

	"gdgate/internal/command/shard"
	"gdgate/internal/plan"
	"gdgate/internal/report/ci"
	"gdgate/internal/test/gittest"
)

func TestMain(m *testing.M) {
	gittest.Isolate()
	m.Run()
}

func TestOnlySourcesChangeTheDigest(t *testing.T) {
	for _, withGit := range []bool{true, false} {
		repo := gittest.New(t, map[string]string{
			".gitignore": "*.so\n", "game/project.godot": "", "game/a.gd": "", "game/art/a.png": "", "game/text.csv": "", "game/words.txt": "RED  APPLE\nB\n",
		})
		repo.Write("game/forced.so", "1")
		repo.Git("add", "-f", "game/forced.so")
		repo.Commit()
		if !withGit {
			must(0, os.RemoveAll(repo.Path(".git")))
		}
		p := &plan.Plan{Root: repo.Path("game")}
		for _, c := range []struct {
			name, content string
			counts        bool
		}{
			{"a.gd.uid", "uid://x", false},
			{"art/a.png.import", "[remap]", false},
			{"text.en.translation", "x", false},
			{".godot/cache", "x", false},
			{".cache/gdgate/engines/4.6/Godot", "x", false},
			{"out/1.json", string(encode(t, greenShard(1))), false},
			{"out/1.xml", string(must(ci.JUnit(greenShard(1)))), false},
			{"out/godot.log", "x", false},
			{"printed.txt", "pass  a\n\n\x1b[32;1mGREEN PARTIAL\x1b[0;22m  1 suite passed\n", false},
			{"bin/built.so", "x", !withGit},
			{"forced.so", "2", true},
			{"a.gd", "edited", true},
			{"art/.gdignore", "", true},
			{"words.txt", "RED  APPLE\nC\n", true},
			{"levels.json", `{"version": 1, "levels": []}`, true},
			{"handmade.translation", "x", true},
		} {
			before := must(shard.SourcesOf(t.Context(), p))
			repo.Write("game/"+c.name, c.content)
			if after := must(shard.SourcesOf(t.Context(), p)); reflect.DeepEqual(before, after) == c.counts {
				t.Errorf("with git %v: %s counts: %v, want %v", withGit, c.name, !c.counts, c.counts)
			}
		}
	}
}

func TestAProjectThatGitIgnoresStillHasSources(t *testing.T) {
	repo := gittest.New(t, map[string]string{".gitignore": "build/\n", "build/project.godot": "", "build/a.gd": ""})
	if got := must(shard.SourcesOf(t.Context(), &plan.Plan{Root: repo.Path("build")})); len(got.Digests) != 2 {
		t.Errorf("got %v", got)
	}
}
