// Package engines gives tests what the real engines know.
package engines

import (
	"os/exec"
	"strings"
	"sync"
	"testing"

	"gdgate/internal/godot"
	"gdgate/internal/godot/classes"
	"gdgate/internal/test/env"
)

// Classes returns the table of the real Godot 4, or with 3 of Godot 3. The engine is started only if the user's cache has none.
func Classes(t testing.TB, major int) *classes.Table {
	t.Helper()
	engine := godot.Engine{Path: env.Godot(t), Major: 4}
	if major == 3 {
		engine = godot.Engine{Path: env.Godot3(t), Major: 3}
	}
	engine.Version = versionOf(t, engine.Path)
	dir := t.TempDir()
	table, err := classes.Load(engine, dir, func(script string, args ...string) (string, error) {
		argv := engine.Headless(dir, append(args, "--script", script)...)
		cmd := exec.Command(argv[0], argv[1:]...)
		cmd.Env = env.Environ(dir)
		output, _ := cmd.CombinedOutput() // the script ends its own process
		return string(output), nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return table
}

var versions sync.Map

func versionOf(t testing.TB, engine string) string {
	if version, known := versions.Load(engine); known {
		return version.(string)
	}
	output, _ := exec.Command(engine, "--version").Output() // Godot 3 exits with 255
	version := strings.TrimSpace(string(output))
	if version == "" {
		t.Fatalf("%s gives no version", engine)
	}
	versions.Store(engine, version)
	return version
}
