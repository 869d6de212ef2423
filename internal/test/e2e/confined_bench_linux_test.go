package e2e

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gdgate/internal/sys/tree"
	"gdgate/internal/test/env"
)

// buildUnconfined makes a gdgate that has no guard, and so neither copies nor confines.
func buildUnconfined(b *testing.B) string {
	const guarded = "s.Executor.Guard = guard.New("
	dir, original := b.TempDir(), env.Path("internal", "session", "session.go")
	source := readText(b, original)
	if !strings.Contains(source, guarded) {
		b.Fatalf("%s no longer holds %q", original, guarded)
	}
	changed, overlay := filepath.Join(dir, "session.go"), filepath.Join(dir, "overlay.json")
	env.Write(b, changed, strings.Replace(source, guarded, "_ = guard.New(", 1))
	replacements, _ := json.Marshal(map[string]any{"Replace": map[string]string{original: changed}})
	env.Write(b, overlay, string(replacements))
	path, output, err := env.Build(dir, "-overlay", overlay)
	if err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return path
}

// BenchmarkConfinement takes turns at the whole gate with and without confinement.
func BenchmarkConfinement(b *testing.B) {
	env.Godot(b)
	compareConfinement(b, benchProject(b, 1), 5)
}

// compareConfinement also counts the files that the confined runs copy, once there is a copy.
func compareConfinement(b *testing.B, dir string, turns int, args ...string) {
	unconfined, home := buildUnconfined(b), b.TempDir()
	timeOf := func(path string) time.Duration {
		editOneScript(b, dir)
		cmd := command(b, time.Hour, dir, args...)
		cmd.Path, cmd.Env = path, env.Environ(home)
		return costOf(b, cmd).wall
	}
	timeOf(program)
	timeOf(program) // the files were too young to be trusted before
	began := time.Now()
	var with, without []time.Duration
	for range turns {
		without = append(without, timeOf(unconfined))
		with = append(with, timeOf(program))
	}
	slices.Sort(with)
	slices.Sort(without)
	b.ReportMetric(with[turns/2].Seconds(), "s-confined")
	b.ReportMetric(ratio(with[turns/2], without[turns/2]), "x-unconfined")
	b.ReportMetric(float64(filesMadeSince(filepath.Join(home, "CACHE", "gdgate", "copies"), began)), "files-copied")
}

// filesMadeSince counts the files of the project's copies that have been written since then.
func filesMadeSince(store string, since time.Time) (count int) {
	copies, _ := filepath.Glob(filepath.Join(store, "*", "*[0-9]"))
	for _, dir := range copies {
		_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, _ error) error {
			if entry != nil && entry.Type().IsRegular() && tree.OwnStampOf(filepath.Join(dir, name)).Changed > since.UnixNano() {
				count++
			}
			return nil
		})
	}
	return count
}
