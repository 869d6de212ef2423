package mirror

import (
	"bytes"
	"encoding/gob"
	"io/fs"
	"os"
	"path/filepath"

	"gdgate/internal/sys/files"
	"gdgate/internal/sys/tree"
)

// record has each file of the copy that is no symbolic link, by name.
type record map[string]copied

// copied is how a file and its copy stood when that was made.
type copied struct {
	Source, Copy tree.Stamp
	Young        bool
}

// loadRecord takes a record that is missing or damaged for an empty one, so that all is copied again.
func loadRecord(path string) record {
	var loaded record
	data, _ := os.ReadFile(path)
	if gob.NewDecoder(bytes.NewReader(data)).Decode(&loaded) != nil {
		return nil
	}
	return loaded
}

func (r record) store(path string) error {
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(r); err != nil {
		return err
	}
	return files.Write(path, data.Bytes())
}

// Written lists the files that have been made or changed in the copy since Sync, in order.
func (m *Mirror) Written() (names []string, err error) {
	err = filepath.WalkDir(m.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		if name, _ := files.Within(m.Dir, path); m.kept[name].Copy != m.stampOfCopy(name) {
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

// Keep lets what has been written in these files of the copy stay, for as long as their sources do not change.
func (m *Mirror) Keep(names []string) error {
	for _, name := range names {
		if made, known := m.kept[name]; known {
			made.Copy = m.stampOfCopy(name)
			m.kept[name] = made
		}
	}
	return m.kept.store(m.Record)
}
