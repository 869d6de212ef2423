// Package staged keeps a private copy of what git is about to commit. The copy lasts between runs, so
// that unchanged files keep their times and the engine keeps its import cache. It never touches the
// working tree or the index.
package staged

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/internal/plan"
	"gdgate/internal/sys/git"
	"gdgate/internal/sys/state"
	"gdgate/internal/sys/tree"
)

// Snapshot is the staged tree of one working tree, locked until Close.
type Snapshot struct {
	repo    *git.Repo
	home    string
	release func()
	held    manifest
	tree    string
	// limits tells the user what the snapshot holds.
	limits string
	// updates counts the times that files were written or dropped.
	updates int
	// unavailable holds the submodules whose commit this clone lacks, with the cause.
	unavailable map[string]error
}

// Open brings the snapshot up to date. If another run is using it, Open calls waiting, and waits.
func Open(ctx context.Context, repo *git.Repo, waiting func()) (*Snapshot, error) {
	home := filepath.Join(repo.GitDir, "gdgate")
	s := &Snapshot{repo: repo, home: home, limits: "--staged sees only what `git add` has staged"}
	if err := s.acquire(ctx, waiting); err != nil {
		return nil, fmt.Errorf("cannot lock the staged snapshot: %w", err)
	}
	if err := s.refresh(ctx); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Snapshot) acquire(ctx context.Context, waiting func()) (err error) {
	if err := os.MkdirAll(s.home, 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(s.home, plan.CeilingFile), nil, 0o666); err != nil {
		return err
	}
	s.release, err = state.Lock(ctx, filepath.Join(s.home, "lock"), waiting)
	return err
}

// Close lets the next run in.
func (s *Snapshot) Close() { s.release() }

// Root is the snapshot's counterpart of the working tree's root.
func (s *Snapshot) Root() string { return filepath.Join(s.home, "staged") }

// Path returns the snapshot's counterpart of a path from the root.
func (s *Snapshot) Path(name string) string { return filepath.Join(s.Root(), filepath.FromSlash(name)) }

// ID changes whenever any file of the snapshot does, inside the project or not.
func (s *Snapshot) ID() string {
	var copies []string
	for name, file := range s.held.Files {
		if file.Copied {
			copies = append(copies, name+" "+file.Content)
		}
	}
	slices.Sort(copies)
	return fmt.Sprint(s.tree, slices.Sorted(maps.Keys(s.unavailable)), copies)
}

// RequireSubmodules refuses if the folder dir, from the root, lacks files because a submodule is not there.
// Submodules elsewhere in the repository may be absent, as they may in CI.
func (s *Snapshot) RequireSubmodules(dir string) error {
	for _, module := range slices.Sorted(maps.Keys(s.unavailable)) {
		if within(dir, module) || within(module, dir) {
			return fmt.Errorf("%w\nthe staged commit of the submodule %s is not in this clone; run `git submodule update --init --recursive`",
				s.unavailable[module], module)
		}
	}
	return nil
}

func within(dir, name string) bool { return dir == "." || strings.HasPrefix(name+"/", dir+"/") }

func (s *Snapshot) refresh(ctx context.Context) error {
	tree, err := s.repo.StagedTree(ctx)
	if err != nil {
		return err
	}
	s.tree = tree
	if err := s.load(); err != nil {
		return err
	}
	if tree == s.held.Tree && s.held.Sources != nil {
		if stale, err := s.prune(s.held.Files); err != nil || len(stale) == 0 {
			return err
		}
	}

	list := listing{files: fileSet{}, unavailable: map[string]error{}}
	if err := list.add(ctx, s.repo, ".", tree); err != nil {
		return err
	}
	s.unavailable = list.unavailable
	s.keepCopies(list.files)
	s.held.Indexed = false
	s.held.Sources = map[string]string{}
	for _, source := range list.sources {
		s.held.Sources[source.dir] = source.tree
	}
	if len(list.unavailable) > 0 {
		tree = "" // the next run must look for them again
	}
	return s.update(tree, list.files, func(stale []string) error { return list.checkout(ctx, s.Root(), stale) })
}

// update makes the snapshot hold the wanted fileSet, with write to supply those that are missing or differ.
func (s *Snapshot) update(treeID string, wanted fileSet, write func(stale []string) error) error {
	stale, err := s.prune(wanted)
	if err != nil {
		return err
	}
	if len(stale) == 0 && treeID == s.held.Tree && len(wanted) == len(s.held.Files) {
		return nil
	}
	s.updates++
	// Saved before writing too, so that after a kill no half-written file passes for the engine's own.
	s.held.Tree, s.held.Files = "", wanted
	if err := s.save(); err != nil {
		return err
	}
	if err := write(stale); err != nil {
		return err
	}
	for _, name := range stale {
		file := wanted[name]
		file.Written = tree.OwnStampOf(s.Path(name))
		wanted[name] = file
	}
	s.held.Tree = treeID
	return s.save()
}

// folders returns every folder that holds one of the files.
func (f fileSet) folders() map[string]bool {
	folders := map[string]bool{".": true}
	for name := range f {
		for dir := path.Dir(name); !folders[dir]; dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	return folders
}
