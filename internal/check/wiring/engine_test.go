package wiring_test

import (
	"encoding/base64"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/check/wiring"
	"gdgate/internal/executor"
	"gdgate/internal/godot"
	"gdgate/internal/report"
	"gdgate/internal/sys/pool"
	"gdgate/internal/sys/proc"
	"gdgate/internal/test/env"
	"gdgate/suites"
)

// checkProject runs the wiring check alone, with the real engine for its questions. It does not import.
func checkProject(t testing.TB, dir string) []gates.Finding {
	t.Helper()
	p, err := suites.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	supervisor, err := proc.NewSupervisor()
	if err != nil {
		t.Fatal(err)
	}
	defer supervisor.Close()
	engine := godot.Engine{Path: env.Godot(t), Major: 4, Minor: 6}
	if p.Project.Major() == 3 {
		engine = godot.Engine{Path: env.Godot3(t), Major: 3}
	}
	in := check.Input{Plan: p, Dir: filepath.Join(supervisor.Scratch(), "planted"), Executor: executor.Executor{
		Supervisor: supervisor, Pool: pool.New(1, 0), Engine: engine, ProjectDir: p.Project.Dir, Out: t.TempDir(), Timeout: time.Minute,
	}}
	checked, controls := check.RunAll(t.Context(), in, []check.Check{wiring.Check{}})
	if !report.AllAsPlanted(controls) {
		t.Fatalf("controls: %+v", controls)
	}
	return append(checked.Findings, checked.Warnings...)
}

var says = regexp.MustCompile(`(?m)^says: (.*)$`)

func TestPlantedProjects(t *testing.T) {
	env.Godot(t)
	paths, _ := filepath.Glob(env.Path("fixtures", "gauntlet", "wiring", "*.txtar"))
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			dir := t.TempDir()
			for _, file := range archive.Files {
				name, encoded := strings.CutSuffix(file.Name, ".base64")
				if encoded {
					file.Data, err = base64.StdEncoding.DecodeString(string(file.Data))
				}
				if err != nil {
					t.Fatal(err)
				}
				env.Write(t, filepath.Join(dir, name), string(file.Data))
			}
			findings := checkProject(t, dir)
			wanted := says.FindAllStringSubmatch(string(archive.Comment), -1)
			if len(findings) != min(len(wanted), 1) {
				t.Fatalf("%s%+v", archive.Comment, findings)
			}
			for _, parts := range wanted {
				if !strings.Contains(findings[0].Message, parts[1]) {
					t.Errorf("%s%+v", archive.Comment, findings)
				}
			}
		})
	}
}
