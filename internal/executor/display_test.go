package executor

import (
	"strings"
	"testing"

	"gdgate/gates"
)

func TestAScreenshotThatQuitsIsOfferedNoVerdictPattern(t *testing.T) {
	got := explainShot([]gates.Finding{{Reason: gates.NoVerdict, Hint: "verdict = '^bye$'", Setting: "verdict = '^bye$'"}})[0]
	if got.Reason != gates.NoVerdict || strings.Contains(got.Hint+got.Setting, "verdict") || !strings.Contains(got.Hint, "quit()") {
		t.Errorf("%+v", got)
	}
}
