package project

import (
	"strings"
	"testing"

	"gdgate/internal/testenv"
)

func FuzzResource(f *testing.F) {
	f.Add("[gd_scene uid=\"uid://a\"]\n[ext_resource path=\"res://a.gd\"]\nscript/source = \"extends Node\nvar a = \\\"b\\\"\n\"\n")
	p := &Project{Dir: f.TempDir()}
	f.Fuzz(func(t *testing.T, text string) {
		testenv.Write(t, p.Abs("a.tscn"), text)
		resource, err := p.readResource("a.tscn")
		if err != nil {
			t.Fatal(err)
		}
		for _, script := range resource.Scripts {
			if !strings.HasPrefix(strings.Split(text, "\n")[script.LinesAbove], sourceKey) {
				t.Errorf("no script starts below line %d", script.LinesAbove)
			}
		}
	})
}
