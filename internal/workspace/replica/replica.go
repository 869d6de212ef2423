// Package replica makes private copies of the user's folders. No copy holds a link of any kind to
// the user's files, so nothing that is written in one can reach them.
package replica

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gdgate/internal/sys/files"
	"gdgate/internal/sys/tree"
)

// shareFrom is the size from which forks share a file instead of copying it.
const shareFrom = 64 << 10

// Copy is a private copy, for one goroutine.
type Copy struct {
	// top is the copy's counterpart of the user's folder source.
	top, source string
	// held is how the copy stands when nothing has been written in it.
	held listing
	// written is the files that were made or changed in the copy before it was sealed.
	written map[string]bool
	// origin is the copy of which this is a fork.
	origin *Copy
}

// Of copies folders into a new folder under scratch, and keeps their places relative to each other.
// Where the file system can, the copy is a clone that takes no room.
func Of(ctx context.Context, scratch string, folders ...string) (*Copy, error) {
	scan := sourceScan{found: listing{}}
	for _, folder := range folders {
		resolved, err := filepath.EvalSymlinks(folder)
		if err != nil {
			return nil, err
		}
		scan.folders = append(scan.folders, resolved)
	}
	scan.top = filepath.Dir(scan.folders[0])
	for scan.top != filepath.Dir(scan.top) && slices.ContainsFunc(scan.folders, func(folder string) bool { return !files.Holds(scan.top, folder) }) {
		scan.top = filepath.Dir(scan.top)
	}
	scan.avoid, _ = os.Stat(scratch)
	for _, folder := range scan.folders {
		name, err := filepath.Rel(scan.top, folder)
		if _, nested := scan.found[name]; err == nil && !nested {
			err = scan.add(name, nil)
		}
		if err != nil {
			return nil, explain(err)
		}
	}
	c := &Copy{source: scan.top}
	return c, c.fill(ctx, scratch, scan.found, func(name string) error { return place(scan.top, c.top, name, scan.found[name]) })
}

func (c *Copy) fill(ctx context.Context, scratch string, wanted listing, put func(name string) error) (err error) {
	if c.top, err = os.MkdirTemp(scratch, "copy-"); err != nil {
		return explain(err)
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		if err := errors.Join(ctx.Err(), put(name)); err != nil {
			return explain(err)
		}
	}
	c.held, err = scanCopy(c.top)
	return explain(err)
}

func explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot keep a private copy of the project: %w; free some space, or point TMPDIR at a folder with room for one", err)
}

// Top is the folder that holds all of the copy.
func (c *Copy) Top() string { return c.top }

// Path is the copy's counterpart of a path of the user's, from which links have been resolved.
func (c *Copy) Path(original string) string {
	way, _ := filepath.Rel(c.source, original)
	return filepath.Join(c.top, way)
}

// Seal takes the copy as it now stands for the origin of forks. Nothing may run in it afterwards.
func (c *Copy) Seal() error {
	now, err := scanCopy(c.top)
	c.written = map[string]bool{}
	for name, found := range now {
		c.written[name] = found != c.held[name]
	}
	c.held = now
	return explain(err)
}

// Fork makes a copy of a sealed copy, with which it shares the large files that nothing has written so far.
func (c *Copy) Fork(ctx context.Context) (*Copy, error) {
	fork := &Copy{source: c.source, origin: c}
	return fork, fork.fill(ctx, filepath.Dir(c.top), c.held, fork.restore)
}

func (c *Copy) shares(name string) bool {
	imported := slices.ContainsFunc(strings.Split(name, string(filepath.Separator)), tree.IsCache)
	return c.held[name].Size >= shareFrom && (imported || !c.written[name])
}

func (c *Copy) restore(name string) error {
	origin := c.origin
	if origin.shares(name) && os.Link(filepath.Join(origin.top, name), filepath.Join(c.top, name)) == nil {
		return nil
	}
	return place(origin.top, c.top, name, origin.held[name])
}

// Reset undoes whatever has been written in a fork.
func (c *Copy) Reset() error {
	now, err := scanCopy(c.top)
	if err != nil {
		return explain(err)
	}
	var stale []string
	for name, found := range now {
		if found != c.held[name] {
			err = errors.Join(err, os.RemoveAll(filepath.Join(c.top, name)))
		}
	}
	for name, wanted := range c.held {
		if now[name] != wanted {
			stale = append(stale, name)
		}
	}
	slices.Sort(stale)
	for _, name := range stale {
		if info, _ := os.Stat(filepath.Join(c.origin.top, name)); c.origin.shares(name) && (info == nil || entryOf(info) != c.origin.held[name]) {
			return fmt.Errorf("a suite wrote to %s, a large file that the private copies share, so no later result could be trusted; your own file is untouched. Have the suite write to user://",
				filepath.Join(c.source, name))
		}
		err = errors.Join(err, c.restore(name))
	}
	return explain(err)
}

// Write puts a new file at a path in a copy. The old one may be shared, so it is never written to.
func Write(path string, data []byte) error {
	if err := os.RemoveAll(path); err != nil {
		return explain(err)
	}
	return explain(os.WriteFile(path, data, 0o644))
}

// place keeps a file's time, by which the engine's import and a later Reset know that it is unchanged.
func place(fromTop, toTop, name string, e entry) error {
	to := filepath.Join(toTop, name)
	switch {
	case e.Mode.IsDir():
		return os.MkdirAll(to, 0o755)
	case e.Mode&fs.ModeSymlink != 0:
		return os.Symlink(e.link, to)
	}
	if err := files.Copy(filepath.Join(fromTop, name), to); err != nil {
		return unlessAbsent(err)
	}
	// The file may have been saved since it was listed.
	return os.Chtimes(to, time.Time{}, time.Unix(0, e.Modified))
}
