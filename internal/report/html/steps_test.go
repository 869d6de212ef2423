package html

import (
	"bytes"
	"image"
	"image/jpeg"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gdgate/internal/report"
	"gdgate/internal/test/env"
)

func TestStepsAreListedWithTheirPicturesAndTheTreeAtTheFailure(t *testing.T) {
	run := newRun(t)
	var shot bytes.Buffer
	if err := jpeg.Encode(&shot, image.NewGray(image.Rect(0, 0, 8, 6)), nil); err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(run.Out, "artifacts", "shop", "steps", "001.jpg")
	env.Write(t, file, shot.String())
	start := report.Step{Name: "start the game", Result: report.Pass, File: "t.gd", Line: 7}
	click := report.Step{Name: `click "<b>"`, Result: report.Fail, File: "t.gd", Line: 8, Picture: "steps/001.jpg"}
	click.Tree = "Shop (Node)\n  <Bag> (Panel)"
	steps := append(slices.Repeat([]report.Step{start}, maxSteps+2), click)
	run.Suites = []report.Suite{{Name: "shop", Result: report.Fail, Artifacts: []string{file}, Tests: []report.Test{
		{Name: "test_sound", Result: report.Pass, Steps: []report.Step{start}},
		{Name: "test_broken", Result: report.Fail, Message: "nothing matches", Steps: steps},
	}}}
	page := render(t, run)
	wantTexts(t, page, `<a href="#steps-1">See the steps</a>`, `id="steps-1" open`, "click &#34;&lt;b&gt;&#34;", "t.gd:8",
		"The first 3 steps cut", "Shop (Node)\n  &lt;Bag&gt; (Panel)", `id="viewer"`, `id="steps-2">`)
	if strings.Count(page, "data:image/jpeg") != 1 || strings.Contains(page, `id="pictures"`) {
		t.Error("a step's picture must be shown once, beside its step")
	}
}
