package mirror

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"gdgate/internal/test/env"
)

func byName(name string, _ bool) Way {
	switch filepath.Ext(name) {
	case ".link":
		return Linked
	case ".omit":
		return Omitted
	}
	return Copied
}

func mirrorOf(t *testing.T, source string) *Mirror {
	dir := t.TempDir()
	return &Mirror{Source: source, Dir: filepath.Join(dir, "copy"), Record: filepath.Join(dir, "record"), WayOf: byName, Hard: !env.CanSymlink(t)}
}

func contents(dir string) map[string]string {
	found := map[string]string{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, _ error) error {
		data, _ := os.ReadFile(filepath.Join(dir, name))
		found[name] = string(data)
		// The walk does not enter a linked folder, though the engine does.
		if name != "." && byName(name, true) == Linked && entry.Type() == fs.ModeSymlink {
			for inner, text := range contents(filepath.Join(dir, name)) {
				found[filepath.ToSlash(filepath.Join(name, inner))] = text
			}
		}
		return nil
	})
	return found
}

// syncSettled syncs as if every file were old, so that only its stamps can show a change.
func syncSettled(t interface{ Fatal(...any) }, m *Mirror) {
	if err := m.Sync(); err != nil {
		t.Fatal(err)
	}
	for name, made := range m.kept {
		made.Young = false
		m.kept[name] = made
	}
	if err := m.Keep(nil); err != nil {
		t.Fatal(err)
	}
}

func TestSyncUndoesAnyChangeOnEitherSide(t *testing.T) {
	names := []string{"a", "b", "a/c", "a/d.link", "e.link", "f.link", "b/g/h"}
	rapid.Check(t, func(r *rapid.T) {
		m := mirrorOf(t, t.TempDir())
		m.Hard = m.Hard || rapid.Bool().Draw(r, "hard")
		for round := range 4 {
			for step := range rapid.IntRange(0, 5).Draw(r, "steps") {
				side := rapid.SampledFrom([]string{m.Source, m.Dir}).Draw(r, "side")
				path := filepath.Join(side, rapid.SampledFrom(names).Draw(r, "name"))
				switch rapid.IntRange(0, 3).Draw(r, "deed") {
				case 0:
					_ = os.RemoveAll(path)
				case 1:
					_ = os.Rename(path, filepath.Join(side, rapid.SampledFrom(names).Draw(r, "to")))
				default:
					_ = os.MkdirAll(filepath.Dir(path), 0o755)
					_ = os.RemoveAll(path)
					_ = os.WriteFile(path, []byte(strings.Repeat("x", 10*round+step)), 0o644)
				}
			}
			syncSettled(r, m)
			if diff := cmp.Diff(contents(m.Source), contents(m.Dir)); diff != "" {
				r.Fatal(diff)
			}
		}
	})
}

func TestOnlyWhatChangedIsCopiedAgain(t *testing.T) {
	m := mirrorOf(t, env.Project(t, "-- same --\n1\n-- edited --\n1\n-- left.omit --\n"))
	syncSettled(t, m)
	// A second name shows whether the copy is still the same file.
	witness := filepath.Join(filepath.Dir(m.Dir), "witness")
	if err := os.Link(m.Path("same"), witness); err != nil {
		t.Fatal(err)
	}
	before, _ := os.Stat(m.from("edited"))
	time.Sleep(20 * time.Millisecond)
	env.Write(t, m.from("edited"), "2\n")
	_ = os.Chtimes(m.from("edited"), time.Time{}, before.ModTime())
	syncSettled(t, m)
	env.Write(t, witness, "not copied again")
	if diff := cmp.Diff(map[string]string{".": "", "same": "not copied again", "edited": "2\n"}, contents(m.Dir)); diff != "" {
		t.Error(diff)
	}
}

func TestWhatIsWrittenInTheCopyIsListedAndCanBeKept(t *testing.T) {
	m := mirrorOf(t, env.Project(t, "-- kept --\n-- undone --\n-- same --\n-- asset.link --\n"))
	syncSettled(t, m)
	for _, name := range []string{"kept", "undone", "sub/new"} {
		env.Write(t, m.Path(name), "written")
	}
	if written, err := m.Written(); err != nil || !slices.Equal(written, []string{"kept", "sub/new", "undone"}) {
		t.Errorf("written: %q, %v", written, err)
	}
	if err := m.Keep([]string{"kept"}); err != nil {
		t.Fatal(err)
	}
	syncSettled(t, m)
	if diff := cmp.Diff(map[string]string{".": "", "kept": "written", "undone": "", "same": "", "asset.link": ""}, contents(m.Dir)); diff != "" {
		t.Error(diff)
	}
}

func TestALinkInTheSourceIsFollowedButNeverWrittenThrough(t *testing.T) {
	env.NeedSymlinks(t)
	top := env.Project(t, "-- shared/a --\nmine\n-- game/b --\n")
	m := mirrorOf(t, filepath.Join(top, "game"))
	for link, target := range map[string]string{"addon": "../shared", "loop": ".", "dangling": "../none"} {
		if err := os.Symlink(target, m.from(link)); err != nil {
			t.Fatal(err)
		}
	}
	syncSettled(t, m)
	if diff := cmp.Diff(map[string]string{".": "", "addon": "", "addon/a": "mine\n", "b": "", "loop": ""}, contents(m.Dir)); diff != "" {
		t.Error(diff)
	}
	env.Write(t, m.Path("addon/a"), "written")
	if got := contents(top)["shared/a"]; got != "mine\n" {
		t.Errorf("the source holds %q", got)
	}
}
