package staged

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"gdgate/internal/generated"
)

// caches are the folders in which the engine (4, then 3) and gdgate keep what makes the next run fast.
var caches = []string{".godot", ".import", ".gdgate"}

// prune removes all that an earlier run or an earlier tree left behind, apart from the caches and what the
// import made of files that are still wanted. It returns the wanted files that must now be written,
// and carries the stamps of the others over into wanted.
func (s *Snapshot) prune(wanted files) (stale []string, err error) {
	// A suite may leave a link to anywhere. Removing through a Root never follows one out of the snapshot.
	root, err := os.OpenRoot(s.Root())
	if err != nil {
		return nil, err
	}
	defer root.Close()

	remove := func(name string) error {
		if err := root.RemoveAll(filepath.FromSlash(name)); err != nil {
			return fmt.Errorf("cannot clean the staged snapshot; delete %s and try again: %w", s.home, err)
		}
		return nil
	}
	sweep := sweep{root: s.Root(), held: s.held.Files, wanted: wanted, folders: wanted.folders(), remove: remove}
	if err := sweep.folder("."); err != nil {
		return nil, err
	}

	for name, want := range wanted {
		held, now := s.held.Files[name], stampOf(s.Path(name))
		if held.Content == want.Content && held.Written == now && now != (stamp{}) {
			wanted[name] = held
			continue
		}
		stale = append(stale, name)
		if now == (stamp{}) {
			continue
		}
		if err := remove(name); err != nil {
			return nil, err
		}
	}
	return stale, nil
}

// sweep removes what is not wanted at all.
type sweep struct {
	root         string
	held, wanted files
	folders      map[string]bool
	remove       func(name string) error
}

func (s sweep) folder(dir string) error {
	entries, err := os.ReadDir(filepath.Join(s.root, filepath.FromSlash(dir)))
	if err != nil {
		return err
	}
	// Judged first and removed after, since one file can be the evidence for another.
	var unwanted []string
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		switch {
		case entry.IsDir() && s.isCache(name):
			unwanted = append(unwanted, s.noLongerStaged(name)...)
		case entry.IsDir() && s.folders[name]:
			if err := s.folder(name); err != nil {
				return err
			}
		case !s.keeps(name, entry):
			unwanted = append(unwanted, name)
		}
	}
	for _, name := range unwanted {
		if err := s.remove(name); err != nil {
			return err
		}
	}
	return nil
}

func (s sweep) isCache(dir string) bool {
	parent := path.Dir(dir)
	return slices.Contains(caches, path.Base(dir)) &&
		(s.wants(path.Join(parent, "project.godot")) || s.wants(path.Join(parent, "gdgate.toml")))
}

// noLongerStaged serves projects that had committed a part of a cache.
func (s sweep) noLongerStaged(cache string) (names []string) {
	for name := range s.held {
		if within(cache, name) && !s.wants(name) {
			names = append(names, name)
		}
	}
	return names
}

func (s sweep) wants(name string) bool {
	_, wanted := s.wanted[name]
	return wanted
}

func (s sweep) keeps(name string, entry fs.DirEntry) bool {
	if s.wants(name) {
		return !entry.IsDir()
	}
	_, wasStaged := s.held[name]
	return !wasStaged && entry.Type().IsRegular() && s.isImported(name)
}

// isImported reports whether the import made this file from a source that is still there. Products that hold
// a source's content go when it changes: the import makes them again, unless they should now be missing.
func (s sweep) isImported(name string) bool {
	origin, holdsContent := generated.Origin(s.root, name, s.wants)
	return origin != "" && (!holdsContent || s.held[origin].Content == s.wanted[origin].Content)
}
