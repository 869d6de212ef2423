package importer

import (
	"bytes"
	"crypto/md5"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/tree"
)

// productName is how the engine names what it makes of an asset: its name, then the MD5 of its path.
var productName = regexp.MustCompile(`^(.*-[0-9a-f]{32})\.`)

func stemOf(asset string) string {
	return fmt.Sprintf("%s-%x", path.Base(asset), md5.Sum([]byte("res://"+asset)))
}

// receiptOf is the engine's note of an asset's last import.
func (im Importer) receiptOf(game *project.Project, asset string) string {
	return game.Abs(game.ImportedDir(im.Engine.Major) + "/" + stemOf(asset) + ".md5")
}

// evict removes from the cache whatever may be stale. The engine cannot be left to see that: it
// compares times to the second, keeps the products of deleted assets, and takes no notice of
// changed import settings once an asset is off its file list. The cache is that in dir, the project's folder or a copy's.
func (im Importer) evict(game *project.Project, dir string, now inputs, before map[string][2]tree.Sum, everything bool) ([]string, error) {
	cache, imported := filepath.Join(dir, game.CacheDir(im.Engine.Major)), game.ImportedDir(im.Engine.Major)
	sound := map[string]bool{}
	for name, sums := range now.assets {
		old, recorded := before[name]
		sound[stemOf(name)] = !everything && (!recorded || old == sums) && matchesReceipt(game, name, im.receiptOf(game, name), recorded)
	}
	failures := []error{os.RemoveAll(filepath.Join(cache, classList)), os.RemoveAll(filepath.Join(cache, uidList))}
	editorFiles, _ := os.ReadDir(filepath.Join(cache, "editor"))
	for _, entry := range editorFiles {
		switch file := filepath.Join(cache, "editor", entry.Name()); {
		case strings.HasPrefix(entry.Name(), "filesystem_cache") && !everything:
			failures = append(failures, trimFileList(file, sound))
		case strings.HasPrefix(entry.Name(), "filesystem_"):
			failures = append(failures, os.RemoveAll(file))
		}
	}
	var evicted []string
	products, _ := os.ReadDir(filepath.Join(dir, imported))
	for _, entry := range products {
		if parts := productName.FindStringSubmatch(entry.Name()); parts != nil && !sound[parts[1]] {
			evicted = append(evicted, imported+"/"+entry.Name())
			failures = append(failures, os.RemoveAll(filepath.Join(dir, imported, entry.Name())))
		}
	}
	return evicted, errors.Join(failures...)
}

// matchesReceipt compares an asset with the engine's note of its last import, which the editor
// may have made since gdgate's. Settings that gdgate has no record of must not be newer than that note.
func matchesReceipt(game *project.Project, asset, receipt string, settingsKnown bool) bool {
	settings, _ := tree.Find(game.Files, asset+".import")
	stamp, err := tree.StampOf(receipt)
	if err != nil || !settingsKnown && settings.Stamp.Modified > stamp.Modified {
		return false
	}
	source, err := os.Open(game.Abs(asset))
	if err != nil {
		return false
	}
	defer source.Close()
	sum := md5.New()
	_, err = io.Copy(sum, source)
	note, _ := os.ReadFile(receipt)
	return err == nil && bytes.Contains(note, fmt.Appendf(nil, `source_md5="%x"`, sum.Sum(nil)))
}

// trimFileList leaves only the sound assets on the engine's list of the files that it has seen,
// so that it reads all else anew. With no list at all, thousands of assets would take it minutes.
func trimFileList(file string, sound map[string]bool) error {
	data, _ := os.ReadFile(file)
	var kept []byte
	folder := ""
	for line := range strings.Lines(string(data)) {
		name, rest, isEntry := strings.Cut(line, "::")
		if isEntry && name == "" {
			folder, _, _ = strings.Cut(strings.TrimPrefix(rest, "res://"), "::")
		}
		if !isEntry || name == "" || sound[stemOf(path.Join(folder, name))] {
			kept = append(kept, line...)
		}
	}
	return files.Write(file, kept)
}
