package html

import (
	"io/fs"
	"os"
	"path/filepath"

	"gdgate/internal/report"
)

// files opens what a run names, but only inside the folder to which this very process wrote its
// logs. Neither a path in a report nor a link that a suite left can lead out of it.
type files struct {
	root *os.Root
	base string
}

func openFiles(run *report.Run) files {
	root, _ := os.OpenRoot(run.Out) // with no folder, every file is absent
	return files{root, run.Base}
}

func (f files) close() {
	if f.root != nil {
		_ = f.root.Close()
	}
}

func (f files) inside(path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(f.base, path)
	}
	relative, _ := filepath.Rel(f.root.Name(), path)
	return relative
}

// size is negative for what is not a regular file in the folder.
func (f files) size(path string) int {
	if f.root == nil {
		return -1
	}
	info, err := f.root.Lstat(f.inside(path))
	if err != nil || !info.Mode().IsRegular() {
		return -1
	}
	return int(info.Size())
}

func (f files) open(path string) (*os.File, error) {
	if f.size(path) < 0 {
		return nil, fs.ErrNotExist
	}
	return f.root.Open(f.inside(path))
}
