package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gdgate/internal/report"
	"gdgate/internal/test/env"
)

// copyOfGame copies the project that $GDGATE_GAME names, or else the lab. The flags choose its quick suites.
func copyOfGame(t testing.TB) (dir string, flags []string) {
	env.Godot(t)
	game := os.Getenv("GDGATE_GAME")
	if game == "" {
		return env.Lab(t), []string{"--skip-tag", "slow", "--skip-tag", "display"}
	}
	dir = filepath.Join(t.TempDir(), "game")
	if output, err := exec.CommandContext(t.Context(), "cp", "-a", game, dir).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return dir, nil
}

func readReport(t testing.TB, path string) *report.Run {
	data, _ := os.ReadFile(path)
	run, err := report.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

const probeScript = `static var seen: Dictionary = {}


static func hit(place: String) -> void:
	if not seen.has(place):
		seen[place] = true
		print("\nPROBE ", place)


static func tested(place: String) -> bool:
	hit(place)
	return false
`

var (
	stringOrComment = regexp.MustCompile(`(?s)"""(?:\\.|.)*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|#[^\n]*`)
	opensFunction   = regexp.MustCompile(`^(?:(?:static )?func\b|set\(|get:)`)
	getsNoProbe     = regexp.MustCompile(`^(?:else\b|const\b|@|"*$)`)
)

// withProbes puts a probe before each statement of a function, outside brackets. It goes by indentation alone, and
// shares no code with the parser.
func withProbes(name, source string) (probed string, lines []int) {
	blank := strings.Split(stringOrComment.ReplaceAllStringFunc(source, func(text string) string {
		if text[0] == '#' {
			return ""
		}
		return `""` + strings.Repeat("\\\n", strings.Count(text, "\n"))
	}), "\n")
	type block struct {
		indent int
		head   string
	}
	var open []block
	depth, continued := 0, false
	out := strings.Split(source, "\n")
	for i, line := range blank {
		code, indent := strings.TrimSpace(line), len(line)-len(strings.TrimLeft(line, " \t"))
		starts := depth == 0 && !continued && code != ""
		for _, pair := range []string{"()", "[]", "{}"} {
			depth += strings.Count(code, pair[:1]) - strings.Count(code, pair[1:])
		}
		if continued = strings.HasSuffix(code, `\`); !starts {
			continue
		}
		open = slices.DeleteFunc(open, func(b block) bool { return b.indent >= indent })
		inFunction := slices.ContainsFunc(open, func(b block) bool { return opensFunction.MatchString(b.head) })
		if inFunction && !strings.HasPrefix(open[len(open)-1].head, "match ") && !getsNoProbe.MatchString(strings.TrimSuffix(code, `\`)) {
			const probe = `preload("res://probe.gd").%s("%s:%d")`
			if lines = append(lines, i+1); strings.HasPrefix(code, "elif ") {
				out[i] = strings.Replace(out[i], "elif ", "elif "+fmt.Sprintf(probe, "tested", name, i+1)+" or ", 1)
			} else {
				out[i] = line[:indent] + fmt.Sprintf(probe, "hit", name, i+1) + "\n" + out[i]
			}
		}
		open = append(open, block{indent, code})
	}
	return strings.Join(out, "\n"), lines
}

func TestCoverageAgreesWithProbes(t *testing.T) {
	t.Parallel()
	dir, flags := copyOfGame(t)
	path := filepath.Join(t.TempDir(), "report.json")
	gdgate(t, dir, append([]string{"cover", "--json", path}, flags...)...).wants(t, 0, "lines ran")
	run, probes := readReport(t, path), map[string][]int{}
	env.Write(t, filepath.Join(dir, "probe.gd"), probeScript)
	for _, file := range run.Coverage.Files {
		if source, _ := os.ReadFile(filepath.Join(dir, file.File)); filepath.Ext(file.File) == ".gd" {
			var probed string
			probed, probes[file.File] = withProbes(file.File, string(source))
			env.Write(t, filepath.Join(dir, file.File), probed)
		}
	}
	printed := map[string]bool{}
	for _, suite := range run.Suites {
		cmd := command(t, patience, dir, "--headless", "--script", suite.File)
		if cmd.Path = env.Godot(t); filepath.Ext(suite.File) != ".gd" {
			cmd.Args = slices.Delete(cmd.Args, 2, 3)
		}
		bare := finish(t, cmd)
		bare.wants(t, 0)
		for line := range strings.Lines(bare.output) {
			printed[strings.TrimSpace(line)] = true
		}
	}
	var compared report.Share
	for _, file := range run.Coverage.Files {
		for _, line := range probes[file.File] {
			ran := printed[fmt.Sprintf("PROBE %s:%d", file.File, line)]
			if compared.Of++; ran {
				compared.Ran++
			}
			if !slices.Contains(file.Lines, line) || ran == file.Misses(line) {
				t.Errorf("%s:%d: its probe ran: %t; counted: %t; missed: %t", file.File, line, ran, slices.Contains(file.Lines, line), file.Misses(line))
			}
		}
	}
	// The rest are members, patterns, and lambdas inside brackets.
	all := report.TotalsOf(run.Coverage.Files...).Lines.Of
	if t.Logf("%d of %d lines have a probe, and %d of those ran", compared.Of, all, compared.Ran); compared.Of < all*3/4 || compared.Ran == 0 || compared.Ran == compared.Of {
		t.Error("too few probes, or none that ran, or none that did not")
	}
}
