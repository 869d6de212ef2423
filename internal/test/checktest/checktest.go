// Package checktest runs one check on a project with the real engine. It does not import the project.
package checktest

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/executor"
	"gdgate/internal/godot"
	"gdgate/internal/report"
	"gdgate/internal/sys/pool"
	"gdgate/internal/sys/proc"
	"gdgate/internal/test/engines"
	"gdgate/internal/test/env"
	"gdgate/suites"
)

// Input is a project and the real engine, as a check gets them.
func Input(t testing.TB, dir string) check.Input {
	t.Helper()
	p, err := suites.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	supervisor, err := proc.NewSupervisor()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { supervisor.Close() })
	engine := godot.Engine{Path: env.Godot(t), Major: 4, Minor: 6}
	if p.Project.Major() == 3 {
		engine = godot.Engine{Path: env.Godot3(t), Major: 3}
	}
	in := check.Input{Plan: p, Dir: filepath.Join(supervisor.Scratch(), "planted"), Executor: executor.Executor{
		Supervisor: supervisor, Pool: pool.New(1, 0), Engine: engine, ProjectDir: p.Project.Dir, Out: t.TempDir(), Timeout: time.Minute,
	}}
	if err := os.Mkdir(in.Dir, 0o755); err != nil {
		t.Fatal(err)
	}
	in.Table = engines.Classes(t, p.Project.Major())
	return in
}

// Run returns the findings and the warnings of one check, whose controls must hold. It does not import.
func Run(t testing.TB, dir string, one check.Check) []gates.Finding {
	t.Helper()
	checked, controls := check.RunAll(t.Context(), Input(t, dir), []check.Check{one})
	if !report.AllAsPlanted(controls) {
		t.Fatalf("controls: %+v", controls)
	}
	return append(checked.Findings, checked.Warnings...)
}
