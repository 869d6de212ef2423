package replica_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gdgate/internal/sys/tree"
	"gdgate/internal/test/env"
	"gdgate/internal/workspace/replica"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// setUp gives a user's folder with every kind of link, and a fork of its copy, which lies inside it.
func setUp(t *testing.T) (user string, base, fork *replica.Copy) {
	user, _ = filepath.EvalSymlinks(env.Project(t, "-- game/a.txt --\na\n-- game/deep/b.txt --\nb\n-- game/.git/HEAD --\n-- art/c.txt --\nc\n-- game/tmp/.keep --\n"))
	t.Chdir(user)
	env.Write(t, "game/large.bin", strings.Repeat("x", 1<<17))
	if env.CanSymlink(t) {
		must(t, os.Symlink(user+"/game/a.txt", "game/inner"), os.Symlink("../art", "game/outer"), os.Symlink(user+"/art/new.txt", "game/dangling"), os.Symlink("..", "game/deep/loop"))
	}
	base, err := replica.Of(t.Context(), user+"/game/tmp", user+"/game")
	must(t, err)
	must(t, base.Seal())
	fork, err = base.Fork(t.Context())
	must(t, err)
	return user, base, fork
}

func TestNoWriteReachesTheUser(t *testing.T) {
	env.NeedSymlinks(t)
	user, base, fork := setUp(t)
	names := []string{"game/a.txt", "game/large.bin", "art/c.txt", "art/new.txt"}
	before := tree.Stat(user, names)
	for _, copied := range []*replica.Copy{base, fork} {
		for _, name := range []string{"inner", "large.bin", "outer/c.txt", "dangling", "deep/loop/a.txt"} {
			must(t, os.WriteFile(copied.Path(user+"/game/"+name), []byte("theirs"), 0o644))
		}
		if _, err := os.Stat(copied.Path(user + "/game/.git")); err == nil {
			t.Error("the copy holds .git")
		}
	}
	if after := tree.Stat(user, names); !slices.Equal(before, after) {
		t.Errorf("%v became %v", before, after)
	}
}

func TestResetUndoesWrites(t *testing.T) {
	user, _, fork := setUp(t)
	game := fork.Path(user + "/game")
	must(t, os.WriteFile(game+"/a.txt", []byte("z\n"), 0o644), os.WriteFile(game+"/litter", nil, 0o644),
		os.RemoveAll(game+"/deep"), os.Symlink(user+"/art", game+"/deep"), replica.Write(game+"/large.bin", nil))
	must(t, fork.Reset())
	for path, size := range map[string]int{game + "/a.txt": 2, game + "/deep/b.txt": 2, game + "/large.bin": 1 << 17, game + "/litter": 0, user + "/art/c.txt": 2, user + "/art/b.txt": 0} {
		if data, err := os.ReadFile(path); len(data) != size || size == 0 && err == nil || strings.HasPrefix(string(data), "z") {
			t.Errorf("%s holds %.10q (%v)", path, data, err)
		}
	}
}

func TestAWriteToASharedFileIsAnError(t *testing.T) {
	user, _, fork := setUp(t)
	must(t, os.WriteFile(fork.Path(user+"/game/large.bin"), nil, 0o644))
	if err := fork.Reset(); err == nil || !strings.Contains(err.Error(), "large.bin") {
		t.Error(err)
	}
}
