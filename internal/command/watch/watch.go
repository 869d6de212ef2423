// Package watch waits for the files of a project to change.
package watch

import (
	"context"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/tree"
)

const (
	// quiet is how long a burst of saves must have been over.
	quiet = 25 * time.Millisecond
	// afterRun is how long what a run has written may take to arrive.
	afterRun = 150 * time.Millisecond
	// lookAnyway covers what sends no event: a network drive, a full watch table.
	lookAnyway = 2 * time.Second
)

// Watcher uses the system's events only as a prompt to look. What changed is told by the files' stamps.
// It names files by their way from its root, with forward slashes.
type Watcher struct {
	root           string
	folders, files []string
	events         *fsnotify.Watcher
	watched        map[string]bool
	known          map[string]entry
	echoes         echoes
}

// entry is a file's stamp, or the description of a folder or link. A link to a file has both.
type entry struct {
	stamp  tree.Stamp
	layout string
}

// New watches nothing until Cover is called.
func New(root string) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch files: %w; close other watchers, or raise the system's limit", err)
	}
	return &Watcher{root: root, events: events, watched: map[string]bool{}, echoes: newEchoes(root)}, nil
}

// Close stops watching.
func (w *Watcher) Close() { _ = w.events.Close() }

// Cover says which folders and single files to watch. If they are new, it takes them as they are now
// for its starting point, and returns true.
func (w *Watcher) Cover(folders, files []string) bool {
	if slices.Equal(folders, w.folders) && slices.Equal(files, w.files) {
		return false
	}
	w.folders, w.files = folders, files
	w.known = w.survey()
	return true
}

// Stirred reports whether anything has changed that Next has not yet told of.
func (w *Watcher) Stirred() bool { return len(differences(w.known, w.survey())) > 0 }

// Next waits for a change and lists the files. It is called after a run, and what changed during
// that run counts too. It calls ignoring with the files that it has come to take for a suite's output.
func (w *Watcher) Next(ctx context.Context, ignoring func(names []string)) ([]string, error) {
	var changed []string
	due := false
	w.echoes.beginRound()
	duringRun := func() bool {
		before := w.known
		more := w.look()
		altered, saved, learnt := w.echoes.sort(more, before, w.known)
		if changed, due = append(changed, altered...), due || saved; len(learnt) > 0 {
			ignoring(learnt)
		}
		return saved
	}
	whileIdle := func() bool {
		more := w.look()
		w.echoes.savedByHand(more)
		changed, due = append(changed, more...), due || len(more) > 0
		return len(more) > 0
	}
	duringRun()
	// The first look also belongs to the run: gdgate's last lines may be on their way to a file.
	look, resting := duringRun, false
	timer := time.NewTimer(afterRun)
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case event := <-w.events.Events:
			// Only the first event moves the timer, or a busy log would put the look off for ever.
			if resting && !isEditorScrap(filepath.Base(event.Name)) {
				resting = false
				timer.Reset(quiet)
			}
		case <-w.events.Errors:
		case <-timer.C:
			// A save may be half written, so only a look that finds nothing new ends the wait.
			switch moving := look(); {
			case moving:
				timer.Reset(quiet)
			case due:
				slices.Sort(changed)
				return slices.Compact(changed), nil
			default:
				w.echoes.rest()
				timer.Reset(lookAnyway)
			}
			look, resting = whileIdle, !due
		}
	}
}

func (w *Watcher) look() []string {
	before := w.known
	w.known = w.survey()
	return differences(before, w.known)
}

func differences(before, now map[string]entry) (changed []string) {
	for name, found := range now {
		if old, existed := before[name]; old != found && (existed || !project.IsSidecar(name)) {
			changed = append(changed, name)
		}
	}
	for name := range before {
		if _, kept := now[name]; !kept {
			changed = append(changed, name)
		}
	}
	slices.Sort(changed)
	return changed
}

func (w *Watcher) survey() map[string]entry {
	found := make(map[string]entry, len(w.known))
	for _, folder := range w.folders {
		files, layout, _ := tree.Survey(folder) // a run says so if it needs what cannot be read
		w.listenTo(folder)
		way := w.nameOf(folder)
		found[way] = entry{layout: "watched"}
		for name, described := range layout {
			found[path.Join(way, name)] = entry{layout: described}
			w.listenTo(filepath.Join(folder, name))
		}
		for _, file := range files {
			found[path.Join(way, file.Path)] = entry{file.Stamp, layout[file.Path]}
		}
	}
	for _, file := range w.files {
		stamp, _ := tree.StampOf(file)
		found[w.nameOf(file)] = entry{stamp: stamp}
		w.listenTo(file)
	}
	maps.DeleteFunc(found, func(name string, _ entry) bool { return isEditorScrap(path.Base(name)) })
	return found
}

func (w *Watcher) nameOf(absolute string) string {
	if way, err := filepath.Rel(w.root, absolute); err == nil {
		return filepath.ToSlash(way)
	}
	return filepath.ToSlash(absolute)
}

func (w *Watcher) listenTo(place string) {
	if !w.watched[place] {
		w.watched[place] = w.events.Add(place) == nil
	}
}

func isEditorScrap(name string) bool {
	return slices.ContainsFunc([]string{".*.sw?", "*~", ".#*", "*.tmp", "*.log", ".DS_Store"}, func(pattern string) bool {
		matches, _ := path.Match(pattern, name)
		return matches
	})
}
