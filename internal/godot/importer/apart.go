package importer

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/mirror"
)

// editorSign is the file that the kit's plugin keeps in the engine's cache while the editor is open. One left by a crash only costs a copy.
const editorSign = "gdgate-editor-open"

// isEditorOpen means that an import must work on a cache of its own. An editor, or a game that it starts, could
// otherwise meet an asset or a class list that has been evicted and not yet made anew.
func (im Importer) isEditorOpen(game *project.Project) bool {
	_, err := os.Stat(filepath.Join(im.cacheDir(game), editorSign))
	return err == nil
}

// dropStale removes from the project's cache each product that was evicted from the private one, and not made again.
func dropStale(game *project.Project, private *mirror.Mirror, evicted []string) (err error) {
	for _, name := range evicted {
		if _, missing := os.Lstat(private.Path(name)); errors.Is(missing, fs.ErrNotExist) {
			err = errors.Join(err, os.RemoveAll(game.Abs(name)))
		}
	}
	return err
}
