package kit_test

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"gdgate/internal/command/kit"
	"gdgate/internal/test/env"
)

var (
	oldKit = fstest.MapFS{
		"suite.gd":         {Data: []byte("old\nsuite\n")},
		"suite.gd.uid":     {Data: []byte("uid://a")},
		"same.gd":          {Data: []byte("same\n")},
		"internal/gone.gd": {Data: []byte("gone\n")},
	}
	newKit = fstest.MapFS{
		"suite.gd":        {Data: []byte("new\nsuite\n")},
		"same.gd":         {Data: []byte("same\n")},
		"internal/new.gd": {Data: []byte("new\n")},
	}
)

func TestInstallIsRepeatableAndSkipsUIDs(t *testing.T) {
	project := newProject(t)
	all := []string{"internal/gone.gd", "same.gd", "suite.gd"}
	wantResult(t, oldKit, project, kit.Result{Written: all})
	first := contents(t, project)
	if _, copied := first["suite.gd.uid"]; copied || first["suite.gd"] != "old\nsuite\n" || len(first) != len(all)+1 {
		t.Errorf("installed %q", first)
	}
	wantResult(t, oldKit, project, kit.Result{Unchanged: all})
	if second := contents(t, project); !maps.Equal(first, second) {
		t.Errorf("a second install left %q", second)
	}
}

func TestUpgradeTouchesOnlyWhatWasInstalled(t *testing.T) {
	project := projectWithOldKit(t)
	write(t, project, "suite.gd", "old\r\nsuite\r\n")
	write(t, project, "internal/gone.gd.uid", "uid://b")
	write(t, project, "mine.gd", "mine")
	wantResult(t, newKit, project, kit.Result{
		Written: []string{"internal/new.gd", "suite.gd"}, Unchanged: []string{"same.gd"}, Removed: []string{"internal/gone.gd"},
	})
	got := contents(t, project)
	delete(got, "installed.sha256")
	want := map[string]string{"suite.gd": "new\nsuite\n", "same.gd": "same\n", "internal/new.gd": "new\n", "mine.gd": "mine"}
	if !maps.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnEditedFileOfAnOlderKitIsKept(t *testing.T) {
	project := projectWithOldKit(t)
	write(t, project, "internal/gone.gd", "edited")
	wantResult(t, newKit, project, kit.Result{
		Written: []string{"internal/new.gd", "suite.gd"}, Unchanged: []string{"same.gd"}, Kept: []string{"internal/gone.gd"},
	})
	if got := contents(t, project)["internal/gone.gd"]; got != "edited" {
		t.Errorf("the file holds %q", got)
	}
}

func TestRefusalChangesNothing(t *testing.T) {
	for name, c := range map[string]struct{ file, named string }{
		"an edited file":       {"suite.gd", "addons/gdgate/suite.gd"},
		"the user's own file":  {"internal/new.gd", "addons/gdgate/internal/new.gd"},
		"a folder in the way":  {"internal/new.gd/notes.txt", "addons/gdgate/internal/new.gd"},
		"a manifest that rots": {"installed.sha256", "addons/gdgate/suite.gd"},
	} {
		t.Run(name, func(t *testing.T) {
			project := projectWithOldKit(t)
			write(t, project, c.file, "mine")
			before := contents(t, project)
			if _, err := kit.Install(newKit, project); err == nil || !strings.Contains(err.Error(), c.named) {
				t.Errorf("got %v, want an error that names %s", err, c.named)
			}
			if after := contents(t, project); !maps.Equal(before, after) {
				t.Errorf("the refusal left %q", after)
			}
		})
	}
}

func TestTheManifestCannotReachOutsideTheKit(t *testing.T) {
	project := newProject(t)
	write(t, project, "installed.sha256", fmt.Sprintf("%x  ../../project.godot\n", sha256.Sum256(nil)))
	wantResult(t, newKit, project, kit.Result{Written: []string{"internal/new.gd", "same.gd", "suite.gd"}})
	if _, err := os.Stat(filepath.Join(project, "project.godot")); err != nil {
		t.Error(err)
	}
}

func TestInstallNeedsAProjectAndAKit(t *testing.T) {
	empty := t.TempDir()
	if _, err := kit.Install(newKit, empty); err == nil || !strings.Contains(err.Error(), "project.godot") {
		t.Errorf("with no project: %v", err)
	}
	if left, _ := os.ReadDir(empty); len(left) > 0 {
		t.Errorf("the refusal left %v", left)
	}
	if _, err := kit.Install(fstest.MapFS{}, projectWithOldKit(t)); err == nil {
		t.Error("an empty kit was installed")
	}
}

func newProject(t *testing.T) string {
	project := t.TempDir()
	write(t, project, "../../project.godot", "")
	return project
}

func projectWithOldKit(t *testing.T) string {
	project := newProject(t)
	if _, err := kit.Install(oldKit, project); err != nil {
		t.Fatal(err)
	}
	return project
}

func wantResult(t *testing.T, source fs.FS, project string, want kit.Result) {
	t.Helper()
	if got, err := kit.Install(source, project); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, %v; want %+v", got, err, want)
	}
}

func write(t *testing.T, project, name, text string) {
	t.Helper()
	env.Write(t, filepath.Join(project, kit.Dir, name), text)
}

func contents(t *testing.T, project string) map[string]string {
	t.Helper()
	dir := os.DirFS(filepath.Join(project, kit.Dir))
	found := map[string]string{}
	err := fs.WalkDir(dir, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(dir, name)
		found[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}
