package importer

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/internal/project"
	"gdgate/internal/tree"
)

// conclude records the import, unless a source changed while it ran: the engine may have missed that.
func (im Importer) conclude(result *Result) error {
	after, err := project.Load(result.Project.Dir)
	if err != nil {
		return err
	}
	written, edited := compare(result.Project, after)
	result.Project, result.Missed = after, nil
	result.Written = slices.Compact(slices.Sorted(slices.Values(append(result.Written, written...))))
	for _, name := range edited {
		if !after.Has(name + ".import") {
			continue
		}
		// The engine's note can be of the new content while its product is of the old.
		if result.Missed = append(result.Missed, name); err == nil {
			err = os.RemoveAll(im.receiptOf(after, name))
		}
	}
	if err = errors.Join(err, os.Remove(im.marker(after))); err != nil {
		return err
	}
	in, cache, err := im.survey(after)
	if err == nil && len(edited) == 0 && im.wroteClassList(after) {
		im.State.Store(assetsName, in.assets)
		im.State.Store(recordName, record{im.Engine.Version, in.digest, cache})
	}
	return err
}

// compare tells the files that an import wrote from those that something else added, edited or removed.
func compare(before, after *project.Project) (written, edited []string) {
	for _, file := range before.Files {
		if !after.Has(file.Path) && !isProduct(file.Path) {
			edited = append(edited, file.Path)
		}
	}
	for _, file := range after.Files {
		old, existed := tree.Find(before.Files, file.Path)
		switch {
		case old == file || file.Path == project.File && slices.Equal(before.Settings, after.Settings):
		case isProduct(file.Path) || !existed && after.Has(file.Path+".import"):
			written = append(written, file.Path)
		default:
			edited = append(edited, file.Path)
		}
	}
	return written, edited
}

// wroteClassList is the one sign that the import did its work: it exits 0 whatever happens.
func (im Importer) wroteClassList(game *project.Project) bool {
	list, _ := os.ReadFile(filepath.Join(game.Dir, im.Engine.CacheDir(), classList))
	return im.Engine.Major == 3 || len(game.Classes) == 0 || strings.HasSuffix(strings.TrimRight(string(list), ")\r\n"), "]")
}

func isProduct(name string) bool {
	return slices.Contains([]string{".uid", ".import", ".translation", ".unwrap_cache"}, project.Ext(name))
}
