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
	"gdgate/internal/godot/project"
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
func Records() []string { return []string{recordName, assetsName} }

// Importer keeps one project's import cache fresh.
type Importer struct {
	Supervisor *proc.Supervisor
	Engine     godot.Engine
	State      *state.Dir
	Hasher     *tree.Hasher
	Limit      time.Duration
	// Own names gdgate's files in the project, which no game needs imported.
	Own []string
}

// record is the state in which the last whole import left things.
type record struct {
	Engine, Inputs, Cache string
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
	// KeptProjectFile is where a project.godot that changed during the import was put aside, or "".
	KeptProjectFile string
}

// Needed says why an import must run, or "" if it provably need not.
func (im Importer) Needed(game *project.Project) (string, error) {
	if im.unfinished(game) {
		return "the last import did not finish", nil
	}
	in, cache, err := im.survey(game)
	last := state.Load[record](im.State, recordName)
	switch {
	case err != nil:
		return "", err
	case cache == "" && in.empty, last == record{im.Engine.Version, in.digest, cache}:
		return "", nil
	case cache == "":
		return "nothing is imported yet", nil
	case last.Engine == "":
		return "the cache is of unknown age", nil
	case last.Engine != im.Engine.Version:
		return "the engine changed", nil
	case last.Inputs != in.digest:
		return "classes, assets or settings changed", nil
	}
	return "the engine's cache changed", nil
}

// Run imports the project.
func (im Importer) Run(ctx context.Context, game *project.Project) (Result, error) {
	result := Result{Project: game, Log: im.State.Path("logs", "_import.log")}
	// An import is done over once if it crashed, since extensions are known to crash only the first
	// one, or if it may have missed an asset.
	for range 2 {
		if err := im.prepare(result.Project); err != nil {
			return result, fmt.Errorf("the project needs an import, but its cache cannot be written: %w; make %s writable, or run on a copy", err, game.Dir)
		}
		var said transcript
		ending, err := im.boot(ctx, result.Project, &result, &said)
		if err != nil || ctx.Err() != nil {
			return result, err
		}
		if result.Failure = im.judge(ending, said); result.Failure == nil && said.lacksBlender {
			return result, errors.Join(errNoBlender(game), os.Remove(im.marker(game))) // nothing was half imported
		} else if result.Failure == nil {
			err = im.conclude(&result)
		}
		if err != nil || ending.Ending() == proc.Cancelled || result.Failure == nil && len(result.Missed) == 0 {
			return result, err
		}
	}
	return result, nil
}

func (im Importer) marker(game *project.Project) string {
	return filepath.Join(game.Dir, im.Engine.CacheDir(), unfinishedName)
}

func (im Importer) unfinished(game *project.Project) bool {
	_, err := os.Lstat(im.marker(game))
	return err == nil
}

func (im Importer) prepare(game *project.Project) error {
	in, err := im.readInputs(game)
	if err != nil {
		return err
	}
	last := state.Load[record](im.State, recordName)
	everything := im.unfinished(game) || last.Engine != "" && last.Engine != im.Engine.Version
	if err := os.MkdirAll(filepath.Dir(im.marker(game)), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(im.marker(game), nil, 0o644); err != nil {
		return err
	}
	im.State.Forget(recordName)
	return im.evict(game, in, state.Load[map[string][2]tree.Sum](im.State, assetsName), everything)
}

func (im Importer) boot(ctx context.Context, game *project.Project, result *Result, said *transcript) (proc.Result, error) {
	editorDir := filepath.Join(im.Supervisor.Scratch(), "editor")
	env, err := godot.PrivateEditorDirs(editorDir)
	if err == nil && im.Engine.Major > 3 && slices.ContainsFunc(game.Files, needsConverter) {
		err = im.Engine.LendConverters(editorDir)
	}
	if err != nil {
		return proc.Result{}, err
	}
	dir, finish, err := im.shield(game, result)
	if err != nil {
		return proc.Result{}, err
	}
	argv, err := im.command(dir)
	if err != nil {
		return proc.Result{}, err
	}
	log := files.CreateLog(result.Log)
	defer log.Close()
	ctx, cancel := context.WithTimeout(ctx, im.Limit)
	defer cancel()
	errorStream := said.stream()
	defer errorStream.Flush()
	stdout, stderr := log.Stream(nil), io.MultiWriter(log.Stream(nil), errorStream)
	ending, err := im.Supervisor.Run(ctx, proc.Spec{
		Argv: argv, Dir: dir, Env: append(im.Engine.HeadlessEnviron(), env...), Stdout: stdout, Stderr: stderr,
	})
	return ending, errors.Join(err, finish())
}
