package importer

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/tree"
)

// shield keeps the import from rewriting project.godot. It returns the folder to import, and what to call afterwards.
func (im Importer) shield(game *project.Project, result *Result) (dir string, finish func() error, err error) {
	original, err := game.Read(project.File)
	if err != nil {
		return "", nil, err
	}
	if im.Engine.Major > 3 {
		return game.Dir, func() error { return im.restoreProjectFile(game, original, result) }, nil
	}
	// Godot 3 always rewrites the file, so it gets a copy of it, among links to everything else.
	dir, err = os.MkdirTemp(im.Supervisor.Scratch(), "import-")
	if err != nil {
		return "", nil, err
	}
	entries, err := os.ReadDir(game.Dir)
	for _, entry := range entries {
		if name := entry.Name(); name != project.File && err == nil {
			err = os.Symlink(game.Abs(name), filepath.Join(dir, name))
		}
	}
	if err != nil {
		return "", nil, fmt.Errorf("importing for Godot 3 needs symbolic links: %w; on Windows, turn on Developer Mode", err)
	}
	return dir, func() error { return bringBack(dir, game) }, os.WriteFile(filepath.Join(dir, project.File), []byte(original), 0o644)
}

// bringBack copies what the import wrote at the top of its folder, where no link led it to the project.
func bringBack(dir string, game *project.Project) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Type().IsRegular() && isProduct(entry.Name()) {
			err = errors.Join(err, copyWithTime(filepath.Join(dir, entry.Name()), game.Abs(entry.Name())))
		}
	}
	return err
}

// copyWithTime keeps the time by which the import's own writing is told from a later edit.
func copyWithTime(from, to string) error {
	stamp, statErr := tree.StampOf(from)
	data, readErr := os.ReadFile(from)
	if err := errors.Join(statErr, readErr); err != nil {
		return err
	}
	return errors.Join(files.Write(to, data), os.Chtimes(to, time.Time{}, time.Unix(0, stamp.Modified)))
}

// restoreProjectFile undoes what an editor plugin wrote, and keeps its version in case it was the user's.
func (im Importer) restoreProjectFile(game *project.Project, original string, result *Result) error {
	now, err := game.Read(project.File)
	if err != nil || now == original {
		return err
	}
	kept := im.State.Path("project.godot.after-import")
	if err := files.Write(kept, []byte(now)); err != nil {
		return err
	}
	result.KeptProjectFile = kept
	return files.Write(game.Abs(project.File), []byte(original))
}
