// Package watch waits for the files of a project to change.
package watch

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"gdgate/internal/generated"
	"gdgate/internal/plan"
	"gdgate/internal/project"
	"gdgate/internal/tree"
)

const (
	// quiet is how long a burst of saves must have been over.
	quiet = 150 * time.Millisecond
	// lookAnyway covers what sends no event: a folder that was empty, a network drive, a full watch table.
	lookAnyway = 2 * time.Second
)

// Watcher uses the system's events only as a prompt to look. What changed is told by the files' stamps.
type Watcher struct {
	root    string
	events  *fsnotify.Watcher
	known   []tree.File
	watched map[string]bool
}

// New takes the files as they are now as its starting point.
func New(root string) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch files: %w; close other watchers, or raise the system's limit", err)
	}
	w := &Watcher{root: root, events: events, watched: map[string]bool{}}
	w.look()
	return w, nil
}

// Close stops watching.
func (w *Watcher) Close() { _ = w.events.Close() }

// Next waits for a change and lists the files. It is called after a run. Of what changed during
// that run only code counts as a reason to go on, or a suite that writes a file would loop for ever.
func (w *Watcher) Next(ctx context.Context) ([]string, error) {
	changed := w.look()
	due := slices.ContainsFunc(changed, isEditedByHand)
	timer := time.NewTimer(quiet)
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-w.events.Events:
			timer.Reset(quiet)
		case <-w.events.Errors:
		case <-timer.C:
			// A save may be half written, so only a look that finds nothing new ends the wait.
			switch more := w.look(); {
			case len(more) > 0:
				changed, due = append(changed, more...), true
				timer.Reset(quiet)
			case due:
				slices.Sort(changed)
				return slices.Compact(changed), nil
			default:
				timer.Reset(lookAnyway)
			}
		}
	}
}

func isEditedByHand(name string) bool {
	return project.IsCode(name) || slices.Contains([]string{project.File, plan.ConfigFile, plan.LockFile}, path.Base(name))
}

func (w *Watcher) look() (changed []string) {
	files, err := tree.All(w.root)
	if err != nil {
		return nil // the next run says what is wrong
	}
	files = slices.DeleteFunc(files, func(file tree.File) bool { return isEditorScrap(path.Base(file.Path)) })
	for _, file := range files {
		old, existed := tree.Find(w.known, file.Path)
		newSidecar := !existed && generated.IsSidecar(file.Path)
		if old != file && !newSidecar {
			changed = append(changed, file.Path)
		}
		if dir := path.Dir(file.Path); !w.watched[dir] {
			w.watched[dir] = w.events.Add(filepath.Join(w.root, dir)) == nil
		}
	}
	for _, file := range w.known {
		if _, kept := tree.Find(files, file.Path); !kept {
			changed = append(changed, file.Path)
		}
	}
	w.known = files
	return changed
}

func isEditorScrap(name string) bool {
	return slices.ContainsFunc([]string{".*.sw?", "*~", ".#*", "*.tmp", "*.log", ".DS_Store"}, func(pattern string) bool {
		matches, _ := path.Match(pattern, name)
		return matches
	})
}
