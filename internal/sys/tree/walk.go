// Package tree lists the files of a folder and tells cheaply whether their content has changed.
package tree

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Visible lists, sorted, what the engine sees: no dot files, no folder with a .gdignore, no nested project.
func Visible(root string) ([]File, error) {
	w := walker{root: root, skip: func(name string) bool { return strings.HasPrefix(name, ".") }, fences: []string{".gdignore", "project.godot"}}
	return w.walk()
}

// All lists, sorted, every file outside the folders that git, the engine and gdgate keep for themselves.
func All(root string) ([]File, error) {
	w := walker{root: root, skip: isBookkeeping}
	return w.walk()
}

// Layout describes, by path, what is no regular file: each folder with its mode, each link with its target, and so on.
type Layout map[string]string

// Survey is All with the layout around the files. With an error it still returns all that could be read.
func Survey(root string) ([]File, Layout, error) {
	w := walker{root: root, skip: isBookkeeping, layout: Layout{}}
	files, err := w.walk()
	return files, w.layout, err
}

func isBookkeeping(name string) bool { return name == ".git" || IsCache(name) }

// IsCache reports whether a folder of this name is one in which Godot 4, Godot 3 or gdgate keeps what it can make again.
func IsCache(name string) bool { return name == ".godot" || name == ".import" || name == ".gdgate" }

// Find looks a path up in a sorted list.
func Find(files []File, path string) (File, bool) {
	at, found := slices.BinarySearchFunc(files, path, func(f File, path string) int { return strings.Compare(f.Path, path) })
	if !found {
		return File{}, false
	}
	return files[at], true
}

type walker struct {
	root   string
	skip   func(name string) bool
	fences []string
	paths  []string
	// layout is filled unless it is nil.
	layout Layout
}

func (w *walker) walk() ([]File, error) {
	err := w.folder("", nil)
	if err != nil {
		err = fmt.Errorf("%w; make it readable, or put a .gdignore file in the folder above it", err)
	}
	slices.Sort(w.paths)
	return Stat(w.root, w.paths), err
}

// folder follows links to folders, as the engine does, but never into one that it is already in.
func (w *walker) folder(dir string, above []fs.FileInfo) error {
	full := filepath.Join(w.root, dir)
	handle, err := os.Open(full)
	if errors.Is(err, fs.ErrNotExist) && dir != "" {
		return nil
	} else if err != nil {
		return err
	}
	info, statErr := handle.Stat()
	entries, readErr := handle.ReadDir(-1)
	if err := errors.Join(statErr, readErr, handle.Close()); err != nil {
		return err
	}
	if slices.ContainsFunc(above, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) ||
		dir != "" && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return slices.Contains(w.fences, e.Name()) }) {
		return nil
	}
	prefix := strings.TrimPrefix(dir+"/", "/")
	for _, entry := range entries {
		if w.skip(entry.Name()) {
			continue
		}
		name := prefix + entry.Name()
		if w.layout != nil && !entry.Type().IsRegular() {
			w.layout[name] = describe(filepath.Join(full, entry.Name()))
		}
		if entry.IsDir() || !entry.Type().IsRegular() && isDir(filepath.Join(full, entry.Name())) {
			err = cmp.Or(err, w.folder(name, append(above, info)))
		} else {
			w.paths = append(w.paths, name)
		}
	}
	return err
}

func describe(path string) string {
	target, _ := os.Readlink(path)
	reached, _ := StampOf(path)
	return fmt.Sprint(reached.Mode, " ", target)
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
