package gdscript

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"gdgate/internal/test/env"
)

type sample struct {
	name, source string
	godot3       bool
}

func syntaxSamples(t testing.TB) (samples []sample) {
	archive, err := txtar.ParseFile("testdata/syntax.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		samples = append(samples, sample{file.Name, string(file.Data), file.Name[0] == '3'})
	}
	return samples
}

// samplesIn finds the scripts in a folder, also those in txtar archives.
func samplesIn(t *testing.T, dir string) (samples []sample) {
	var projectsOf3 []string
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			if settings, _ := os.ReadFile(filepath.Join(path, "project.godot")); strings.Contains(string(settings), "config_version=4") {
				projectsOf3 = append(projectsOf3, path+string(filepath.Separator))
			}
		}
		if ext := filepath.Ext(path); entry.IsDir() || ext != ".gd" && ext != ".txtar" {
			return nil
		}
		data, err := os.ReadFile(path)
		if filepath.Ext(path) == ".gd" {
			samples = append(samples, sample{path, string(data), len(projectsOf3) > 0 && strings.HasPrefix(path, projectsOf3[len(projectsOf3)-1])})
			return err
		}
		for _, file := range txtar.Parse(data).Files {
			if filepath.Ext(file.Name) == ".gd" {
				samples = append(samples, sample{path + "/" + file.Name, string(file.Data), strings.Contains(string(data), "config_version=4")})
			}
		}
		return err
	})
	if err != nil || len(samples) == 0 {
		t.Fatalf("%s has %d scripts (%v)", dir, len(samples), err)
	}
	return samples
}

// engineErrors is what the engine prints about a script, or "" if it accepts it.
func engineErrors(t *testing.T, s sample) string {
	argv := []string{env.Godot(t), "--headless"}
	if s.godot3 {
		argv = []string{env.Godot3(t), "--no-window"}
	}
	dir := env.Project(t, "-- project.godot --\n-- other.gd --\nextends Node\n")
	env.Write(t, filepath.Join(dir, "sample.gd"), s.source)
	cmd := exec.CommandContext(t.Context(), argv[0], argv[1], "--path", dir, "--check-only", "-s", "sample.gd")
	cmd.Env = env.Environ(t.TempDir())
	if out, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(out), "SCRIPT ERROR") {
		return string(out)
	}
	return ""
}

func TestTheEngineAcceptsTheSyntaxSamples(t *testing.T) {
	for _, s := range syntaxSamples(t) {
		if errors := engineErrors(t, s); errors != "" {
			t.Errorf("%s:\n%s", s.name, errors)
		}
	}
}

// The engine may refuse a lone script for what it lacks, so it must also blame the same line, or one beside it.
// GDGATE_CORPUS adds folders, such as checkouts of public projects, separated as in PATH.
func TestOnlyWhatTheEngineRefusesFailsToParse(t *testing.T) {
	for _, dir := range append(filepath.SplitList(os.Getenv("GDGATE_CORPUS")), env.Path("fixtures")) {
		samples, refused := samplesIn(t, dir), 0
		for _, s := range samples {
			file := Parse(s.source)
			if checkTree(t, file); file.Err == nil {
				continue
			}
			refused++
			errors := engineErrors(t, s)
			blames := func(line int) bool { return strings.Contains(errors, fmt.Sprintf("sample.gd:%d)", line)) }
			if line := file.Err.Line; !blames(line) && !blames(line-1) && !blames(line+1) {
				t.Errorf("%s: %v, but the engine says:\n%s", s.name, file.Err, errors)
			}
		}
		t.Logf("%s: %d scripts, of which %d do not parse", dir, len(samples), refused)
	}
}
