package importer

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/tree"
)

// conclude records the import, unless a source changed while it ran: the engine may have missed that.
func (im Importer) conclude(result *Result) error {
	after, err := project.Load(result.Project.Dir)
	if err != nil {
		return err
	}
	began, err := tree.StampOf(im.marker(after))
	if err != nil {
		return err
	}
	written, edited := compare(result.Project, after)
	edited = append(edited, im.doubted(after, written, began)...)
	result.Project, result.Missed = after, nil
	result.Written = slices.Compact(slices.Sorted(slices.Values(append(result.Written, written...))))
	for _, name := range slices.Compact(slices.Sorted(slices.Values(edited))) {
		if !after.Has(name + ".import") {
			continue
		}
		// The engine's note can be of the new content while its product is of the old.
		// If the note cannot go, the marker stays, so that the next import trusts no note.
		result.Missed = append(result.Missed, name)
		if err := os.RemoveAll(im.receiptOf(after, name)); err != nil {
			return err
		}
	}
	if err := os.Remove(im.marker(after)); err != nil {
		return err
	}
	in, cache, err := im.survey(after)
	// The survey read the files later than they were listed.
	now, _ := tree.Visible(after.Dir)
	if err == nil && len(edited) == 0 && slices.Equal(now, after.Files) && im.wroteClassList(after) {
		im.State.Store(assetsName, in.assets)
		im.State.Store(recordName, record{im.Engine.Version, in.digest, cache})
	}
	return err
}

// compare tells the files that an import may have written from those that something else added, edited or removed.
// A new asset is the import's only if it was extracted from a model, or saved by one.
func compare(before, after *project.Project) (written, edited []string) {
	for _, file := range before.Files {
		described := project.IsSidecar(file.Path) && after.Has(strings.TrimSuffix(file.Path, path.Ext(file.Path)))
		if !after.Has(file.Path) && (!isProduct(file.Path) || described) {
			edited = append(edited, file.Path)
		}
	}
	saved := sync.OnceValue(func() map[string]string { return savedByModels(after) })
	for _, file := range after.Files {
		old, existed := tree.Find(before.Files, file.Path)
		switch {
		case old == file || file.Path == project.File && slices.Equal(before.Settings, after.Settings):
		case existed && project.Ext(file.Path) == ".uid": // the engine does that only to a duplicate
			written, edited = append(written, file.Path), append(edited, file.Path)
		case isProduct(file.Path) || !existed && wasExtracted(after, file.Path) || saved()[file.Path] != "":
			written = append(written, file.Path)
		default:
			edited = append(edited, file.Path)
		}
	}
	return written, edited
}

func savedByModels(game *project.Project) map[string]string {
	names := make([]string, len(game.Files))
	for i, file := range game.Files {
		names[i] = file.Path
	}
	return project.SavedByModels(game.Dir, names)
}

func wasExtracted(game *project.Project, name string) bool {
	origin, _ := project.Origin(game.Dir, name, game.Has)
	return origin != ""
}

// doubted returns the assets behind those written files that someone else may have had a hand in.
// The engine ends each asset's import with the receipt, so what it wrote is no newer than that.
func (im Importer) doubted(game *project.Project, written []string, began tree.Stamp) (names []string) {
	for _, name := range written {
		asset := strings.TrimSuffix(name, ".import")
		if !game.Has(asset) || !game.Has(asset+".import") {
			continue
		}
		file, _ := tree.Find(game.Files, name)
		switch receipt, err := tree.StampOf(im.receiptOf(game, asset)); {
		case err != nil:
			names = append(names, name) // it has no product that could be stale, but may need one
		case receipt.Modified < max(began.Modified, file.Stamp.Modified):
			names = append(names, asset)
		}
	}
	return names
}

// wroteClassList is the one sign that the import did its work: it exits 0 whatever happens.
func (im Importer) wroteClassList(game *project.Project) bool {
	list, _ := os.ReadFile(filepath.Join(game.Dir, im.Engine.CacheDir(), classList))
	return im.Engine.Major == 3 || len(game.Classes) == 0 || strings.HasSuffix(strings.TrimRight(string(list), ")\r\n"), "]")
}

func isProduct(name string) bool {
	return slices.Contains([]string{".uid", ".import", ".translation", ".unwrap_cache"}, project.Ext(name))
}
