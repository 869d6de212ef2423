package importer

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"gdgate/internal/godot"
	"gdgate/internal/godot/project"
	"gdgate/internal/sys/mirror"
	"gdgate/internal/sys/state"
	"gdgate/internal/test/env"
)

func write(t *testing.T, dir, archive string) {
	for _, file := range txtar.Parse([]byte(archive)).Files {
		env.Write(t, filepath.Join(dir, file.Name), string(file.Data))
	}
}

// importing plays an import in which the engine writes one archive into its copy, and the user saves another meanwhile.
func importing(t *testing.T, dir, byEngine, byUser string) *harvest {
	t.Helper()
	folder, err := state.Open(t.Context(), dir, func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	defer folder.Close()
	game, err := project.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	top := t.TempDir()
	private := &mirror.Mirror{Source: dir, Dir: filepath.Join(top, "copy"), Record: filepath.Join(top, "record")}
	private.WayOf = func(name string, _ bool) mirror.Way { return map[string]mirror.Way{state.Folder: mirror.Omitted}[name] }
	if err := private.Sync(); err != nil {
		t.Fatal(err)
	}
	write(t, private.Dir, byEngine)
	write(t, dir, byUser)
	brought, err := Importer{Engine: godot.Engine{Major: 4}, State: folder}.bringBack(game, private, func(string) bool { return true })
	if err != nil {
		t.Fatal(err)
	}
	return brought
}

func holds(t *testing.T, dir, archive string) {
	t.Helper()
	for _, file := range txtar.Parse([]byte(archive)).Files {
		if got, _ := os.ReadFile(filepath.Join(dir, file.Name)); string(got) != string(file.Data) {
			t.Errorf("%s holds %q, want %q", file.Name, got, file.Data)
		}
	}
}

func TestTheImportAddsFilesAndChangesNoSource(t *testing.T) {
	const sources = "-- project.godot --\nconfig_version=5\n-- a.gd --\n-- a.gd.uid --\nuid://a\n-- plugin.json --\n1\n-- .hidden --\nmine\n"
	dir := env.Project(t, sources+"-- b.gd --\n-- c.gd --\n-- t.csv --\n-- t.en.translation --\nold\n-- t.de.translation --\nold\n")
	const added = "-- b.gd.uid --\nuid://b\n-- t.en.translation --\nnewer\n-- .godot/uid_cache.bin --\nlist\n"
	const saved = "-- c.gd.uid --\nthe editor's\n-- t.de.translation --\nthe editor's\n"
	importing(t, dir, strings.ReplaceAll(sources, "--\n", "--\nrewritten\n")+added+"-- c.gd.uid --\nuid://c\n-- t.de.translation --\nnewer\n", saved)
	holds(t, dir, sources+added+saved)
}

func TestImportSettingsAreKept(t *testing.T) {
	const head, params = "[remap]\nimporter=\"texture\"\nuid=\"uid://mine\"\n", "[params]\nof/a/newer/engine=true\n"
	settings := func(name, text string) string { return "-- " + name + ".png.import --\n" + text }
	sound, failing := settings("sound", head+"path=\"x\"\n"+params), settings("failing", head+"path=\"x\"\n"+params)
	dir := env.Project(t, "-- project.godot --\n-- sound.png --\n-- moved.png --\n-- failing.png --\n-- new.png --\n"+
		sound+failing+settings("moved", head+"path=\"old\"\n"+params))
	engines := "[remap]\nimporter=\"texture\"\nuid=\"uid://other\"\npath=\"x\"\n[params]\nknown=1\n"
	importing(t, dir, settings("sound", engines)+settings("moved", engines)+settings("failing", "valid=false\n")+settings("new", "valid=false\n"), "")
	holds(t, dir, sound+failing+settings("moved", head+"path=\"x\"\n"+params)+settings("new", ""))
}

func TestWhatAModelSavesIsReplacedOnlyWhileNobodyHasEditedIt(t *testing.T) {
	dir := env.Project(t, "-- project.godot --\n-- box.glb --\n-- box.glb.import --\n\"save_to_file/path\": \"res://walk.tres\"\n")
	importing(t, dir, "-- walk.tres --\n; first\n", "")
	importing(t, dir, "-- walk.tres --\n; the second\n", "")
	holds(t, dir, "-- walk.tres --\n; the second\n")
	write(t, dir, "-- walk.tres --\n; by hand\n")
	brought := importing(t, dir, "-- walk.tres --\n; and the third\n", "")
	holds(t, dir, "-- walk.tres --\n; by hand\n")
	if !slices.Equal(brought.spared, []string{"walk.tres"}) {
		t.Errorf("spared %q", brought.spared)
	}
}

func TestAnOpenEditorKeepsItsNotesAndLosesOnlyStaleProducts(t *testing.T) {
	const products = ".godot/imported/"
	dir := env.Project(t, "-- project.godot --\n-- .godot/"+editorSign+" --\n-- .godot/editor/layout.cfg --\nthe user's\n"+
		"-- "+products+"changed --\nold\n-- "+products+"stale --\n")
	brought := importing(t, dir, "-- .godot/editor/layout.cfg --\nthe import's\n-- "+products+"changed --\nnew\n", "-- "+products+"by-editor --\n")
	_ = os.Remove(brought.private.Path(products + "stale"))
	if err := dropStale(brought.game, brought.private, []string{products + "changed", products + "stale"}); err != nil {
		t.Fatal(err)
	}
	layout, _ := os.ReadFile(filepath.Join(dir, ".godot/editor/layout.cfg"))
	changed, _ := os.ReadFile(filepath.Join(dir, products, "changed"))
	left, _ := filepath.Glob(filepath.Join(dir, products, "*"))
	if string(layout) != "the user's\n" || string(changed) != "new\n" || len(left) != 2 || filepath.Base(left[0]) != "by-editor" {
		t.Errorf("the layout is %q, the product %q, and the cache has %q", layout, changed, left)
	}
}
