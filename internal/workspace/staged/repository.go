package staged

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"gdgate/internal/sys/files"
	"gdgate/internal/sys/git"
	"gdgate/internal/sys/tree"
)

// addRepositories gives the snapshot and each of its submodules a .git, so that a suite which asks git
// hears of the staged tree. The next pruning removes them, with whatever a suite did there.
func (s *Snapshot) addRepositories(ctx context.Context) error {
	// The snapshot lies in the user's git directory. This ends git's search before it gets there, even if a suite removes the .git below.
	if err := files.Write(filepath.Join(s.home, ".git"), []byte("gitdir: none\n")); err != nil {
		return err
	}
	for dir, object := range s.held.Sources {
		if err := s.addRepository(ctx, dir, object); err != nil {
			return fmt.Errorf("cannot make the repository that suites see in the staged snapshot; delete %s and try again: %w", s.home, err)
		}
	}
	if s.held.Indexed {
		return nil
	}
	s.held.Indexed = true
	return s.save()
}

func (s *Snapshot) addRepository(ctx context.Context, dir, object string) (err error) {
	repo, isModule := s.repo, dir != "."
	if isModule {
		repo, err = s.repo.Submodule(ctx, dir)
		if err != nil {
			return nil // it was removed since its files were written, and they are still right
		}
	}
	if err := os.MkdirAll(s.Path(dir), 0o777); err != nil {
		return err
	}
	index := filepath.Join(s.home, fmt.Sprintf("index-%.8x", sha256.Sum256([]byte(dir))))
	if !s.held.Indexed || tree.OwnStampOf(index) == (tree.Stamp{}) {
		if err := repo.WriteIndex(ctx, object, s.Path(dir), index); err != nil {
			return err
		}
	}
	return repo.MakeStandIn(ctx, git.StandIn{Dir: s.Path(dir), Index: index, Tree: object, Detached: isModule})
}
