package failsbefore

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

	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/session"
	"gdgate/internal/sys/git"
	"gdgate/internal/sys/tree"
	"gdgate/internal/workspace/replica"
	"gdgate/suites"
)

// past is how the project differed at a commit. Its paths are the user's own, absolute.
type past struct {
	repo   *git.Repo
	commit string
	// differs has each file that is not the same today, and held those of them that the commit has.
	differs map[string]bool
	held    map[string]git.Entry
	// moved has the files that were only renamed.
	moved map[string]bool
}

func readPast(ctx context.Context, s *session.Session, rev string) (p past, err error) {
	p = past{differs: map[string]bool{}, held: map[string]git.Entry{}, moved: map[string]bool{}}
	if p.repo, err = git.Open(ctx, s.Plan.Root); err != nil {
		return p, err
	}
	var folders []string
	for _, folder := range s.Folders() {
		name, err := p.repo.Rel(folder)
		if err != nil {
			return p, fmt.Errorf("%w; keep %s and the project in one repository", err, plan.ConfigFile)
		}
		folders = append(folders, strings.TrimPrefix(name+"/", "./"))
	}
	if p.commit, err = p.repo.Commit(ctx, rev); err != nil {
		return p, err
	}
	differences, err := p.repo.DifferencesFrom(ctx, p.commit)
	if err != nil {
		return p, err
	}
	for _, difference := range differences {
		for _, name := range []string{difference.Path, difference.From} {
			if name != "" && slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(name, folder) }) && !isCache(name) {
				p.differs[p.abs(name)] = true
			}
		}
		p.moved[p.abs(difference.Path)] = difference.OnlyRenamed
	}
	entries, err := p.repo.Entries(ctx, p.commit)
	for _, entry := range entries {
		if p.differs[p.abs(entry.Path)] {
			p.held[p.abs(entry.Path)] = entry
		}
	}
	return p, err
}

func (p past) abs(name string) string { return filepath.Join(p.repo.Top, filepath.FromSlash(name)) }

// isCache is true for what the engine and gdgate keep, in a repository that does not ignore it.
func isCache(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), tree.IsCache)
}

func (p past) edited(file string) bool { return p.differs[file] && !p.moved[file] }

// revert puts back, in the copy, every file that does no testing. It keeps a submodule, and a link,
// which might lead out of the copy, as they are today.
func (p past) revert(ctx context.Context, s *session.Session, private *session.Copy, sides plan.Sides) (reverted, kept []string, err error) {
	var restore []string
	for _, file := range slices.Sorted(maps.Keys(p.differs)) {
		entry, held := p.held[file]
		switch {
		case sides.Tests(file), !held && p.describesUnchanged(file):
			continue
		case held && (entry.IsSubmodule() || entry.IsLink()):
			kept = append(kept, file)
			continue
		case held:
			restore = append(restore, entry.Path)
		}
		reverted = append(reverted, file)
		if err := remove(private.Path(file), private.Root()); err != nil {
			return nil, nil, err
		}
	}
	old, err := p.checkout(ctx, s, restore...)
	for _, name := range restore {
		to := private.Path(p.abs(name))
		err = errors.Join(err, os.MkdirAll(filepath.Dir(to), 0o755), os.Rename(filepath.Join(old, name), to))
	}
	return reverted, kept, err
}

// describesUnchanged spots what the import wrote beside a file that stays. Removing it would only cost another import.
func (p past) describesUnchanged(file string) bool {
	source := strings.TrimSuffix(file, filepath.Ext(file))
	_, held := p.held[source]
	return project.IsSidecar(file) && (held || !p.differs[source])
}

// remove takes with it the folders that it leaves empty, as git would.
func remove(path, root string) error {
	if _, err := os.Lstat(path); err != nil {
		return nil // it is gone already, or a file stands where its folder was
	}
	if err := os.RemoveAll(path); err != nil {
		return err
	}
	for dir := filepath.Dir(path); dir != root && isEmptyFolder(dir) && os.Remove(dir) == nil; {
		dir = filepath.Dir(dir)
	}
	return nil
}

func isEmptyFolder(dir string) bool {
	info, err := os.Lstat(dir)
	entries, _ := os.ReadDir(dir)
	return err == nil && info.Mode()&fs.ModeDir != 0 && len(entries) == 0
}

func (p past) checkout(ctx context.Context, s *session.Session, names ...string) (dir string, err error) {
	if dir, err = os.MkdirTemp(s.Scratch(), "past-"); err != nil || len(names) == 0 {
		return dir, err
	}
	if err := p.repo.Checkout(ctx, p.commit, dir, names); err != nil {
		return "", fmt.Errorf("%w\nthe files of %.12s cannot all be written; fetch their content first", err, p.commit)
	}
	return dir, nil
}

// reconfigured tells the suites that the commit's configuration did not have, or ran in another way.
func (p past) reconfigured(ctx context.Context, s *session.Session, private *session.Copy) (func(plan.Suite) bool, error) {
	none := func(plan.Suite) bool { return false }
	config := filepath.Join(s.Plan.Root, plan.ConfigFile)
	if !p.differs[config] || !s.Plan.Configured {
		return none, nil
	}
	var before []byte
	if entry, held := p.held[config]; held {
		dir, err := p.checkout(ctx, s, entry.Path)
		if err != nil {
			return nil, err
		}
		before, _ = os.ReadFile(filepath.Join(dir, entry.Path))
	}
	today, err := os.ReadFile(private.Path(config))
	if err = errors.Join(err, replica.Write(private.Path(config), before)); err != nil {
		return nil, err
	}
	earlier, loadErr := suites.Load(private.Root())
	if err := replica.Write(private.Path(config), today); err != nil || loadErr != nil {
		return none, err // a configuration that does not fit today's files leaves the suites' own files to decide
	}
	return func(suite plan.Suite) bool { return !slices.ContainsFunc(earlier.Suites, suite.RunsLike) }, nil
}
