package state

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gdgate/internal/test/env"
)

func openIn(t *testing.T, root string, tell func(string)) *Dir {
	t.Helper()
	dir, err := Open(t.Context(), root, tell)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(dir.Close)
	return dir
}

func TestASecondRunWaitsItsTurn(t *testing.T) {
	root := t.TempDir()
	first := openIn(t, root, nil)
	ctx, giveUp := context.WithCancel(t.Context())
	if _, err := Open(ctx, root, func(string) { giveUp() }); !errors.Is(err, context.Canceled) {
		t.Errorf("a run that gave up waiting got %v", err)
	}
	if second := openIn(t, root, func(string) { first.Close() }); first.Waited || !second.Waited {
		t.Errorf("the first waited: %v; the second: %v", first.Waited, second.Waited)
	}
}

func TestTheUsersCacheStandsInForABlockedFolder(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CACHE_HOME", home)
	t.Setenv("LOCALAPPDATA", home)
	if dir := openIn(t, env.Project(t, "-- "+Folder+" --\n"), nil); dir.Moved == nil || !strings.HasPrefix(dir.Path(), home) {
		t.Errorf("the state is in %s, because of %v", dir.Path(), dir.Moved)
	}
}

func TestARecordIsWholeOrAbsent(t *testing.T) {
	dir := openIn(t, t.TempDir(), nil)
	if dir.Store("times", []int{1, 2}); len(Load[[]int](dir, "times")) != 2 {
		t.Error("a stored record is lost")
	}
	if dir.Store("times", func() {}); Load[[]int](dir, "times") != nil {
		t.Error("an old record outlives one that could not be stored")
	}
	if env.Write(t, dir.Path("times"), `[1, "two"]`); Load[[]int](dir, "times") != nil {
		t.Error("a part of a damaged record is read")
	}
}

func TestEachNameHasAFileOfItsOwn(t *testing.T) {
	taken := map[string]string{}
	for _, name := range []string{"tests/test_a.gd", "tests/Test_a.gd", "test_a", "a/b", "a-b", "../up", "", strings.Repeat("é", 300)} {
		slug := strings.ToLower(Slug(name))
		if other, twice := taken[slug]; twice || slug != filepath.Base(slug) || len(slug) > 200 {
			t.Errorf("%q becomes %q, like %q", name, slug, other)
		}
		taken[slug] = name
	}
	if taken["test_a"] != "tests/test_a.gd" {
		t.Errorf("the usual kind of suite has no plain name: %q", taken)
	}
}

func TestNoLinkLeadsAWriteToTheUsersFiles(t *testing.T) {
	env.NeedSymlinks(t)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	for link, target := range map[string]string{Folder: "mine", Folder + "/logs": "../mine"} {
		root := env.Project(t, "-- mine/.gitignore --\nkept\n")
		_ = os.MkdirAll(filepath.Dir(filepath.Join(root, link)), 0o755)
		if err := os.Symlink(target, filepath.Join(root, link)); err != nil {
			t.Fatal(err)
		}
		dir, err := Open(t.Context(), root, func(string) {})
		if err != nil {
			t.Fatal(err)
		}
		dir.Forget("logs/.gitignore")
		dir.Close()
		if got, _ := os.ReadFile(filepath.Join(root, "mine", ".gitignore")); string(got) != "kept\n" {
			t.Errorf("with the link %s, the user's file holds %q", link, got)
		}
	}
}
