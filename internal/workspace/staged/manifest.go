package staged

import (
	"bytes"
	"encoding/gob"
	"os"
	"path/filepath"

	"gdgate/internal/sys/files"
	"gdgate/internal/sys/tree"
)

// manifest records what gdgate put into the snapshot.
type manifest struct {
	Tree  string // the staged tree, if the snapshot holds all of it
	Files fileSet
	// Sources has the staged tree at ".", and the commit of each submodule at its folder.
	Sources map[string]string
	// Indexed means that no file was written since the indexes for the suites' git were made.
	Indexed bool
	// Generated holds the files that the import added, as it left them.
	Generated map[string]tree.Stamp
}

// fileSet is keyed by the path from the root, with forward slashes.
type fileSet map[string]file

type file struct {
	Content string // changes whenever the file must be written again
	Copied  bool   // from the working tree, not from git
	Written tree.Stamp
}

// NoteImport records the files that the engine's import has just written, so that they last while whatever
// a suite writes does not. That includes staged import settings, which an engine of another version rewrites.
func (s *Snapshot) NoteImport(paths []string) {
	generated := map[string]tree.Stamp{}
	for name, written := range s.held.Generated {
		if tree.OwnStampOf(s.Path(name)) == written {
			generated[name] = written
		}
	}
	for _, path := range paths {
		name, _ := s.name(path)
		if file, held := s.held.Files[name]; held {
			file.Written = tree.OwnStampOf(path)
			s.held.Files[name] = file
		} else {
			generated[name] = tree.OwnStampOf(path)
		}
	}
	s.held.Generated = generated
	_ = s.save() // without the record, the next run only has to import again
}

func (s *Snapshot) manifestPath() string { return filepath.Join(s.home, "manifest") }

// load reads the manifest. Without a whole one nothing in the snapshot is accounted for, so it starts afresh.
func (s *Snapshot) load() error {
	content, err := os.ReadFile(s.manifestPath())
	if err != nil || gob.NewDecoder(bytes.NewReader(content)).Decode(&s.held) != nil {
		s.held = manifest{}
		if err := os.RemoveAll(s.Root()); err != nil {
			return err
		}
	}
	return os.MkdirAll(s.Root(), 0o777)
}

func (s *Snapshot) save() error {
	var content bytes.Buffer
	if err := gob.NewEncoder(&content).Encode(s.held); err != nil {
		return err
	}
	return files.Write(s.manifestPath(), content.Bytes())
}
