package staged

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/sys/tree"
)

// prune removes all that an earlier run or an earlier tree left behind, apart from the caches and what the
// import made of files that are still wanted. It returns the wanted files that must now be written,
// and carries the stamps of the others over into wanted.
func (s *Snapshot) prune(wanted fileSet) (stale []string, err error) {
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
	sweep := sweep{root: s.Root(), held: s.held.Files, generated: s.held.Generated, wanted: wanted, folders: wanted.folders(), remove: remove}
	sweep.saved = sync.OnceValue(func() map[string]string { return project.SavedByModels(s.Root(), slices.Collect(maps.Keys(wanted))) })
	if err := sweep.folder("."); err != nil {
		return nil, err
	}

	for name, want := range wanted {
		held, now := s.held.Files[name], tree.OwnStampOf(s.Path(name))
		if held.Content == want.Content && held.Written == now && now != (tree.Stamp{}) {
			wanted[name] = held
			continue
		}
		stale = append(stale, name)
		if now == (tree.Stamp{}) {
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
	held, wanted fileSet
	generated    map[string]tree.Stamp
	folders      map[string]bool
	remove       func(name string) error
	// saved is put off, since it reads the settings of every model.
	saved func() map[string]string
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
		default:
			unwanted = append(unwanted, s.leftover(name, entry)...)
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
	parent, name := path.Dir(dir), path.Base(dir)
	inProject := s.wants(path.Join(parent, project.File))
	if tree.IsCache(name) {
		return inProject || s.wants(path.Join(parent, plan.ConfigFile))
	}
	// A setting takes the dot off the engine's folder.
	return inProject && tree.IsCache("."+name) && name == s.cacheOf(parent)
}

func (s sweep) cacheOf(folder string) string {
	return project.CacheDirIn(filepath.Join(s.root, filepath.FromSlash(folder)))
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

// leftover returns what must go on account of one entry that is not a wanted folder.
func (s sweep) leftover(name string, entry fs.DirEntry) []string {
	if s.wants(name) && !entry.IsDir() {
		return nil
	}
	if _, wasStaged := s.held[name]; wasStaged || !entry.Type().IsRegular() {
		return []string{name}
	}
	untouched := s.generated[name] == tree.OwnStampOf(filepath.Join(s.root, filepath.FromSlash(name)))
	origin, holdsContent := project.Origin(s.root, name, s.wants)
	if _, generated := s.generated[name]; generated && origin == "" {
		origin, holdsContent = s.saved()[name], true
	}
	switch {
	case origin == "":
		return []string{name}
	case holdsContent && (!untouched || s.changes(origin) || s.changes(origin+".import")):
		// The import makes it again, unless it should now be missing.
		return append(s.importRecords(origin), name)
	case !untouched:
		return []string{name}
	}
	return nil
}

func (s sweep) changes(name string) bool { return s.held[name].Content != s.wanted[name].Content }

// importRecords returns the cached files without which the engine imports a source again.
func (s sweep) importRecords(source string) (names []string) {
	folder := project.FolderOf(s.root, source)
	cache := path.Join(folder, s.cacheOf(folder), "imported")
	entries, _ := os.ReadDir(filepath.Join(s.root, filepath.FromSlash(cache))) // no cache, no records
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), path.Base(source)+"-") {
			names = append(names, path.Join(cache, entry.Name()))
		}
	}
	return names
}
