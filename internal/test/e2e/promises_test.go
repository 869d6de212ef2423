package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"testing"

	"gdgate/internal/report"
	"gdgate/internal/test/env"
)

func releases(t *testing.T) []string {
	folders, _ := filepath.Glob(env.Path("fixtures", "promises", "v*[0-9]"))
	if len(folders) == 0 {
		t.Fatal("no frozen files")
	}
	return folders
}

func TestFrozenProjectsAreStillGreen(t *testing.T) {
	t.Parallel()
	env.Godot(t)
	for _, release := range releases(t) {
		dir := t.TempDir()
		if err := os.CopyFS(dir, os.DirFS(release)); err != nil {
			t.Fatal(err)
		}
		gdgate(t, dir, "kit", "install").wants(t, 0)
		if runtime.GOOS != "linux" {
			gdgate(t, dir, "approve") // the frozen baselines are those of Linux
		}
		replayed(t, dir, "--shard", "1/1", "--timings", "report.json").wants(t, 0, "4 suites passed")
		gdgate(t, dir, "list").wants(t, 0, "pinned at")
		gdgate(t, t.TempDir(), "merge", filepath.Join(release, "report.json")).wants(t, 0, "GREEN  4 suites passed")
	}
}

// within reports whether all that old holds is in now, which may have gained fields.
func within(old, now any) bool {
	switch old := old.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for key, value := range old {
			if !within(value, fields[key]) {
				return false
			}
		}
		return true
	case []any:
		items, _ := now.([]any)
		for i := range old {
			if len(items) != len(old) || !within(old[i], items[i]) {
				return false
			}
		}
		return true
	}
	return reflect.DeepEqual(old, now)
}

func TestStoredReportsOpenWhole(t *testing.T) {
	stored := env.Examples(env.Manual(t)["docs/reference/reports.md"], "json")
	for _, release := range releases(t) {
		stored = append(stored, readText(t, filepath.Join(release, "report.json")))
	}
	for _, text := range stored {
		run, err := report.Parse([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		again, _ := run.JSON()
		var old, now any
		if json.Unmarshal([]byte(text), &old) != nil || json.Unmarshal(again, &now) != nil || !within(old, now) {
			t.Errorf("something is lost from\n%s\nin\n%s", text, again)
		}
	}
}
