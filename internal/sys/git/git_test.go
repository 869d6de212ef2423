package git

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gdgate/internal/test/gittest"
)

func TestMain(m *testing.M) {
	gittest.Isolate()
	os.Exit(m.Run())
}

func committed(t *testing.T, files map[string]string) (gittest.Repo, *Repo) {
	work := gittest.New(t, files)
	work.Commit()
	repo, err := Open(t.Context(), work.Dir)
	if err != nil {
		t.Fatal(err)
	}
	return work, repo
}

func wantSame(t *testing.T, want, got any, err error) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestDifferencesFromACommit(t *testing.T) {
	work, repo := committed(t, map[string]string{".gitignore": "ignored\n", "edited é.gd": "1\n2\n3\n4\n", "old.gd": "moved\n", "saved.gd": "same\n"})
	work.Write("edited é.gd", "one\n2\n4\nfive\nsix\n")
	work.Write("saved.gd", "same\n")
	work.Write("ignored", "")
	work.Write("deep/untracked.gd", "")
	work.Git("mv", "old.gd", "new.gd")
	edited, untracked := Difference{Path: "edited é.gd"}, Difference{Path: "deep/untracked.gd", Untracked: true}

	all, err := repo.DifferencesFrom(t.Context(), "HEAD")
	wantSame(t, []Difference{edited, {Path: "new.gd", From: "old.gd", OnlyRenamed: true}, untracked}, all, err)
	all, err = repo.ChangedSinceHead(t.Context())
	wantSame(t, []Difference{edited, {Path: "new.gd"}, {Path: "old.gd"}, untracked}, all, err)
	lines, err := repo.ChangedLines(t.Context(), "HEAD", edited)
	wantSame(t, map[int]bool{1: true, 4: true, 5: true}, lines, err)
	ignored, err := repo.Ignored(t.Context(), []string{"saved.gd", "ignored"})
	wantSame(t, []string{"ignored"}, ignored, err)
}

func TestInsideAHookTheTemporaryIndexCounts(t *testing.T) {
	work, _ := committed(t, map[string]string{"a.gd": "committed"})
	t.Chdir(work.Dir)
	t.Setenv("GIT_INDEX_FILE", filepath.Join(".git", "next-index"))
	work.Write("a.gd", "staged")
	work.Git("add", "a.gd")
	work.Write("a.gd", "unstaged")
	repo, err := Open(t.Context(), work.Dir)
	if err != nil {
		t.Fatal(err)
	}
	tree, err := repo.StagedTree(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	out := gittest.Repo{Dir: t.TempDir(), T: t}
	err = repo.Checkout(t.Context(), tree, out.Dir, []string{"a.gd"})
	wantSame(t, "staged", out.Read("a.gd"), err)
}

func TestASettingIsSetAndUnset(t *testing.T) {
	work, repo := committed(t, map[string]string{"a": ""})
	const key = "core.hooksPath"
	if err := repo.SetConfig(t.Context(), key, "my hooks"); err != nil {
		t.Fatal(err)
	}
	setting, err := repo.Config(t.Context(), key)
	wantSame(t, Setting{Value: "my hooks", Scope: "local"}, setting, err)
	hooks, err := repo.HooksDir(t.Context())
	wantSame(t, work.Path("my hooks"), hooks, err)
	for range 2 {
		if err := repo.UnsetConfig(t.Context(), key); err != nil {
			t.Fatal(err)
		}
	}
	setting, err = repo.Config(t.Context(), key)
	wantSame(t, Setting{}, setting, err)
}

func TestWhatGitDoesNotKnowIsNamed(t *testing.T) {
	_, repo := committed(t, map[string]string{"a": ""})
	for _, revision := range []string{"nowhere", "--all"} {
		if _, err := repo.Commit(t.Context(), revision); !strings.Contains(fmt.Sprint(err), revision) {
			t.Errorf("%s: %v", revision, err)
		}
	}
	outside := t.TempDir()
	if _, err := repo.Rel(outside); !strings.Contains(fmt.Sprint(err), "outside the working tree") {
		t.Error(err)
	}
}

// Git for Windows otherwise stops at 260 characters, which the staged copy reaches before the working tree does.
func TestGitIsToldToTakeLongPaths(t *testing.T) {
	_, repo := committed(t, map[string]string{"a": ""})
	setting, err := repo.Config(t.Context(), "core.longpaths")
	wantSame(t, "true", setting.Value, err)
}
