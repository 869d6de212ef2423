package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gdgate/internal/test/env"
)

var (
	// editedExample is an edit in the README's words, and the session that follows it.
	editedExample = regexp.MustCompile("(?s)(?:In `([^`]+)`, change `([^`]+)` to `([^`]+)`[^`]*)?```console\n\\$ gdgate ([^\n]*)\n(.*?)```")
	shownSeconds  = regexp.MustCompile(` +\d+\.\ds\b`)
)

type readmeExample struct{ file, before, after, args, printed string }

func readmeExamples(t *testing.T) (examples []readmeExample) {
	readme := env.Manual(t)["README.md"]
	for _, parts := range editedExample.FindAllStringSubmatch(readme, -1) {
		examples = append(examples, readmeExample{parts[1], parts[2], parts[3], parts[4], parts[5]})
	}
	if len(examples) != 3 || examples[2].args != "demo" || len(env.Examples(readme, "text")) > 0 {
		t.Fatalf("the tests know two edits of the game and then the demo, but the README has %+v", examples)
	}
	return examples
}

// wantsPrinted compares every character but the times. A line of "…" stands for any lines.
func (e readmeExample) wantsPrinted(t *testing.T, got ran) {
	t.Helper()
	timeless := func(text string) string { return shownSeconds.ReplaceAllString(text, " TIME") }
	pattern := strings.ReplaceAll(regexp.QuoteMeta(timeless(e.printed)), "…\n", `(?:.*\n)*`)
	if !regexp.MustCompile("^" + pattern + "$").MatchString(timeless(got.output)) {
		t.Errorf("gdgate %s: the README has\n%s\nbut it printed\n%s", e.args, e.printed, got.output)
	}
}

// TestTheExamplesInTheReadme leaves the demo to TestDemo.
func TestTheExamplesInTheReadme(t *testing.T) {
	t.Parallel()
	env.Godot(t)
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(env.Path("fixtures", "orchard"))); err != nil {
		t.Fatal(err)
	}
	for _, example := range readmeExamples(t)[:2] {
		path := filepath.Join(dir, example.file)
		sound := readText(t, path)
		env.Write(t, path, strings.ReplaceAll(sound, example.before, example.after))
		got := gdgate(t, dir, strings.Fields(example.args)...)
		got.wants(t, 1)
		example.wantsPrinted(t, got)
		env.Write(t, path, sound)
	}
	gdgate(t, dir, "init").wants(t, 0, "pass  smoke:main.tscn:play")
}
