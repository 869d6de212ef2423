package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/shlex"

	"gdgate/internal/test/env"
)

var (
	commandInText = regexp.MustCompile("(?m)`gdgate ([^`]+)`|^(?:\\$ )?gdgate ([^#\n]+)")
	printedLines  = regexp.MustCompile(`(?m)^[^$].*\n`)
	fenced        = regexp.MustCompile("(?s)```.*?```")
	pageInCode    = regexp.MustCompile(`docs/[a-z/-]+\.md`)
	optionalPart  = regexp.MustCompile(`\[[^\]]*\]`)
	link          = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	heading       = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchor   = regexp.MustCompile(`[^a-z0-9 _-]`)
)

func TestEveryCommandInTheManualParses(t *testing.T) {
	for page, text := range env.Manual(t) {
		for _, session := range env.Examples(text, "console") {
			text = strings.Replace(text, session, printedLines.ReplaceAllString(strings.ReplaceAll(session, "\n\n", "\n"), ""), 1)
		}
		for _, found := range commandInText.FindAllStringSubmatch(text, -1) {
			line := optionalPart.ReplaceAllString(strings.ReplaceAll(found[1]+found[2], "SHELL", "bash"), "")
			line, _, _ = strings.Cut(line, ">")
			args, err := shlex.Split(line)
			if err == nil {
				_, err = testParser().Parse(args)
			}
			// Running text may name a command without its arguments.
			if err != nil && (found[1] == "" || !strings.HasPrefix(err.Error(), "expected ")) {
				t.Errorf("%s: gdgate %s: %v", page, line, err)
			}
		}
	}
}

func TestEveryCommandAndFlagIsInTheManual(t *testing.T) {
	var manual string
	for _, text := range env.Manual(t) {
		manual += text
	}
	shortOnly := map[string]bool{"--directory": true, "--jobs": true, "--verbose": true, "--help": true, "-h": true}
	for _, name := range commandLine() {
		words := strings.Fields(name)
		if last := words[len(words)-1]; !shortOnly[last] && !strings.Contains(manual, " "+last) && !strings.Contains(manual, "`"+last) {
			t.Errorf("no page has the %s", name)
		}
	}
}

func TestEveryLinkInTheManualLeadsSomewhere(t *testing.T) {
	for page, text := range env.Manual(t) {
		for _, found := range link.FindAllStringSubmatch(text, -1) {
			target := env.Path(page)
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(target), found[1])
			}
			_, err := os.Stat(target)
			linked, _ := os.ReadFile(target)
			anchored := found[2] == ""
			for _, title := range heading.FindAllStringSubmatch(fenced.ReplaceAllString(string(linked), ""), -1) {
				anchored = anchored || strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-") == found[2]
			}
			if err != nil || !anchored {
				t.Errorf("%s: %s leads nowhere", page, found[0])
			}
		}
	}
}

func TestTheReadmeLeadsToEveryPage(t *testing.T) {
	manual := env.Manual(t)
	for page := range manual {
		if page != "README.md" && !strings.Contains(manual["README.md"], "]("+page+")") {
			t.Errorf("README.md has no link to %s", page)
		}
	}
}

func TestEveryPageThatTheCodeNamesExists(t *testing.T) {
	manual := env.Manual(t)
	err := filepath.WalkDir(env.Path(), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		source, err := os.ReadFile(path)
		for _, page := range pageInCode.FindAllString(string(source), -1) {
			if manual[page] == "" {
				t.Errorf("%s names %s, which is no page", path, page)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
