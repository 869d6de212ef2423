package replica

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"gdgate/internal/sys/files"
	"gdgate/internal/sys/state"
	"gdgate/internal/sys/tree"
)

// entry is a file, folder or link, with enough to tell that it was written.
type entry struct {
	tree.Stamp
	link string
}

// listing is by path from the top.
type listing map[string]entry

func entryOf(info fs.FileInfo) entry {
	if info.IsDir() {
		return entry{Stamp: tree.Stamp{Mode: fs.ModeDir}}
	}
	return entry{Stamp: tree.PortableStampFrom(info)}
}

func linkTo(target string) entry { return entry{tree.Stamp{Mode: fs.ModeSymlink}, target} }

func isPrivate(name string) bool { return name == ".git" || name == state.Folder }

// scanCopy lists a copy as it is. It follows no link, since a suite may have made one that leads out.
func scanCopy(top string) (listing, error) {
	found := listing{}
	return found, filepath.WalkDir(top, func(path string, item fs.DirEntry, err error) error {
		if err != nil || path == top {
			return err
		}
		if item.IsDir() && isPrivate(item.Name()) {
			return fs.SkipDir
		}
		name := path[len(top)+1:]
		if item.Type()&fs.ModeSymlink != 0 {
			link, err := os.Readlink(path)
			found[name] = linkTo(link)
			return err
		}
		info, err := item.Info()
		if err == nil {
			found[name] = entryOf(info)
		}
		return err
	})
}

// sourceScan lists the user's folders as a copy should hold them: a link that stays inside them is
// made relative, and one that leads out stands for what it leads to.
type sourceScan struct {
	top     string
	folders []string
	// avoid is where the copies go, which may lie inside the folders.
	avoid fs.FileInfo
	found listing
}

func (s *sourceScan) add(name string, above []fs.FileInfo) error {
	path := filepath.Join(s.top, name)
	info, err := os.Lstat(path)
	if err == nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
		if link, inside := s.relativeLink(path); inside {
			s.found[name] = linkTo(link)
			return nil
		}
		if info, err = os.Stat(path); err != nil {
			return nil // a write to a link that leads nowhere would make a file outside the copy
		}
	}
	switch {
	case err != nil:
		return unlessAbsent(err)
	case info.Mode().IsRegular():
		s.found[name] = entryOf(info)
	case info.IsDir() && !slices.ContainsFunc(append(above, s.avoid), func(other fs.FileInfo) bool { return os.SameFile(info, other) }):
		s.found[name] = entryOf(info)
		return s.addChildren(name, append(above, info))
	}
	return nil
}

func (s *sourceScan) addChildren(name string, above []fs.FileInfo) error {
	children, err := os.ReadDir(filepath.Join(s.top, name))
	for _, child := range children {
		if isPrivate(child.Name()) {
			continue
		}
		if err := s.add(filepath.Join(name, child.Name()), above); err != nil {
			return err
		}
	}
	return unlessAbsent(err)
}

func (s *sourceScan) relativeLink(path string) (link string, inside bool) {
	target, err := filepath.EvalSymlinks(path)
	if err != nil || !slices.ContainsFunc(s.folders, func(folder string) bool { return files.Holds(folder, target) }) {
		return "", false
	}
	link, err = filepath.Rel(filepath.Dir(path), target)
	return link, err == nil
}

// unlessAbsent passes over what no suite could read either. If one needs it, the baseline is red.
func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return nil
	}
	return err
}
