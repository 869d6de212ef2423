package godot

import (
	"os"
	"path/filepath"
	"testing"

	"gdgate/internal/test/env"
)

func TestTheEngineIsFoundHoweverItIsNamed(t *testing.T) {
	// Explorer unpacks Godot_v4.6_win64.exe.zip into a folder of this name.
	const unpacked = "Godot_v4.6_win64.exe"
	home := env.Project(t, "-- "+unpacked+"/Godot_v4.6_win64.exe --\n-- "+unpacked+"/Godot_v4.6_win64_console.exe --\n-- alone_console.exe --\n")
	stem := filepath.Join(home, unpacked, "Godot_v4.6_win64")
	t.Setenv("USERPROFILE", home)
	t.Setenv("PATH", filepath.Dir(stem))
	is := func(got, want string) bool {
		first, _ := os.Stat(got)
		second, _ := os.Stat(want)
		return os.SameFile(first, second)
	}
	for _, name := range []string{
		stem + ".exe", stem + ".EXE", stem, stem + "_console.exe", stem + "_Console.exe", filepath.ToSlash(stem) + ".exe", `"` + stem + `.exe"`,
		filepath.Dir(stem), `~\` + unpacked, "Godot_v4.6_win64_console",
	} {
		path, err := locate(name, t.TempDir())
		if engine := (Engine{Path: path}); err != nil || !is(engine.Headless(".")[0], stem+".exe") || !is(engine.ForShell(), stem+"_console.exe") {
			t.Errorf("%s: gdgate starts %s, and a shell gets %s (%v)", name, path, engine.ForShell(), err)
		}
	}
	if path, err := locate("alone_console.exe", home); err != nil || !is(path, filepath.Join(home, "alone_console.exe")) {
		t.Errorf("with no other file beside it: %s, %v", path, err)
	}
}
