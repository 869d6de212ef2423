// Package state is the .gdgate folder: logs, timings and caches. Deleting it is always safe.
package state

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/sys/files"
)

// Folder is the only thing of gdgate's own among the user's sources.
const Folder = ".gdgate"

const recordLimit = 256 << 20

// Dir is a state folder that this run holds alone.
type Dir struct {
	path    string
	release func()
	// Waited means that another run had to end first.
	Waited bool
	// Moved says why the folder is not in the project, or is nil.
	Moved error
}

// Open waits its turn for the folder in root, and tells if it has to. If the project is
// read-only, or something else is in the folder's way, the user's cache folder stands in.
func Open(ctx context.Context, root string, tell func(string)) (*Dir, error) {
	dir, moved := open(ctx, filepath.Join(root, Folder), tell)
	if moved == nil || ctx.Err() != nil {
		return dir, moved
	}
	cache, err := os.UserCacheDir()
	if err == nil {
		dir, err = open(ctx, filepath.Join(cache, "gdgate", "projects", Slug(root)), tell)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write logs: %w; free some space, or make %s writable (deleting it is safe)", moved, Folder)
	}
	dir.Moved = moved
	return dir, nil
}

func open(ctx context.Context, path string, tell func(string)) (dir *Dir, err error) {
	if err := os.MkdirAll(path, 0o755); err != nil {
		return nil, err
	}
	if err := claim(path); err != nil {
		return nil, err
	}
	dir = &Dir{path: path}
	dir.release, err = Lock(ctx, dir.Path("lock"), func() {
		dir.Waited = true
		tell("waiting for another gdgate in this project to end")
	})
	if err != nil {
		return nil, err
	}
	if err := files.Write(dir.Path(".gitignore"), []byte("*\n")); err != nil {
		dir.Close()
		return nil, err
	}
	return dir, nil
}

// claim sees to it that what is written or removed in the folder is gdgate's own, wherever a link may lead.
func claim(path string) error {
	entries, err := os.ReadDir(path)
	isOwn := len(entries) == 0 || slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == "lock" })
	if target, _ := os.Readlink(path); target != "" && !isOwn {
		return fmt.Errorf("it is a link to %s, which holds other files", target)
	}
	for _, entry := range entries {
		if entry.Type()&fs.ModeSymlink != 0 {
			err = errors.Join(err, os.Remove(filepath.Join(path, entry.Name())))
		}
	}
	return err
}

// Close lets the next run in.
func (d *Dir) Close() { d.release() }

// Path returns the place of something in the folder.
func (d *Dir) Path(parts ...string) string {
	return filepath.Join(append([]string{d.path}, parts...)...)
}

// Load returns a stored record. One that is missing or damaged reads as the zero value.
func Load[T any](d *Dir, name string) T {
	var record T
	if data, err := files.Read(d.Path(name), recordLimit); err != nil || json.Unmarshal(data, &record) != nil {
		return *new(T)
	}
	return record
}

// Store keeps a record. If it cannot, the old one goes: having none only costs time.
func (d *Dir) Store(name string, record any) {
	data, err := json.Marshal(record)
	if err != nil || files.Write(d.Path(name), data) != nil {
		d.Forget(name)
	}
}

// Forget removes a record.
func (d *Dir) Forget(name string) { _ = os.RemoveAll(d.Path(name)) }

var (
	unsafeInName = regexp.MustCompile(`[^\pL\pN_-]+`)
	plainSuite   = regexp.MustCompile(`^tests/([a-z][a-z0-9_]{0,80})\.gd$`)
)

// Slug is a file name for a suite's name. Different names never share one, whatever their letter case.
func Slug(name string) string {
	if parts := plainSuite.FindStringSubmatch(name); parts != nil {
		return parts[1]
	}
	readable := []rune(strings.Trim(unsafeInName.ReplaceAllString(name, "-"), "-"))
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("%s-%x", string(readable[max(0, len(readable)-50):]), sum[:4])
}
