package importer

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/tree"
)

// conclude records the import, unless a source changed while it ran: the engine may have missed that.
func (im Importer) conclude(result *Result, written map[string]tree.Stamp) error {
	after, err := project.Load(result.Project.Dir)
	if err != nil {
		return err
	}
	edited := editedBetween(result.Project, after, written)
	result.Project, result.Missed = after, nil
	result.Written = slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(result.Written, maps.Keys(written)))))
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
		stored := im.readLists(after)
		im.State.Store(recordName, record{
			Engine: im.Engine.Version, Inputs: in.digest, Cache: cache, Listed: im.listedDigest(after, stored), Foreign: im.vouchFor(after, stored),
		})
	}
	return err
}

// editedBetween lists the files that something other than the import added, edited or removed. An asset stands for its settings.
func editedBetween(before, after *project.Project, written map[string]tree.Stamp) (edited []string) {
	for _, file := range before.Files {
		described := strings.TrimSuffix(file.Path, path.Ext(file.Path))
		if !after.Has(file.Path) && (!isProduct(file.Path) || after.Has(described)) {
			edited = append(edited, file.Path)
		}
	}
	for _, file := range after.Files {
		if old, _ := tree.Find(before.Files, file.Path); old != file && written[file.Path] != file.Stamp {
			edited = append(edited, strings.TrimSuffix(file.Path, ".import"))
		}
	}
	return edited
}

// wroteClassList is the one sign that the import did its work: it exits 0 whatever happens.
func (im Importer) wroteClassList(game *project.Project) bool {
	list, _ := os.ReadFile(filepath.Join(im.cacheDir(game), classList))
	return im.Engine.Major == 3 || len(game.Classes) == 0 || strings.HasSuffix(strings.TrimRight(string(list), ")\r\n"), "]")
}
