package suites

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gdgate/internal/plan"
	"gdgate/internal/test/env"
)

func FuzzConfig(f *testing.F) {
	lab, err := os.ReadFile(env.Path("fixtures", "lab", plan.ConfigFile))
	if err != nil {
		f.Fatal(err)
	}
	for _, seed := range []string{string(lab), "a.b = [{c = 1}]\n[[a.d]]\n", "[[suite]]\ncommand = 'a \"b c\" d\\ e'\n", "\xff\xfea\x00=\x001\x00"} {
		f.Add(seed)
	}
	dir := env.Project(f, "-- project.godot --\n-- tests/test_a.gd --\nextends SceneTree\n")
	f.Fuzz(func(t *testing.T, text string) {
		if strings.Contains(text, "project") {
			t.Skip("it could name any folder")
		}
		env.Write(t, filepath.Join(dir, plan.ConfigFile), text)
		if _, err := Load(dir); err != nil && !placed.MatchString(err.Error()) {
			t.Errorf("a refusal without its line: %v", err)
		}
	})
}

var placed = regexp.MustCompile(`^gdgate\.toml:[1-9]\d*: `)
