package kit

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"gdgate/internal/command/kit"
	"gdgate/internal/plan"
	"gdgate/internal/test/env"
)

const labDir = "../../../fixtures/lab"

// A project is a temporary Godot project.
type project struct {
	t   testing.TB
	dir string
	env []string
}

type transcript struct {
	stdout, stderr string
	state          *os.ProcessState
}

func copyOfLab(t testing.TB) project { return project{t: t, dir: env.Lab(t)} }

// withKit is an empty project into which the kit was installed, as a user's would be.
func withKit(t testing.TB, settings string) project {
	p := project{t: t, dir: t.TempDir()}
	p.write("project.godot", "config_version=5\n"+settings)
	_, err := kit.Install(os.DirFS(filepath.Join(labDir, kit.Dir)), p.dir)
	must(t, err)
	return p
}

func (p project) write(name, text string) {
	env.Write(p.t, filepath.Join(p.dir, name), text)
}

// run plays a script or a scene to its end.
func (p project) run(file string, args ...string) transcript {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.t.Context(), 3*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, env.Godot(p.t), "--headless", "--no-header", "--path", p.dir)
	if strings.HasSuffix(file, ".gd") {
		cmd.Args = append(cmd.Args, "--script")
	}
	if cmd.Args = append(cmd.Args, "res://"+file); file != plan.KitLauncher {
		cmd.Args = append(cmd.Args, "--")
	}
	cmd.Args = append(cmd.Args, args...)
	cmd.Env = append(env.Environ(p.t.TempDir()), p.env...)
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	if _, exited := errors.AsType[*exec.ExitError](err); ctx.Err() != nil || err != nil && !exited {
		p.t.Fatalf("%s: %v\n%s%s", file, err, &stdout, &stderr)
	}
	return transcript{stdout.String(), stderr.String(), cmd.ProcessState}
}

// probe runs a script from testdata, and decodes the JSON that it prints.
func (p project) probe(name string, into any, args ...string) transcript {
	p.t.Helper()
	p.write(name, read(p.t, "testdata", name))
	out := p.run(name, args...)
	if err := json.Unmarshal([]byte(out.stdout), into); err != nil || out.stderr != "" {
		p.t.Fatalf("%s: %v\n%s%s", name, err, out.stdout, out.stderr)
	}
	return out
}

// ask hands a probe its questions as JSON, and gives back one answer for each.
func ask[Answer, Question any](p project, name string, questions []Question) []Answer {
	p.t.Helper()
	text, err := json.Marshal(questions)
	must(p.t, err)
	p.write("questions.json", string(text))
	p.write("probe.gd", read(p.t, "testdata", "probe.gd"))
	var answers []Answer
	p.probe(name, &answers)
	if len(answers) != len(questions) {
		p.t.Fatalf("%d answers to %d questions", len(answers), len(questions))
	}
	return answers
}

var passingVerdict = regexp.MustCompile(`TEST: PASS - [1-9]\d* checks\n$`)

func (out transcript) wantClean(t testing.TB) {
	t.Helper()
	if !passingVerdict.MatchString(out.stdout) || out.stderr != "" || !out.state.Success() {
		t.Errorf("want a clean pass, got %s:\n%s%s", out.state, out.stdout, out.stderr)
	}
}

func (out transcript) wantText(t testing.TB, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(out.stdout, text) {
			t.Errorf("want %q in:\n%s%s", text, out.stdout, out.stderr)
		}
	}
}

func read(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

// contentLines reads one of the lab's data files.
func contentLines(t testing.TB, name string) []string {
	var lines []string
	for line := range strings.Lines(read(t, labDir, "data", name)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	return lines
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
