package install

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// unpack writes a zip archive into the new folder dir. Official archives hold only plain files and folders.
func unpack(archive, dir string) error {
	reader, err := zip.OpenReader(archive)
	if err != nil {
		return err
	}
	defer reader.Close()
	if err := inspect(reader.File); err != nil {
		return err
	}
	for _, entry := range reader.File {
		if entry.Mode().IsDir() {
			continue
		}
		if err := extract(entry, filepath.Join(dir, filepath.FromSlash(entry.Name))); err != nil {
			return err
		}
	}
	return nil
}

// inspect may trust the declared sizes, since archive/zip fails on an entry that outgrows its own.
func inspect(entries []*zip.File) error {
	room := uint64(maxUnpacked)
	for _, entry := range entries {
		switch mode := entry.Mode(); {
		case !filepath.IsLocal(entry.Name) || strings.Contains(entry.Name, `\`):
			return fmt.Errorf("the path %q leads out of the engine's folder", entry.Name)
		case !mode.IsRegular() && !mode.IsDir():
			return fmt.Errorf("%q is a link or a device", entry.Name)
		case entry.UncompressedSize64 > room:
			return fmt.Errorf("it unpacks to more than %d MiB", maxUnpacked>>20)
		}
		room -= entry.UncompressedSize64
	}
	return nil
}

func extract(entry *zip.File, path string) error {
	from, err := entry.Open()
	if err != nil {
		return err
	}
	defer from.Close()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	to, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644|entry.Mode()&0o111)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Sync(), to.Close())
}
