//go:build frameworks

package framework

import (
	"context"
	"errors"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"gdgate/internal/test/env"
)

var record = flag.Bool("record", false, "write what the real frameworks say into fixtures/transcripts")

// TestLive holds the real frameworks to what the transcripts' headers want.
func TestLive(t *testing.T) {
	for _, addon := range addons {
		t.Run(addon, func(t *testing.T) {
			t.Parallel()
			install, dir := env.Addon(t, addon), t.TempDir()
			install(t, dir)
			env.Write(t, filepath.Join(dir, "project.godot"), "config_version=5\n")
			runEngine(t, dir, nil, "--import")
			_, uses := find(t, dir)
			folder := strings.ToLower(addon) + "-" + uses[0].Version
			if !slices.Contains(versions(t), folder) {
				folder = addon
			}
			for _, c := range transcriptsOf(t, folder) {
				t.Run(filepath.Base(c.path), func(t *testing.T) { c.runLive(t, dir) })
			}
		})
	}
}

// TestLiveWithTheNamesOfGdUnit7 renames in the real gdUnit4 the class and the enum that version 7 renames.
func TestLiveWithTheNamesOfGdUnit7(t *testing.T) {
	t.Parallel()
	if *record {
		return // what it says must not replace a release's own words
	}
	dir := t.TempDir()
	env.Addon(t, "gdUnit4")(t, dir)
	class, enum := regexp.MustCompile(`\b_TestCase\b`), regexp.MustCompile(`\bTYPE\b`)
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".gd" {
			return err
		}
		source, err := os.ReadFile(path)
		renamed := enum.ReplaceAllString(class.ReplaceAllString(string(source), "GdUnitTestCaseImpl"), "Type")
		err = errors.Join(err, os.Remove(path))
		env.Write(t, class.ReplaceAllString(path, "GdUnitTestCaseImpl"), renamed)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	env.Write(t, filepath.Join(dir, "project.godot"), "config_version=5\n")
	runEngine(t, dir, nil, "--import")
	for _, c := range transcriptsOf(t, "gdUnit4") {
		t.Run(filepath.Base(c.path), func(t *testing.T) { c.runLive(t, dir) })
	}
}

func runEngine(t *testing.T, dir string, environ []string, args ...string) recording {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	home := t.TempDir()
	cmd := exec.CommandContext(ctx, env.Godot(t), append([]string{"--headless", "--path", dir}, args...)...)
	var stdout, stderr strings.Builder
	cmd.Env, cmd.Stdout, cmd.Stderr = append(env.Environ(home), environ...), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil || ctx.Err() != nil {
		t.Fatalf("%v\n%s%s", err, &stdout, &stderr)
	}
	ran := recording{stdout: strings.ReplaceAll(stdout.String(), home, "/home"), stderr: stderr.String(), ending: "killed"}
	if cmd.ProcessState.Exited() {
		ran.ending = strconv.Itoa(cmd.ProcessState.ExitCode())
	}
	return ran
}

func (c transcript) runLive(t *testing.T, dir string) {
	order := c.order(t, dir)
	defer func() {
		for _, file := range c.planted() {
			_ = os.Remove(filepath.Join(dir, file.Name))
		}
	}()
	launch, err := order.Launch()
	if err != nil {
		t.Fatal(err)
	}
	ran := runEngine(t, dir, launch.Env, append([]string{ScriptFlag, launch.Script}, launch.Args...)...)
	report, _ := os.ReadFile(launch.Report)
	neutral := strings.NewReplacer(launch.Mark, recordedMark, order.Dir, "/order", dir, "/project").Replace
	ran.stdout, ran.stderr, ran.report = neutral(ran.stdout), neutral(ran.stderr), neutral(string(report))
	c.check(t, order, ran.replay(order))
	if *record {
		var own []txtar.File
		if c.base == c.archive {
			own = c.planted()
		}
		c.archive.Files = slices.Concat(own, []txtar.File{
			{Name: recordedDir + "ending", Data: []byte(ran.ending)}, {Name: recordedDir + "stdout", Data: []byte(ran.stdout)},
			{Name: recordedDir + "stderr", Data: []byte(ran.stderr)}, {Name: recordedDir + "report.xml", Data: []byte(ran.report)},
		})
		env.Write(t, c.path, string(txtar.Format(c.archive)))
	}
}
