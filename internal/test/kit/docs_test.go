package kit

import (
	"strings"
	"testing"
)

func TestTheDocsExamplePrintsWhatThePageSays(t *testing.T) {
	t.Parallel()
	page := read(t, "../../../docs/proving-levels.md")
	block := func(language string) string {
		_, rest, _ := strings.Cut(page, "```"+language+"\n")
		text, _, _ := strings.Cut(rest, "```")
		return text
	}
	p := withKit(t, "")
	p.write("tests/test_jugs.gd", block("gdscript"))
	out := p.run("tests/test_jugs.gd")
	out.wantClean(t)
	if out.stdout != block("text") {
		t.Errorf("the page shows:\n%s\nthe suite prints:\n%s", block("text"), out.stdout)
	}
}

func TestTheGuideShowsTheLabsEndToEndTest(t *testing.T) {
	if !strings.Contains(read(t, "../../../docs/end-to-end.md"), read(t, labDir, "tests", "verify_solving_a_sum.gd")) {
		t.Error("docs/end-to-end.md must show tests/verify_solving_a_sum.gd as it is")
	}
}
