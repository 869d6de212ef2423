package classes

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"gdgate/internal/godot"
	"gdgate/internal/sys/files"
)

// format goes up when a Table is filled in differently, so that no file of an earlier gdgate is taken for one.
const format = 2

var (
	// loading is held while a table is read, so that checks which run side by side start the engine only once.
	loading sync.Mutex
	loaded  = map[string]*Table{}
)

// Load returns an engine's table. It asks the engine only if the user's cache folder has none for it.
// start opens dir, which is an empty folder, as its project.
func Load(engine godot.Engine, dir string, start Starter) (*Table, error) {
	loading.Lock()
	defer loading.Unlock()
	name := fileName(engine)
	if loaded[name] != nil {
		return loaded[name], nil
	}
	t, err := recall(name)
	if err != nil {
		t, err = read(engine, dir, start)
		if err != nil {
			return nil, err
		}
		_ = keep(name, t) // with no cache folder, the next run asks again
	}
	loaded[name] = t
	return t, nil
}

// fileName tells two builds of one version apart, but not two launcher scripts for one build.
func fileName(engine godot.Engine) string {
	identity := fmt.Sprint(format, engine.Major, engine.Version, string(list4), string(list3), builtIns3)
	if program, err := os.Stat(engine.Path); err == nil && !engine.IsScript() {
		identity += fmt.Sprint(program.Size())
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(identity)))[:32] + ".gob"
}

func cachePath(name string) (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "gdgate", "classes", name), err
}

func recall(name string) (*Table, error) {
	path, err := cachePath(name)
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	t := &Table{}
	return t, gob.NewDecoder(bytes.NewReader(data)).Decode(t)
}

func keep(name string, t *Table) error {
	path, err := cachePath(name)
	if err != nil {
		return err
	}
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(t); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return files.Write(path, data.Bytes())
}
