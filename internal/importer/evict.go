package importer

import (
	"crypto/md5"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"

	"gdgate/internal/project"
	"gdgate/internal/tree"
)

// productName is how the engine names what it makes of an asset: its name, then the MD5 of its path.
var productName = regexp.MustCompile(`^(.*-[0-9a-f]{32})\.`)

// evict removes from the cache whatever may be stale. The engine cannot be left to see that: it
// compares times to the second, keeps the products of deleted assets, and without its own file
// list takes no notice of changed import settings.
func (im Importer) evict(game *project.Project, now inputs, before map[string][2]tree.Sum, everything bool) error {
	cache, imported := game.Abs(im.Engine.CacheDir()), game.Abs(im.importedDir())
	sound := map[string]bool{}
	for name, sums := range now.assets {
		stem := fmt.Sprintf("%s-%x", path.Base(name), md5.Sum([]byte("res://"+name)))
		if old, recorded := before[name]; recorded && old != sums {
			continue
		}
		sound[stem] = !everything && (len(before) > 0 || settledBefore(game, name, filepath.Join(imported, stem+".md5")))
	}
	doomed := []string{filepath.Join(cache, classList), filepath.Join(cache, "uid_cache.bin")}
	editorFiles, _ := os.ReadDir(filepath.Join(cache, "editor"))
	for _, entry := range editorFiles {
		if isFileList, _ := path.Match("filesystem_*", entry.Name()); isFileList {
			doomed = append(doomed, filepath.Join(cache, "editor", entry.Name()))
		}
	}
	products, _ := os.ReadDir(imported)
	for _, entry := range products {
		if parts := productName.FindStringSubmatch(entry.Name()); parts != nil && !sound[parts[1]] {
			doomed = append(doomed, filepath.Join(imported, entry.Name()))
		}
	}
	var failures []error
	for _, file := range doomed {
		failures = append(failures, os.RemoveAll(file))
	}
	return errors.Join(failures...)
}

// settledBefore is the test for a cache that gdgate has no record of: the asset's settings must
// not be newer than its last import. Its content the engine checks by itself.
func settledBefore(game *project.Project, asset, receipt string) bool {
	settings, _ := tree.Find(game.Files, asset+".import")
	imported, err := tree.StampOf(receipt)
	return err == nil && settings.Stamp.Modified <= imported.Modified
}
