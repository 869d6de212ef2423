package mutate

import (
	"strings"
	"testing"

	"gdgate/internal/test/env"
	"gdgate/suites"
)

func TestAScriptThatDoesNotParseIsNamed(t *testing.T) {
	dir := env.Project(t, "-- project.godot --\n-- sound.gd --\nvar a = 1\n-- broken.gd --\nvar a = 1\nvar b = )\n")
	p, err := suites.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	const named = "broken.gd does not parse (line 2"
	if all, err := choose(t.Context(), p, dir, Options{}); err != nil || len(all.mutants) != 1 || !strings.Contains(strings.Join(all.unparsed, ""), named) {
		t.Errorf("%+v, %v", all, err)
	}
	if _, err := choose(t.Context(), p, dir, Options{Paths: []string{"broken.gd"}}); err == nil || !strings.Contains(err.Error(), named) {
		t.Errorf("alone, it gives %v", err)
	}
}
