package env

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
)

// Lab copies the example project into a new folder. Without its uids, the copy needs no import.
func Lab(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	err := os.CopyFS(dir, os.DirFS(Path("fixtures", "lab")))
	uids, _ := doublestar.Glob(os.DirFS(dir), "**/*.uid")
	for _, name := range uids {
		err = errors.Join(err, os.Remove(filepath.Join(dir, name)))
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// abridgements cut what the lab only repeats, which is most of its time. Every suite and control stays.
var abridgements = []struct{ file, whole, abridged string }{
	{"tests/verify_freecell_solver.gd", `option("boards", "240")`, `option("boards", "30")`},
	{"tests/verify_freecell_undo.gd", "GAMES := 100", "GAMES := 10"},
	{"gdgate.toml", `{ name = "harbour", env = { LAB_THEME = "harbour" } },`, ""},
}

// AbridgedLab is Lab with fewer random boards and games, and one theme less.
func AbridgedLab(t testing.TB) string {
	t.Helper()
	dir := Lab(t)
	for _, cut := range abridgements {
		path := filepath.Join(dir, cut.file)
		source, _ := os.ReadFile(path)
		if !strings.Contains(string(source), cut.whole) {
			t.Fatalf("%s no longer holds %s", cut.file, cut.whole)
		}
		Write(t, path, strings.Replace(string(source), cut.whole, cut.abridged, 1))
	}
	return dir
}
