// Package mirror keeps a copy of a folder from one run to the next. Bringing it up to date copies only what has
// changed, on either side.
package mirror

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"gdgate/internal/sys/files"
	"gdgate/internal/sys/tree"
)

const (
	// A file of LargeSize or more is linked where the way is LinkedIfLarge.
	LargeSize = 1 << 20
	// A file that is younger than settleTime could be written again with no change of stamp, so it is copied again.
	settleTime = 2 * time.Second
)

// Way is how a file or folder gets into the copy.
type Way int

// The ways. Only a symbolic link can stand for a whole folder.
const (
	Copied Way = iota
	Linked
	LinkedIfLarge
	Omitted
)

// Mirror is a copy of Source in Dir. Links in the source are followed, as the engine follows them.
type Mirror struct {
	Source, Dir string
	// Record is the file that says how each copy stood when it was made.
	Record string
	// WayOf is given a path from Source, with forward slashes.
	WayOf func(name string, isDir bool) Way
	// Hard makes hard links. A write goes through either kind, so the caller must guard Source, or own it.
	Hard bool

	known, kept record
	changed     bool
}

// Sync makes Dir what Source is now, whatever has been written in it.
func (m *Mirror) Sync() error {
	m.known, m.kept, m.changed = loadRecord(m.Record), record{}, false
	if err := os.MkdirAll(m.Dir, 0o755); err != nil {
		return err
	}
	if err := m.syncFolder("", nil); err != nil {
		return err
	}
	if !m.changed && len(m.kept) == len(m.known) {
		return nil
	}
	return m.kept.store(m.Record)
}

func (m *Mirror) from(name string) string { return filepath.Join(m.Source, filepath.FromSlash(name)) }

// Path is the place of a file in the copy.
func (m *Mirror) Path(name string) string { return filepath.Join(m.Dir, filepath.FromSlash(name)) }

func (m *Mirror) syncFolder(dir string, above []fs.FileInfo) error {
	info, wanted, err := list(m.from(dir))
	if err != nil && !isOutOfReach(err) {
		return err
	}
	if slices.ContainsFunc(above, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
		wanted = nil // a link has led back into a folder above
	}
	_, present, err := list(m.Path(dir))
	if err != nil {
		return err
	}
	// These go first, since on some systems a name that differs only in letter case is the same file.
	for base := range present {
		if wanted[base] == nil {
			if err := os.RemoveAll(m.Path(path.Join(dir, base))); err != nil {
				return err
			}
		}
	}
	for base, entry := range wanted {
		if err := m.syncEntry(path.Join(dir, base), entry, present[base], append(above, info)); err != nil {
			return err
		}
	}
	return nil
}

func list(dir string) (info fs.FileInfo, entries map[string]fs.DirEntry, err error) {
	folder, err := os.Open(dir)
	if err != nil {
		return nil, nil, err
	}
	defer folder.Close()
	info, statErr := folder.Stat()
	listed, listErr := folder.ReadDir(-1)
	entries = make(map[string]fs.DirEntry, len(listed))
	for _, entry := range listed {
		entries[entry.Name()] = entry
	}
	return info, entries, errors.Join(statErr, listErr)
}

// isOutOfReach is true for what the engine could not read in the source either.
func isOutOfReach(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission)
}

// syncEntry is given what the copy has under that name, or nil.
func (m *Mirror) syncEntry(name string, source, present fs.DirEntry, above []fs.FileInfo) error {
	kind := source.Type()
	if !kind.IsRegular() && !kind.IsDir() {
		if target, err := os.Stat(m.from(name)); err == nil {
			kind = target.Mode().Type()
		}
	}
	switch way := m.WayOf(name, kind.IsDir()); {
	case way == Omitted, !kind.IsRegular() && !kind.IsDir():
		return m.clear(name, present)
	case way == Linked && !m.Hard:
		return m.symlink(name, present)
	case kind.IsRegular():
		return m.syncFile(name, way, present)
	case present == nil || !present.IsDir():
		if err := errors.Join(m.clear(name, present), os.Mkdir(m.Path(name), 0o755)); err != nil {
			return err
		}
	}
	return m.syncFolder(name, above)
}

func (m *Mirror) clear(name string, present fs.DirEntry) error {
	if present == nil {
		return nil
	}
	return os.RemoveAll(m.Path(name))
}

func (m *Mirror) symlink(name string, present fs.DirEntry) error {
	from, to := m.from(name), m.Path(name)
	if target, _ := os.Readlink(to); target == from {
		return nil
	}
	return errors.Join(m.clear(name, present), os.Symlink(from, to))
}

func (m *Mirror) syncFile(name string, way Way, present fs.DirEntry) error {
	source, err := tree.StampOf(m.from(name))
	if err != nil {
		return m.clear(name, present) // it has just gone
	}
	linked := way == Linked || way == LinkedIfLarge && source.Size >= LargeSize
	if linked && !m.Hard {
		return m.symlink(name, present)
	}
	if linked {
		source.Changed = 0 // every further link changes that
	}
	if known := m.known[name]; present != nil && !known.Young && known.Source == source && known.Copy == m.stampOfCopy(name) {
		m.kept[name] = known
		return nil
	}
	m.changed = true
	if err := m.clear(name, present); err != nil {
		return err
	}
	made := copied{Source: source, Young: time.Since(time.Unix(0, max(source.Changed, source.Modified))).Abs() < settleTime}
	// Some file systems have no hard links.
	if !linked || os.Link(m.from(name), m.Path(name)) != nil {
		err = files.Copy(m.from(name), m.Path(name))
	}
	if isOutOfReach(err) {
		return nil
	}
	made.Copy = m.stampOfCopy(name)
	m.kept[name] = made
	return err
}

func (m *Mirror) stampOfCopy(name string) tree.Stamp {
	info, err := os.Lstat(m.Path(name))
	if err != nil {
		return tree.Stamp{}
	}
	return tree.PortableStampFrom(info)
}
