package guard

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/mirror"
	"gdgate/internal/sys/state"
)

const (
	// sourceNote names the project of a store, and its time says when the store was last used.
	sourceNote = "project"
	keptFor    = 30 * 24 * time.Hour
)

// Purpose is what a copy is for. Each has copies of its own.
type Purpose string

// The purposes.
const (
	ForRunning   Purpose = "run"
	ForImporting Purpose = "import"
	// ForImportingApart has a cache of its own, since the editor is using the project's.
	ForImportingApart Purpose = "apart"
	// ForExporting has a cache of its own, since an export imports anew whatever an older engine has imported.
	ForExporting Purpose = "export"
	// ForDebugging outlasts its loan, so it must not be lent to a run.
	ForDebugging Purpose = "debug"
)

// Copies lends private copies of one project. They are kept in Store, so that a later run copies only what has changed.
type Copies struct {
	Store string

	ctx   context.Context // for the wait on another run
	ways  ways
	ready func() error
	// whole is held while the copy that the others share is brought up to date.
	whole sync.Mutex
}

// NewCopies keeps the copies in the user's cache folder. Where that cannot be written, or the project is itself temporary, they are in scratch.
func NewCopies(ctx context.Context, game *project.Project, major int, scratch string, temporary bool) *Copies {
	c := &Copies{ctx: ctx, Store: filepath.Join(scratch, "copies-"+state.Slug(game.Dir))}
	c.ready = sync.OnceValue(func() error { return os.MkdirAll(c.Store, 0o700) })
	if cache, err := os.UserCacheDir(); err == nil && !temporary {
		if stores := filepath.Join(cache, "gdgate", "copies"); isWritable(stores) {
			c.Store = filepath.Join(stores, state.Slug(game.Dir))
			c.ready = sync.OnceValue(func() error { return c.openStore(game.Dir) })
		}
	}
	c.ways = waysFor(game, major, scratch, filepath.Dir(c.Store))
	return c
}

func isWritable(dir string) bool {
	return os.MkdirAll(dir, 0o700) == nil && os.Chtimes(dir, time.Time{}, time.Now()) == nil
}

// openStore also removes the stores of projects that are gone, or have not been run for a month.
func (c *Copies) openStore(source string) error {
	if err := errors.Join(os.MkdirAll(c.Store, 0o700), files.Write(filepath.Join(c.Store, sourceNote), []byte(source))); err != nil {
		return err
	}
	// In CI the cache folder often lies in the checkout. Without these, git and the engine would only see more files.
	_ = os.WriteFile(filepath.Join(filepath.Dir(c.Store), ".gitignore"), []byte("*\n"), 0o644)
	_ = os.WriteFile(filepath.Join(filepath.Dir(c.Store), ".gdignore"), nil, 0o644)
	stores, _ := os.ReadDir(filepath.Dir(c.Store))
	for _, entry := range stores {
		note := filepath.Join(filepath.Dir(c.Store), entry.Name(), sourceNote)
		other, readErr := os.ReadFile(note)
		used, statErr := os.Stat(note)
		if readErr != nil || statErr != nil {
			continue
		}
		if _, err := os.Stat(string(other)); errors.Is(err, os.ErrNotExist) || time.Since(used.ModTime()) > keptFor {
			_ = os.RemoveAll(filepath.Dir(note)) // it only takes room
		}
	}
	return nil
}

// Copy is a project's copy that one borrower holds alone.
type Copy struct {
	*mirror.Mirror
	// Top holds the copy, and is all that its borrower may change. It stands for the user's folder Original.
	Top, Original string
	// Synced is a moment before the copy was brought up to date.
	Synced time.Time
	lock   *flock.Flock
}

// Return lets the next borrower have the copy.
func (c *Copy) Return() { _ = c.lock.Close() }

// Borrow returns a copy of the project as it is now. Guarded means that its borrower cannot write outside it,
// so that it may hold links to the user's files.
func (c *Copies) Borrow(purpose Purpose, guarded bool) (*Copy, error) {
	lent, err := c.lockFree(purpose)
	if err == nil {
		if err = c.fill(lent, purpose, guarded); err != nil {
			lent.Return()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot keep a private copy of the project: %w; free some space, or delete %s", err, c.Store)
	}
	return lent, nil
}

func (c *Copies) lockFree(purpose Purpose) (*Copy, error) {
	if err := c.ready(); err != nil {
		return nil, err
	}
	for number := 1; ; number++ {
		top := filepath.Join(c.Store, string(purpose)+strconv.Itoa(number))
		lock := flock.New(top + ".lock")
		if held, err := lock.TryLock(); held || err != nil {
			return &Copy{Top: top, Synced: time.Now(), lock: lock}, err
		}
	}
}

func (c *Copies) fill(lent *Copy, purpose Purpose, guarded bool) error {
	source := c.ways.dir
	lent.Original = filepath.Dir(source)
	if err := linkNeighbours(source, lent.Top, guarded); err != nil {
		return err
	}
	lent.Mirror = &mirror.Mirror{
		Source: source, Dir: filepath.Join(lent.Top, filepath.Base(source)), Record: lent.Top + ".record", WayOf: c.ways.of(purpose, guarded),
	}
	if guarded || purpose == ForImporting || purpose == ForImportingApart {
		return lent.Sync()
	}
	// With nothing to guard the user's files, the links lead to one whole copy.
	c.whole.Lock()
	defer c.whole.Unlock()
	shared := filepath.Join(c.Store, "whole")
	release, err := state.Lock(c.ctx, shared+".lock", func() {})
	if err != nil {
		return err
	}
	defer release()
	whole := mirror.Mirror{Source: source, Dir: shared, Record: shared + ".record", WayOf: c.ways.whole}
	if err := whole.Sync(); err != nil {
		return err
	}
	lent.Source, lent.Hard = shared, true
	return lent.Sync()
}

// mostNeighbours keeps a project that lies in a crowded folder, such as /tmp, quick to start.
const mostNeighbours = 200

// linkNeighbours leaves in top the project's copy, and links to what lies beside the project, which a game may read as res://../data.
func linkNeighbours(source, top string, guarded bool) error {
	own := filepath.Base(source)
	present, _ := os.ReadDir(top)
	err := os.MkdirAll(top, 0o755)
	for _, entry := range present {
		if entry.Name() != own || !entry.IsDir() {
			err = errors.Join(err, os.RemoveAll(filepath.Join(top, entry.Name())))
		}
	}
	neighbours, _ := os.ReadDir(filepath.Dir(source))
	if !guarded || len(neighbours) > mostNeighbours {
		return err
	}
	for _, entry := range neighbours {
		if entry.Name() != own {
			err = errors.Join(err, os.Symlink(filepath.Join(filepath.Dir(source), entry.Name()), filepath.Join(top, entry.Name())))
		}
	}
	return err
}
