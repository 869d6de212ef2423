// Package importer runs the engine's import when, and only when, its cache may be stale.
package importer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"gdgate/internal/godot"
	"gdgate/internal/godot/guard"
	"gdgate/internal/godot/project"
	"gdgate/internal/sys/confine"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/proc"
	"gdgate/internal/sys/state"
	"gdgate/internal/sys/tree"
)

const (
	recordName = "import.json"
	assetsName = "import-assets.json"
	// unfinishedName lies in the engine's cache, so that it lasts exactly as long as the damage does.
	unfinishedName = "gdgate-import-unfinished"
)

// Records names the files of the state folder that spare a copy of the project an import.
func Records() []string { return []string{recordName, assetsName, productsName, barrenName} }

// Importer keeps one project's import cache fresh.
type Importer struct {
	Supervisor *proc.Supervisor
	Engine     godot.Engine
	State      *state.Dir
	Hasher     *tree.Hasher
	Guard      *guard.Guard
	Copies     *guard.Copies
	Limit      time.Duration
	// Own names gdgate's files in the project, which no game needs imported.
	Own []string
}

// record is the state in which the last whole import left things.
type record struct {
	Engine, Inputs, Cache string
	// Listed is from listedDigest, and Foreign from vouchFor.
	Listed, Foreign string
}

// Result is what an import did.
type Result struct {
	// Project is the project read again, with the files that the import wrote.
	Project *project.Project
	// Written is the files among the sources that the import made or changed.
	Written []string
	// Missed is the assets that changed even while the import was done over. The cache may be stale.
	Missed []string
	// Failure is set if the import did not reach its end.
	Failure *Failure
	Log     string
	// Spared is the files that a changed model would have replaced, but that may have been edited by hand.
	Spared []string
}

// Refresh brings the lists of classes and uids up to date, where that is all that an import would do.
// Otherwise it says why an import must run.
func (im Importer) Refresh(game *project.Project) (why string, err error) {
	if im.unfinished(game) {
		return "the last import did not finish", nil
	}
	in, cache, err := im.survey(game)
	if err != nil {
		return "", err
	}
	last, stored := state.Load[record](im.State, recordName), im.readLists(game)
	bare := cache == "" && in.empty
	current := last.Engine == im.Engine.Version && last.Inputs == in.digest && last.Cache == cache
	if bare && !current {
		im.State.Forget(recordName)
		im.State.Forget(barrenName)
	}
	done := false
	switch {
	case current && stored.readable && last.Foreign == stored.foreign.sum():
		done, err = im.relist(game, stored, stored.foreign)
	// A launcher may do more in an import than the engine does, so it gets the first one.
	case bare && im.knowsListFormat() && !im.Engine.IsScript():
		done, err = im.relist(game, stored, newLists())
	case bare:
		done = im.Engine.Major == 3 || hasNothingToList(game, stored)
	}
	switch {
	case done || err != nil:
		return "", err
	case current && last.Listed == im.listedDigest(game, stored):
		return "", nil
	case cache == "" && len(stored.classText)+len(stored.uidData) == 0:
		return "nothing is imported yet", nil
	case last.Engine == "":
		return "the cache is of unknown age", nil
	case last.Engine != im.Engine.Version:
		return "the engine changed", nil
	case last.Inputs != in.digest:
		return "assets, plugins or import settings changed", nil
	case last.Cache != cache, last.Foreign != "" && last.Foreign != stored.foreign.sum():
		return "the engine's cache changed", nil
	}
	return "classes or uids changed", nil
}

// Run imports the project, in a private copy: the editor and its plugins write over the user's files as they see fit.
func (im Importer) Run(ctx context.Context, game *project.Project) (Result, error) {
	result := Result{Project: game, Log: im.State.Path("logs", "_import.log")}
	terms := im.Guard.InForce()
	// A launcher script is the user's own program, and may write where it likes.
	terms.Files = terms.Files && !im.Engine.IsScript()
	terms.RealHome = terms.RealHome || slices.ContainsFunc(game.Files, needsConverter)
	// An import is done over once if it crashed, since extensions are known to crash only the first
	// one, or if it may have missed an asset.
	for range 2 {
		err := im.attempt(ctx, terms, &result)
		if errors.Is(err, errLacksBlender) && terms.Any() && ctx.Err() == nil {
			// A Blender from Snap or Flatpak has a sandbox of its own, which cannot start inside ours.
			terms.Means = confine.Means{}
			err = im.attempt(ctx, terms, &result)
		}
		if errors.Is(err, errLacksBlender) {
			return result, errNoBlender(game)
		}
		timedOut := result.Failure != nil && result.Failure.Ending == proc.Cancelled
		whole := result.Failure == nil && len(result.Missed) == 0
		if err != nil || ctx.Err() != nil || timedOut || whole {
			return result, err
		}
	}
	return result, nil
}

var errLacksBlender = errors.New("the editor found no Blender")

func (im Importer) attempt(ctx context.Context, terms guard.Terms, result *Result) error {
	game := result.Project
	private, cleared, err := im.borrowCleared(game, terms.Files)
	if err != nil {
		return err
	}
	defer private.Return()
	var said transcript
	ending, err := im.boot(ctx, terms, private, result, &said)
	if err != nil || ctx.Err() != nil {
		return err
	}
	result.Failure = im.judge(ending, said)
	if result.Failure != nil {
		return nil
	}
	if said.lacksBlender {
		return errors.Join(errLacksBlender, os.RemoveAll(cleared.marker)) // nothing was half imported
	}
	if err := errors.Join(im.markUnfinished(game), dropStale(game, private.Mirror, cleared.evicted)); err != nil {
		return errUnwritable(game, err)
	}
	im.State.Forget(recordName)
	brought, err := im.bringBack(game, private.Mirror, cleared.changed)
	if err != nil {
		return errUnwritable(game, err)
	}
	im.recordBarren(game, private.Mirror)
	result.Spared = append(result.Spared, brought.spared...)
	return im.conclude(result, brought.written)
}

func errUnwritable(game *project.Project, err error) error {
	return fmt.Errorf("the project needs an import, but its cache cannot be written: %w; make %s writable, or run on a copy", err, game.Dir)
}

func (im Importer) cacheDir(game *project.Project) string {
	return game.Abs(game.CacheDir(im.Engine.Major))
}

func (im Importer) marker(game *project.Project) string {
	return filepath.Join(im.cacheDir(game), unfinishedName)
}

func (im Importer) unfinished(game *project.Project) bool {
	_, err := os.Lstat(im.marker(game))
	return err == nil
}

func (im Importer) markUnfinished(game *project.Project) error {
	return errors.Join(im.makeCacheDir(game), os.WriteFile(im.marker(game), nil, 0o644))
}

// clearing is what was done to a cache before an import.
type clearing struct {
	// changed tells whether an asset or its settings have changed since the last import that gdgate knows of.
	changed func(asset string) bool
	evicted []string
	// marker is the one that was put in the project's own cache, or "".
	marker string
}

// borrowCleared returns a copy in whose cache nothing is stale. That cache is the project's own, unless the editor is open.
func (im Importer) borrowCleared(game *project.Project, guarded bool) (private *guard.Copy, cleared clearing, err error) {
	everything := im.unfinished(game)
	if im.isEditorOpen(game) {
		if private, err = im.Copies.Borrow(guard.ForImportingApart, guarded); err != nil {
			return nil, cleared, err
		}
		if cleared, err = im.clear(game, private.Dir, everything); err != nil {
			private.Return()
		}
		return private, cleared, err
	}
	if err := im.markUnfinished(game); err != nil {
		return nil, cleared, errUnwritable(game, err)
	}
	if cleared, err = im.clear(game, game.Dir, everything); err != nil {
		return nil, cleared, errUnwritable(game, err)
	}
	im.State.Forget(recordName)
	cleared.marker, cleared.evicted = im.marker(game), nil // they are gone from the project already
	private, err = im.Copies.Borrow(guard.ForImporting, guarded)
	return private, cleared, err
}

func (im Importer) clear(game *project.Project, dir string, everything bool) (cleared clearing, err error) {
	in, err := im.readInputs(game)
	if err != nil {
		return cleared, err
	}
	last := state.Load[record](im.State, recordName)
	everything = everything || last.Engine != "" && last.Engine != im.Engine.Version
	before := state.Load[map[string][2]tree.Sum](im.State, assetsName)
	cleared.changed = func(asset string) bool {
		old, known := before[asset]
		return known && old != in.assets[asset]
	}
	cleared.evicted, err = im.evict(game, dir, in, before, everything)
	return cleared, err
}

func (im Importer) boot(ctx context.Context, terms guard.Terms, private *guard.Copy, result *Result, said *transcript) (proc.Result, error) {
	game, editorDir := result.Project, filepath.Join(im.Supervisor.Scratch(), "editor")
	argv, err := im.command(private.Dir)
	if err != nil {
		return proc.Result{}, err
	}
	spec := proc.Spec{Argv: argv, Dir: private.Dir, Env: im.Engine.HeadlessEnviron()}
	err = terms.Confine(&spec, editorDir)
	if err == nil && im.Engine.Major > 3 && slices.ContainsFunc(game.Files, needsConverter) {
		err = im.Engine.LendConverters(editorDir)
	}
	if err != nil {
		return proc.Result{}, err
	}
	spec.LetWrite(private.Top, im.cacheDir(game))
	// The editor spends a fifth of a small import on its help, unless it finds that in its cache.
	if help := private.Top + ".cache"; os.MkdirAll(help, 0o755) == nil {
		spec.Env = append(spec.Env, "XDG_CACHE_HOME="+help)
		spec.LetWrite(help)
	}
	log := files.CreateLog(result.Log)
	defer log.Close()
	ctx, cancel := context.WithTimeout(ctx, im.Limit)
	defer cancel()
	errorStream := said.stream()
	defer errorStream.Flush()
	spec.Stdout, spec.Stderr = log.Stream(nil), io.MultiWriter(log.Stream(nil), errorStream)
	return im.Supervisor.Run(ctx, spec)
}
