package suites

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"gdgate/internal/test/env"
)

func loadError(t *testing.T, archive string) string {
	t.Helper()
	_, err := Load(env.Project(t, archive))
	if err == nil {
		t.Fatal("accepted")
	}
	return err.Error()
}

func TestEveryMistakeIsReportedWithItsLine(t *testing.T) {
	got := strings.Split(loadError(t, godot4+`-- gdgate.toml --
timeout = 30
strickt = true
verdict = '.*'
include = ["nothing/*.gd"]
exclude = ["[a"]
[check]
addons = "yes"
strict = true
[[suite]]
path = "a.gd"
[[suite]]
path = "a.gd"
fixed_fps = 0
engine_args = ["-d"]
expect_errors = [
  { match = "x", count = 1 },
  { match = "y", cuont = 1 },
]
[[suite]]
command = "a && b"
[[control]]
path = "../a.gd"
reason = "timeout"
`), "\n")
	want := []string{
		"1: timeout: must be a time", "2: strickt: unknown key; the nearest known key is strict", "3: verdict: accepts anything", "4: include:", "5: exclude:",
		"7: addons: must be true or false", "8: strict: unknown key; it belongs at the top", "11: name: a second suite", "13: fixed_fps: must be at least 1",
		"14: engine_args: -d", "17: cuont: unknown key; the nearest known key is count", "20: command: runs without a shell", "22: path: ../a.gd is outside", "23: reason:",
	}
	if !slices.EqualFunc(got, want, func(line, start string) bool { return strings.HasPrefix(line, "gdgate.toml:"+start) }) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestBrokenTOMLNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"strict = true\nexclude = [\"tests\\slow\"]\n": "gdgate.toml:2: .*single quotes",
		"timeout = “30s”\n":                            "gdgate.toml:1: .*straight quotes",
		"strict = true\n<<<<<<< HEAD\n":                "gdgate.toml:2: .*merge conflict",
		"strict =\u00a0true\n":                         "gdgate.toml:1: .*no-break space",
		"strict = true\rverdict = 'x'\r":               "gdgate.toml:1: .*line ends",
		"s\x00t\x00":                                   "gdgate.toml:1: .*UTF-16",
		"# d\xe9j\xe0\n":                               "gdgate.toml:1: .*not UTF-8",
		"strict = true\nstrict = false\n":              "gdgate.toml:2: .*already",
		strings.Repeat("#", 5<<20):                     "cannot read gdgate.toml.*limit of 4 MiB",
	} {
		start, end, _ := strings.Cut(want, ".*")
		if got := loadError(t, godot4+"-- gdgate.toml --\n"+text); !strings.HasPrefix(got, start) || !strings.Contains(got, end) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestHowTheFileWasSavedMakesNoDifference(t *testing.T) {
	const clean = "timeout = \"30s\"\n[[suite]]\nname = \"sauvé\"\npath = 'tests/épreuve.gd'\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, text := range []string{clean, "\uFEFF" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "/", `\`), utf16} {
		dir := env.Project(t, godot4+mainLoops("tests/épreuve.gd"))
		if err := os.WriteFile(filepath.Join(dir, "gdgate.toml"), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		p, err := Load(dir)
		if err != nil || fmt.Sprint(p.Timeout, p.Suites[0].Name, p.Suites[0].Path, p.Suites[0].Missing) != "30ssauvétests/épreuve.gd" {
			t.Errorf("%q: %+v, %v", text, p, err)
		}
	}
}

func TestACommandLosesNothing(t *testing.T) {
	for command, want := range map[string]string{
		`node 'card rules.js' "a b"`:    "node|card rules.js|a b",
		`C:\Godot\godot.exe "C:\a b\c"`: `C:\Godot\godot.exe|C:\a b\c`,
		`run a\ b '#1' c#d "x\"y"`:      `run|a b|#1|c#d|x"y`,
		`sh -c 'a | b \n'`:              `sh|-c|a | b \n`,
	} {
		if words, err := splitCommand(command); err != nil || strings.Join(words, "|") != want {
			t.Errorf("%s: %q, %v", command, words, err)
		}
	}
	for _, command := range []string{"run #1", "a | b", "a > b", "a; b", "a 'b"} {
		if words, err := splitCommand(command); err == nil {
			t.Errorf("%s: accepted as %q", command, words)
		}
	}
}

func TestIgnoreLinesMayNotHideAFailedCheck(t *testing.T) {
	for _, pattern := range []string{"", ".*", "FAIL", "failed", "^❌", "FAILED$", "(?i)check failed", `\d`, "res://", "("} {
		if got := loadError(t, godot4+"-- gdgate.toml --\nignore_lines = ['"+pattern+"']\n"); !strings.HasPrefix(got, "gdgate.toml:1: ignore_lines:") {
			t.Errorf("%q: %s", pattern, got)
		}
	}
	p := load(t, godot4+mainLoops("test_a.gd", "test_b.gd")+"-- gdgate.toml --\nignore_lines = ['^Stealth check']\n[[suite]]\npath = 'test_b.gd'\nignore_lines = ['^❌ Steam']\n")
	if a, b := p.Suites[0].Rules.IgnoreLines, p.Suites[1].Rules.IgnoreLines; len(a) != 1 || len(b) != 2 {
		t.Errorf("got %v and %v", a, b)
	}
}
