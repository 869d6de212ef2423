package staged

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"strings"

	"gdgate/internal/plan"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/tree"
	"gdgate/suites"
)

// Plan loads the staged project that a run in dir, from the root, would find.
func (s *Snapshot) Plan(ctx context.Context, dir string) (p *plan.Plan, err error) {
	if p, err = s.loadWithCopies(ctx, dir); err != nil {
		// A missing submodule may be why there is no project.
		if missing := s.RequireSubmodules(dir); missing != nil {
			return nil, missing
		}
		return nil, errors.New(s.limits + ", and in that:\n" + strings.ReplaceAll(err.Error(), s.Root(), s.repo.Top))
	}
	root, _ := s.name(p.Root)
	if err := s.RequireSubmodules(root); err != nil {
		return nil, err
	}
	if p.Project != nil {
		game, inside := s.name(p.Project.Dir)
		if !inside {
			return nil, fmt.Errorf("`project` in %s leads out of what is staged; name the project by a relative path inside the repository", plan.ConfigFile)
		}
		if err := s.RequireSubmodules(game); err != nil {
			return nil, err
		}
	}
	// An engine that is kept in the repository is seldom committed.
	if name, inside := s.name(p.Godot); inside && tree.OwnStampOf(p.Godot) == (tree.Stamp{}) {
		p.Godot = s.workingPath(name)
	}
	if err := s.addRepositories(ctx); err != nil {
		return nil, err
	}
	p.Workspace = plan.Workspace{UserRoot: s.workingPath(root), Surroundings: s.ID(), AfterImport: s.NoteImport}
	return p, nil
}

// loadWithCopies has to load before it knows what to copy, and loads again only if the copies then change.
func (s *Snapshot) loadWithCopies(ctx context.Context, dir string) (*plan.Plan, error) {
	p, err := s.loadPlan(dir)
	if before := s.updates; err != nil {
		// The last run's copies may be the cause.
		if s.CopyIgnored(ctx, ".", nil) != nil || s.updates == before {
			return nil, err
		}
		if p, err = s.loadPlan(dir); err != nil {
			return nil, err
		}
	}
	before := s.updates
	root, _ := s.name(p.Root)
	if err := s.CopyIgnored(ctx, root, p.StagedCopy); err != nil || s.updates == before {
		return p, err
	}
	return s.loadPlan(dir)
}

func (s *Snapshot) loadPlan(dir string) (*plan.Plan, error) {
	start := dir
	for info, err := os.Stat(s.Path(start)); start != "." && (err != nil || !info.IsDir()); info, err = os.Stat(s.Path(start)) {
		start = path.Dir(start)
	}
	p, err := suites.Load(s.Path(start))
	if err != nil {
		return nil, err
	}
	// From a folder with nothing staged, a project above is the user's, but one elsewhere is not.
	if root, inside := s.name(p.Root); !inside || start != dir && !within(root, dir) {
		return nil, fmt.Errorf("there is no project in %s; stage its files, or name another with -C", s.workingPath(dir))
	}
	return p, nil
}

// name is the inverse of Path.
func (s *Snapshot) name(path string) (name string, inside bool) {
	return files.Within(s.Root(), path)
}
