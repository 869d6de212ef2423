package git_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"gdgate/internal/sys/git"
	"gdgate/internal/test/env"
)

func TestIgnores(t *testing.T) {
	want := map[string]bool{
		"game/plain.gd": false, "game/secret.gd": true, "game/keys/a/b.gd": true, "game/tracked/secret.gd": false,
		"game/addon/plain.gd": false, "game/addon/own.gd": true, "game/damaged/plain.gd": true,
	}
	top := env.Project(t, "-- .gitignore --\nsecret.gd\nkeys/\n-- game/addon/.gitignore --\nown.gd\n-- game/damaged/.git --\nno repository\n")
	for name := range want {
		env.Write(t, filepath.Join(top, name), "")
	}
	for _, args := range [][]string{{"init"}, {"add", "-f", "game/tracked"}, {"init", "game/addon"}} {
		cmd := exec.Command("git", args...)
		cmd.Dir, cmd.Env = top, env.Environ(t.TempDir())
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	}
	if env.CanSymlink(t) && os.Symlink("secret.gd", filepath.Join(top, "game/link.gd")) == nil {
		want["game/link.gd"] = true
	}
	ignores := git.Ignores(t.Context(), filepath.Join(top, "game"))
	for name, ignored := range want {
		if ignores(filepath.Join(top, name)) != ignored {
			t.Errorf("%s: want ignored = %t", name, ignored)
		}
	}
}
