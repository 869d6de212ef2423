package html

import (
	"strings"
	"testing"

	"gdgate/internal/report"
)

func TestASearchIsPlottedOverTime(t *testing.T) {
	run := &report.Run{Exploration: &report.Exploration{
		Progress:        []report.Progress{{Seconds: 5, Lines: 1, Of: 4}, {Seconds: 10, Lines: 3, Of: 4}},
		UnreachedScenes: []string{"<cave>.tscn"},
	}}
	page, err := Render(run)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{`points="0,100 50.0,75.0 100.0,25.0"`, "&lt;cave&gt;.tscn"} {
		if !strings.Contains(string(page), want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}
