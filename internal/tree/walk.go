// Package tree lists the files of a folder and tells cheaply whether their content has changed.
package tree

import (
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
	return walk(root, func(name string) bool { return strings.HasPrefix(name, ".") }, ".gdignore", "project.godot")
}

// All lists, sorted, every file outside the folders that git, the engine and gdgate keep for themselves.
func All(root string) ([]File, error) {
	return walk(root, func(name string) bool { return name == ".git" || IsCache(name) })
}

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
}

func walk(root string, skip func(string) bool, fences ...string) ([]File, error) {
	w := walker{root: root, skip: skip, fences: fences}
	if err := w.folder("", nil); err != nil {
		return nil, fmt.Errorf("%w; make it readable, or put a .gdignore file in the folder above it", err)
	}
	slices.Sort(w.paths)
	return Stat(root, w.paths), nil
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
		name := prefix + entry.Name()
		switch {
		case w.skip(entry.Name()):
		case entry.IsDir() || !entry.Type().IsRegular() && isDir(filepath.Join(full, entry.Name())):
			if err := w.folder(name, append(above, info)); err != nil {
				return err
			}
		default:
			w.paths = append(w.paths, name)
		}
	}
	return nil
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
