package staged

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/sys/git"
	"gdgate/internal/sys/tree"
)

// hollowFrom is the size from which a rehearsal has an empty file in an asset's place. Planning reads none.
const hollowFrom = 64 << 10

// Rehearse makes, in the empty folder home, a snapshot of what would be staged after `git add --all`.
// It is good for Plan, not for a run. It writes nothing in the repository.
func Rehearse(ctx context.Context, repo *git.Repo, home string) (*Snapshot, error) {
	s := &Snapshot{repo: repo, home: home, unavailable: map[string]error{}, release: func() {}, limits: "the hook sees only what git does not ignore"}
	if err := s.load(); err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(home, plan.CeilingFile), nil, 0o666); err != nil {
		return nil, err
	}
	wanted := fileSet{}
	if err := s.listAddable(ctx, repo, ".", wanted); err != nil {
		return nil, err
	}
	return s, s.update("", wanted, func(names []string) error {
		for _, name := range names {
			if err := s.sketch(name); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Snapshot) listAddable(ctx context.Context, repo *git.Repo, dir string, wanted fileSet) error {
	names, err := repo.NotIgnored(ctx)
	for _, listed := range names {
		name := path.Join(dir, listed)
		switch stamp := tree.OwnStampOf(s.workingPath(name)); {
		case stamp.Mode.IsDir(): // a submodule that is not checked out, or a repository that would become one
			module, err := repo.Submodule(ctx, strings.TrimSuffix(listed, "/"))
			if err == nil {
				err = s.listAddable(ctx, module, name, wanted)
			}
			if err != nil {
				s.unavailable[name] = err
			}
		case stamp != tree.Stamp{}:
			wanted[name] = file{}
		}
	}
	return err
}

func (s *Snapshot) sketch(name string) error {
	if err := os.MkdirAll(filepath.Dir(s.Path(name)), 0o777); err != nil {
		return err
	}
	if target, err := os.Readlink(s.workingPath(name)); err == nil {
		return os.Symlink(target, s.Path(name))
	}
	stamp := tree.OwnStampOf(s.workingPath(name))
	isRead := project.IsCode(name) || slices.Contains([]string{".godot", ".toml", ".lock", ".json", ".cfg"}, path.Ext(name))
	if stamp.Size < hollowFrom || isRead {
		return s.copyIn(name)
	}
	return os.WriteFile(s.Path(name), nil, stamp.Mode.Perm())
}
