package executor

import (
	"strings"
	"testing"

	"gdgate/gates"
	"gdgate/internal/plan"
	"gdgate/internal/scenerun/screenshot"
)

func TestAScreenshotThatQuitsIsOfferedNoVerdictPattern(t *testing.T) {
	got := explainShot([]gates.Finding{{Reason: gates.NoVerdict, Hint: "verdict = '^bye$'", Setting: "verdict = '^bye$'"}})[0]
	if got.Reason != gates.NoVerdict || strings.Contains(got.Hint+got.Setting, "verdict") || !strings.Contains(got.Hint, "quit()") {
		t.Errorf("%+v", got)
	}
}

func TestAMissingPictureIsStillNamed(t *testing.T) {
	suite := plan.Suite{Path: "page.tscn", Shot: &plan.Shot{Sizes: []plan.Size{{Width: 3, Height: 2}}}}
	if got := explainShot(screenshot.Judge(suite, "", t.TempDir(), true).Findings); len(got) != 1 || got[0].Message != "the 3x2 picture is missing" {
		t.Errorf("%+v", got)
	}
}
