package staged_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"gdgate/internal/sys/git"
	"gdgate/internal/test/env"
	"gdgate/internal/test/gittest"
	"gdgate/internal/workspace/staged"
)

type tree = map[string]string

func TestMain(m *testing.M) {
	gittest.Isolate()
	m.Run()
}

func open(ctx context.Context, repo gittest.Repo, waiting func()) (*staged.Snapshot, error) {
	opened, err := git.Open(ctx, repo.Dir)
	if err != nil {
		return nil, err
	}
	return staged.Open(ctx, opened, waiting)
}

// refresh returns the snapshot's folder, for a test to read or to litter.
func refresh(repo gittest.Repo, patterns ...string) gittest.Repo {
	t := repo.T
	t.Helper()
	snapshot, err := open(t.Context(), repo, func() { t.Error("had to wait for the lock") })
	must(t, err)
	defer snapshot.Close()
	must(t, snapshot.CopyIgnored(t.Context(), ".", patterns))
	return gittest.Repo{Dir: snapshot.Root(), T: t}
}

// playImport writes files as the engine's import would.
func playImport(repo gittest.Repo, files tree) gittest.Repo {
	snapshot, err := open(repo.T.Context(), repo, nil)
	must(repo.T, err)
	defer snapshot.Close()
	folder := gittest.Repo{Dir: snapshot.Root(), T: repo.T}
	var written []string
	for name, content := range files {
		folder.Write(name, content)
		written = append(written, folder.Path(name))
	}
	snapshot.NoteImport(written)
	return folder
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(folder gittest.Repo, want tree) {
	folder.T.Helper()
	got := tree{}
	must(folder.T, fs.WalkDir(os.DirFS(folder.Dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if target, err := os.Readlink(folder.Path(name)); err == nil {
			got[name] = "-> " + target
		} else if !entry.IsDir() && entry.Name() != ".gitmodules" {
			got[name] = folder.Read(name)
		}
		return nil
	}))
	if !maps.Equal(got, want) {
		folder.T.Errorf("the snapshot holds\n%q\nwant\n%q", got, want)
	}
}

func TestHoldsExactlyWhatIsStaged(t *testing.T) {
	t.Parallel()
	odd := "dir/é \n\"x"
	if runtime.GOOS == "windows" {
		odd = "dir/é 'x"
	}
	repo := gittest.New(t, tree{"edited": "staged", "deleted": "staged", odd: "odd", "hidden/far": "sparse"})
	repo.Commit()
	repo.Git("sparse-checkout", "set", "--sparse-index", "dir")
	repo.Write("edited", "unstaged")
	repo.Write("never-added", "")
	repo.Write("only-intended", "")
	repo.Git("add", "-N", "only-intended")
	must(t, os.Remove(repo.Path("deleted")))
	index := repo.Read(".git/index")

	expect(refresh(repo), tree{"edited": "staged", "deleted": "staged", odd: "odd", "hidden/far": "sparse"})
	if repo.Read(".git/index") != index || repo.Read("edited") != "unstaged" {
		t.Error("the index or the working tree changed")
	}
}

func TestFollowsFilesThatChangeKind(t *testing.T) {
	env.NeedSymlinks(t)
	t.Parallel()
	repo := gittest.New(t, tree{"a": "file", "b/c": "in a folder", "d/e": "kept"})
	refresh(repo)
	repo.Git("rm", "-rfq", "a", "b")
	repo.Write("a/x", "now a folder")
	must(t, os.Symlink("d", repo.Path("b")))
	repo.Git("add", "-A")
	expect(refresh(repo), tree{"a/x": "now a folder", "b": "-> d", "d/e": "kept"})
}

func TestFollowsARenameThatChangesOnlyLetterCase(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t, tree{"player.gd": "a", "ui/hud.gd": "b"})
	refresh(repo)
	repo.Git("rm", "-rfq", "player.gd", "ui")
	renamed := tree{"Player.gd": "a", "UI/hud.gd": "b"}
	for name, content := range renamed {
		repo.Write(name, content)
	}
	repo.Git("add", "-A")
	expect(refresh(repo), renamed)
}

func TestFollowsModesAndAttributes(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t, tree{"run": "a\n"})
	refresh(repo)
	repo.Git("update-index", "--chmod=+x", "run")
	if info, err := os.Stat(refresh(repo).Path("run")); err != nil || env.HasModes && info.Mode()&0o100 == 0 {
		t.Errorf("not executable: %v", err)
	}
	repo.Write(".gitattributes", "run eol=crlf")
	repo.Git("add", ".gitattributes")
	expect(refresh(repo), tree{".gitattributes": "run eol=crlf", "run": "a\r\n"})
}

func TestUndoesWhatASuiteDid(t *testing.T) {
	t.Parallel()
	files := tree{"project.godot": "", "changed": "aaaa", "removed": "b", "dir/file": "c", "other": "d"}
	repo := gittest.New(t, files)
	snapshot := refresh(repo)
	snapshot.Write("changed", "bbbb")
	must(t, os.Chtimes(snapshot.Path("changed"), time.Time{}, time.Now().Add(time.Second)))
	for _, litter := range []string{"override.cfg", "new/deep/save.json", "gone.gd.uid", "new/.godot/x", ".git/config"} {
		snapshot.Write(litter, "")
	}
	must(t, os.Remove(snapshot.Path("removed")))
	must(t, os.RemoveAll(snapshot.Path("dir")))
	must(t, os.Symlink(repo.Path("dir"), snapshot.Path("dir")))

	expect(refresh(repo), files)
	if repo.Read("dir/file") != "c" {
		t.Error("cleaning followed a link into the working tree")
	}
}

func TestKeepsWhatTheImportMadeWhileItsSourceStands(t *testing.T) {
	t.Parallel()
	sources := tree{"project.godot": "", "a.gd": "", "text.csv": "en,fr", "my_ship.glb": "", "b.gd": "", "b.gd.uid": "staged"}
	const extracted = "[remap]\ngenerator_parameters={}"
	imported := tree{
		".godot/cache": "", ".gdgate/logs/x": "", "a.gd.uid": "", "text.csv.import": "", "text.fr.translation": "",
		"my_ship_old_hull.png": "", "my_ship_old_hull.png.import": extracted,
	}
	repo := gittest.New(t, sources)
	snapshot := playImport(repo, imported)
	snapshot.Write("text.de.translation", "by a suite")
	maps.Copy(imported, sources)
	expect(refresh(repo), imported)

	repo.Git("rm", "-fq", "a.gd", "my_ship.glb", "b.gd.uid")
	repo.Write("text.csv", "en")
	repo.Git("add", "text.csv")
	expect(refresh(repo), tree{"project.godot": "", "b.gd": "", "text.csv": "en", "text.csv.import": "", ".godot/cache": "", ".gdgate/logs/x": ""})
}

func TestKeepsAnEngineFolderThatIsNotHidden(t *testing.T) {
	t.Parallel()
	const visible = "config_version=5\n[application]\nconfig/use_hidden_project_data_directory=false\n"
	repo := gittest.New(t, tree{"a/project.godot": visible, "b/project.godot": ""})
	playImport(repo, tree{"a/godot/cache": "", "a/import/litter": "", "b/godot/litter": ""})
	expect(refresh(repo), tree{"a/project.godot": visible, "b/project.godot": "", "a/godot/cache": ""})
}

func TestImportSettingsLastAsTheImportLeftThem(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t, tree{"a.png": "", "a.png.import": "staged", "b.png": ""})
	snapshot := playImport(repo, tree{"a.png.import": "rewritten", "b.png.import": "generated"})
	expect(refresh(repo), tree{"a.png": "", "a.png.import": "rewritten", "b.png": "", "b.png.import": "generated"})

	snapshot.Write("a.png.import", "by a suite")
	snapshot.Write("b.png.import", "by a suite")
	expect(refresh(repo), tree{"a.png": "", "a.png.import": "staged", "b.png": ""})
}

// The engine extracts textures only when it imports the model, and skips a model that it has seen before.
func TestAModelWhoseTexturesGoIsImportedAgain(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t, tree{"game/project.godot": "", "game/art/ship.glb": "1"})
	snapshot := playImport(repo, tree{"game/art/ship_hull.png": "", "game/art/ship_hull.png.import": "[remap]\ngenerator_parameters={}"})
	snapshot.Write("game/.godot/imported/ship.glb-0123.md5", "")
	snapshot.Write("game/.godot/imported/other.glb-0123.md5", "")
	for _, content := range []string{"2", "1"} {
		repo.Write("game/art/ship.glb", content)
		repo.Git("add", "-A")
		refresh(repo)
	}
	expect(snapshot, tree{"game/project.godot": "", "game/art/ship.glb": "1", "game/.godot/imported/other.glb-0123.md5": ""})
}

func TestAnUnchangedFileIsNotWrittenAgain(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t, tree{".gitignore": "*.so", "same": "", "lib.so": "", "edited": "1"})
	stat := func(name string) time.Time {
		info, err := os.Stat(refresh(repo, "*.so").Path(name))
		must(t, err)
		return info.ModTime()
	}
	same, copied := stat("same"), stat("lib.so")
	repo.Write("edited", "2")
	repo.Git("add", "edited")
	if !stat("same").Equal(same) || !stat("lib.so").Equal(copied) {
		t.Error("a file that did not change has a new time")
	}
}

func TestAnUnchangedSnapshotTakesTwoGitCalls(t *testing.T) {
	repo := gittest.New(t, tree{"a": ""})
	addSubmodule(repo, "addons/x", tree{"x.gd": ""})
	refresh(repo)
	t.Setenv("GIT_TRACE", repo.Path("trace"))
	refresh(repo)
	if trace := repo.Read("trace"); strings.Count(trace, "built-in: git") != 2 {
		t.Errorf("git ran:\n%s", trace)
	}
}

func TestStartsAfreshWithoutAWholeManifest(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t, tree{"project.godot": "", "a.gd": ""})
	playImport(repo, tree{".godot/cache": "of unknown origin"})
	manifest := repo.Read(".git/gdgate/manifest")
	repo.Write(".git/gdgate/manifest", manifest[:len(manifest)-9])
	expect(refresh(repo), tree{"project.godot": "", "a.gd": ""})
}

func TestASecondRunWaitsForTheFirst(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t, tree{"a": "first"})
	first, err := open(t.Context(), repo, nil)
	must(t, err)
	repo.Write("a", "second")
	repo.Git("add", "a")

	ctx, interrupt := context.WithCancel(t.Context())
	if _, err := open(ctx, repo, interrupt); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupted wait: %v", err)
	}
	folder := gittest.Repo{Dir: first.Root(), T: t}
	expect(folder, tree{"a": "first"})

	second, err := open(t.Context(), repo, first.Close)
	must(t, err)
	defer second.Close()
	expect(folder, tree{"a": "second"})
}

func TestCopiesOnlyIgnoredFilesThatAreNamed(t *testing.T) {
	t.Parallel()
	const ignore = "*.so\nbuilt/"
	repo := gittest.New(t, tree{".gitignore": ignore, "bin/a.so": "1", "bin/staged.txt": "staged", "other.so": "", "built/x/y": ""})
	repo.Write("bin/staged.txt", "unstaged")
	repo.Write("bin/never-added.gd", "")
	expect(refresh(repo, "bin/*", "built", "absent/*.dll"), tree{".gitignore": ignore, "bin/a.so": "1", "bin/staged.txt": "staged", "built/x/y": ""})

	repo.Write("bin/a.so", "rebuilt")
	snapshot := refresh(repo, "bin/*")
	expect(snapshot, tree{".gitignore": ignore, "bin/a.so": "rebuilt", "bin/staged.txt": "staged"})

	snapshot.Write("bin/a.so", "spoilt by a suite")
	expect(refresh(repo, "**/a.so"), tree{".gitignore": ignore, "bin/a.so": "rebuilt", "bin/staged.txt": "staged"})
	expect(refresh(repo), tree{".gitignore": ignore, "bin/staged.txt": "staged"})
}

func TestCopyingFromOutsideTheRepositoryIsRefused(t *testing.T) {
	t.Parallel()
	snapshot, err := open(t.Context(), gittest.New(t, nil), nil)
	must(t, err)
	defer snapshot.Close()
	for _, pattern := range []string{"../../x/*.so", "../..", filepath.ToSlash(t.TempDir()) + "/*.so"} {
		if err := snapshot.CopyIgnored(t.Context(), "game", []string{pattern}); err == nil || !strings.Contains(err.Error(), "outside") {
			t.Errorf("%s: %v", pattern, err)
		}
	}
}

func addSubmodule(repo gittest.Repo, path string, files tree) gittest.Repo {
	origin := gittest.New(repo.T, files)
	origin.Commit()
	repo.Git("submodule", "add", "-q", origin.Dir, path)
	return gittest.Repo{Dir: repo.Path(path), T: repo.T}
}

func TestSubmodulesAreAtTheirStagedCommit(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t, nil)
	addon := addSubmodule(repo, "addons/x", tree{"x.gd": "1", ".gitignore": "*.so"})
	addSubmodule(addon, "nested", tree{"n.gd": "n"})
	addon.Write("x.gd", "2")
	addon.Write("x.so", "built")
	addon.Commit()
	expect(refresh(repo), tree{"addons/x/x.gd": "1", "addons/x/.gitignore": "*.so"})

	repo.Git("add", "addons/x")
	addon.Write("x.gd", "uncommitted")
	expect(refresh(repo, "**/*.so"), tree{"addons/x/x.gd": "2", "addons/x/.gitignore": "*.so", "addons/x/x.so": "built", "addons/x/nested/n.gd": "n"})

	repo.Git("rm", "-qf", "--cached", "addons/x")
	expect(refresh(repo), tree{})
}

func TestAMissingSubmoduleMattersOnlyToItsProject(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t, nil)
	addSubmodule(repo, "game/addons/x", tree{"x.gd": ""})
	repo.Commit()
	repo.Git("submodule", "deinit", "-f", "--all")
	for range 2 {
		snapshot, err := open(t.Context(), repo, nil)
		must(t, err)
		for dir, refused := range map[string]bool{".": true, "game": true, "game/addons/x/demo": true, "gam": false} {
			if err := snapshot.RequireSubmodules(dir); (err != nil) != refused {
				t.Errorf("%s: %v", dir, err)
			}
		}
		snapshot.Close()
	}
	repo.Git("submodule", "update", "-q", "--init")
	expect(refresh(repo), tree{"game/addons/x/x.gd": ""})
}

func TestLFSContentComesFromTheCloneAndNeverTheNetwork(t *testing.T) {
	env.Tool(t, "git-lfs")
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("the LFS server was asked for %s", r.URL)
		http.NotFound(w, r)
	}))
	defer server.Close()
	repo := gittest.New(t, nil)
	repo.Git("lfs", "install", "--local")
	repo.Git("lfs", "track", "*.bin")
	repo.Git("config", "lfs.url", server.URL)
	repo.Write("level.bin", "content")
	repo.Commit()
	snapshot := refresh(repo)
	if got := snapshot.Read("level.bin"); got != "content" {
		t.Errorf("level.bin holds %q", got)
	}

	must(t, os.Remove(snapshot.Path("level.bin")))
	must(t, os.RemoveAll(repo.Path(".git/lfs/objects")))
	if _, err := open(t.Context(), repo, nil); err == nil || !strings.Contains(err.Error(), "git lfs pull") {
		t.Errorf("with the content gone: %v", err)
	}
}

func TestAConflictIsRefused(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t, tree{"a": "base"})
	repo.Commit()
	for _, branch := range []string{"one", "two"} {
		repo.Git("checkout", "-qb", branch, "main")
		repo.Write("a", branch)
		repo.Commit()
	}
	_, _ = repo.Try("merge", "one")
	if _, err := open(t.Context(), repo, nil); err == nil || !strings.Contains(err.Error(), "resolve any conflict") {
		t.Errorf("got %v", err)
	}
}

// BenchmarkUnchangedSnapshot compares a refresh that finds nothing to do with writing 2,000 files afresh.
func BenchmarkUnchangedSnapshot(b *testing.B) {
	files := tree{}
	for i := range 2000 {
		files[fmt.Sprintf("dir%d/file%d.gd", i%50, i)] = fmt.Sprint(i)
	}
	repo := gittest.New(b, files)
	start := time.Now()
	refresh(repo)
	fresh := time.Since(start)
	for b.Loop() {
		refresh(repo)
	}
	b.ReportMetric(float64(fresh)*float64(b.N)/float64(b.Elapsed()), "x-faster-than-afresh")
}

func TestAWriteThatKeepsSizeAndTimeIsSeen(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t, tree{".gitignore": "*.so", "a.so": "good", "staged": "good"})
	overwrite := func(folder gittest.Repo, name, text string) {
		info, err := os.Stat(folder.Path(name))
		must(t, err)
		time.Sleep(20 * time.Millisecond) // a tick of the file system's clock
		folder.Write(name, text)
		must(t, os.Chtimes(folder.Path(name), time.Time{}, info.ModTime()))
	}
	overwrite(refresh(repo, "a.so"), "staged", "evil")
	overwrite(repo, "a.so", "next")
	expect(refresh(repo, "a.so"), tree{".gitignore": "*.so", "a.so": "next", "staged": "good"})
}

func TestGitInASubmoduleSeesItsStagedCommit(t *testing.T) {
	module := gittest.New(t, tree{"rules.gd": "staged"})
	module.Commit()
	repo := gittest.New(t, tree{"gdgate.toml": "[[suite]]\ncommand = 'git status'\n"})
	repo.Git("submodule", "add", module.Dir, "lib")
	checkedOut := gittest.Repo{Dir: repo.Path("lib"), T: t}
	checkedOut.Write("rules.gd", "later")
	checkedOut.Git("commit", "-am", "later")

	for range 2 {
		snapshot, err := open(t.Context(), repo, nil)
		must(t, err)
		_, err = snapshot.Plan(t.Context(), ".")
		snapshot.Close()
		must(t, err)
		inside := gittest.Repo{Dir: snapshot.Root(), T: t}
		found := inside.Git("grep", "--recurse-submodules", "-e", "staged", "-e", "later")
		if strings.TrimSpace(found) != "lib/rules.gd:staged" || inside.Git("diff") != "" {
			t.Errorf("git finds %q, and the difference %q", found, inside.Git("diff"))
		}
		inside.Git("-C", "lib", "rm", "rules.gd")
	}
	if status := checkedOut.Git("status", "--porcelain"); status != "" {
		t.Errorf("the user's submodule has changed: %s", status)
	}
}
