package framework

import (
	"strings"
	"testing"
)

func TestTheLastLinesOfAFailedFileAreItsOwn(t *testing.T) {
	for _, addon := range addons {
		c := loadTranscript(t, addon, "failures")
		results := c.recording().replay(c.order(t, t.TempDir()))
		tail := strings.Join(results[len(results)-1].Tail, "\n")
		if tail == "" || strings.Contains(tail, "results.xml") {
			t.Errorf("%s ends with:\n%s", addon, tail)
		}
	}
}
