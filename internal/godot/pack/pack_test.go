package pack

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gdgate/internal/godot"
	"gdgate/internal/godot/guard"
	"gdgate/internal/godot/project"
	"gdgate/internal/test/env"
)

func number(values ...uint32) (data []byte) {
	for _, value := range values {
		data = binary.LittleEndian.AppendUint32(data, value)
	}
	return data
}

var exported = map[string]string{
	"project.binary":            "ECFG" + string(number(1, 16)) + "_custom_features" + string(number(16, 4, 6)) + "demo,b\x00\x00",
	"a.gd.remap":                "[remap]\npath=\"res://a.gdc\"\n",
	"a.gdc":                     "tokens",
	"sky.png.import":            "[remap]\npath.s3tc=\"res://sky.s3tc\"\npath.etc2=\"res://.godot/imported/sky.etc2\"\n\x00",
	".godot/imported/sky.etc2":  "pixels",
	"wall.png.import":           "[remap]\npath.s3tc=\"res://.godot/imported/wall.s3tc\"\n",
	"text/notes with space.txt": "hello",
}

func read(t testing.TB, data []byte) (*Contents, error) {
	name := filepath.Join(t.TempDir(), "game.pck")
	env.Write(t, name, string(data))
	return Read(name)
}

// directoryLast lays a pack out as Godot 4.5 does: the files, and then their list, with offsets from a base.
func directoryLast(flags uint32) []byte {
	const base = 40
	var body []byte
	list := number(uint32(len(exported)))
	for name, text := range exported {
		place := number(uint32(len(body)), 0, uint32(len(text)), 0)
		list = slices.Concat(list, number(uint32(len(name))), []byte(name), place, make([]byte, 20))
		body = append(body, text...)
	}
	return slices.Concat([]byte(magic), number(3, 4, 5, 0, flags, base, 0, uint32(base+len(body)), 0), body, list)
}

func TestEachFormOfPackListsTheSameFiles(t *testing.T) {
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	for name, text := range exported {
		file, _ := archive.Create(name)
		_, _ = file.Write([]byte(text))
	}
	_ = archive.Close()
	newest := directoryLast(relativeBase)
	for form, data := range map[string][]byte{
		"Godot 3": Assemble(3, exported), "Godot 4": Assemble(4, exported), "Godot 4.5": newest, "zip": zipped.Bytes(),
		"program": slices.Concat([]byte("\x7fELF and code"), newest, number(uint32(len(newest)), 0), []byte(magic)),
	} {
		contents, err := read(t, data)
		if err != nil {
			t.Fatalf("%s: %v", form, err)
		}
		has := slices.DeleteFunc([]string{"a.gd", "a.gdc", "A.gd", "sky.png", "wall.png", "text/notes with space.txt"},
			func(file string) bool { return !contents.Has(file) })
		want := []string{"a.gd", "sky.png", "text/notes with space.txt", "demo", "b"}
		if diff := cmp.Diff(want, append(has, contents.Tags...)); diff != "" {
			t.Errorf("%s: %s", form, diff)
		}
		size := len(exported["a.gd.remap"] + exported["a.gdc"])
		if contents.Sizes["a.gd"] != int64(size) || !contents.IsHollow("wall.png") {
			t.Errorf("%s: %v", form, contents)
		}
	}
}

func TestWhatHoldsNoGameIsRefused(t *testing.T) {
	whole := Assemble(4, exported)
	for says, data := range map[string][]byte{
		"no pack": []byte("GD"), "cut short": whole[:len(whole)-1], "encrypted": directoryLast(encryptedDirectory),
		"format 9": append([]byte(magic), number(9)...), "no project settings": Assemble(4, map[string]string{"project.binary": ""}),
	} {
		if _, err := read(t, data); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v", says, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(Assemble(4, exported))
	f.Add(directoryLast(0))
	f.Fuzz(func(t *testing.T, data []byte) {
		if contents, err := read(t, data); (contents == nil) == (err == nil) {
			t.Errorf("got %v and %v", contents, err)
		}
	})
}

func load(t *testing.T, archive string) *project.Project {
	game, err := project.Load(env.Project(t, "-- project.godot --\nconfig_version=5\n"+archive))
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestAnOmissionNamesItsCause(t *testing.T) {
	game := load(t, `-- export_presets.cfg --
[preset.0]
name="All"
export_filter="all_resources"
exclude_filter="*TEST*, res://dev/?.gd"
[preset.1]
name="Some"
export_filter="scenes"
[preset.2]
name="Server"
export_filter="customized"
customized_files={
"res://": "keep",
"res://dev/": "remove"
}
-- contest.gd --
-- dev/a.gd --
-- text/a.txt --
-- raw/.gdignore --
-- raw/deep/a.txt --
`)
	presets, err := ReadPresets(game)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		preset     int
		file, says string
		chosen     bool
	}{
		{0, "contest.gd", `filter "*TEST*" drops`, true}, {0, "dev/a.gd", "res://dev/?.gd", true},
		{0, "text/a.txt", "Add text/*.txt", false},
		{0, "raw/deep/a.txt", "raw/.gdignore", false}, {1, "dev/a.gd", "selected scenes", true}, {2, "dev/a.gd", "to be left out", true},
	} {
		if got := presets[c.preset].Omits(game, c.file); !strings.Contains(got.Why+got.Mend, c.says) || got.Chosen != c.chosen {
			t.Errorf("%v: got %+v", c, got)
		}
	}
	if _, err := ReadPresets(load(t, "-- export_presets.cfg --\n")); !errors.Is(err, ErrNoPresets) {
		t.Errorf("an empty file gives %v", err)
	}
}

func TestAPacksInputsChangeWithAnyFileThatTheEngineSees(t *testing.T) {
	game := load(t, "-- export_presets.cfg --\n-- a.txt --\n")
	exporter := &Exporter{Project: game, Copies: &guard.Copies{Store: t.TempDir()}}
	exporter.Engine.Path = filepath.Join(env.Project(t, "-- godot --\n"), "godot")
	seen := []string{exporter.inputs()}
	env.Write(t, game.Abs(".gdgate/log"), "unseen")
	if seen[0] == "" || exporter.inputs() != seen[0] {
		t.Error("an unchanged project has other inputs")
	}
	for i, edit := range []func(){
		func() { env.Write(t, game.Abs("a.txt"), "x") },
		func() { env.Write(t, game.Abs("export_presets.cfg"), "x") },
		func() { _ = os.Rename(game.Abs("a.txt"), game.Abs("b.txt")) },
		func() { exporter.Engine.Version = "4.9" },
		func() { env.Write(t, exporter.Engine.Path, "built anew") },
	} {
		edit()
		if slices.Contains(seen, exporter.inputs()) {
			t.Errorf("edit %d is not seen", i)
		}
		seen = append(seen, exporter.inputs())
	}
	exporter.Project = load(t, "[editor_plugins]\nenabled=[\"stamp\"]\n-- stamp.gd --\nfunc f(): add_export_plugin(null)\n")
	if exporter.inputs() != "" {
		t.Error("what an export plugin adds counts as known")
	}
}

func TestOnlyTheEnginesOwnTemplateIsFound(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("the names are those of Linux on amd64")
	}
	data := env.Project(t, "-- godot/export_templates/4.6.stable/linux_debug.x86_64 --\n")
	t.Setenv("XDG_DATA_HOME", data)
	t.Setenv("PATH", data)
	for version, found := range map[string]bool{"4.6.stable.official.89cea": true, "4.6.1.stable": false, "4.6.stable.mono": false} {
		if got := DebugTemplate(godot.Engine{Version: version, Major: 4}); (got != "") != found {
			t.Errorf("%s: %q", version, got)
		}
	}
}
