package staged

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"

	"github.com/bmatcuk/doublestar/v4"

	"gdgate/internal/sys/files"
	"gdgate/internal/sys/tree"
)

// CopyIgnored makes the snapshot hold the working tree's files that match the patterns and that git ignores,
// such as a built GDExtension, and no other such files. Patterns start at dir, from the root, and one that
// names a folder takes all of it. A match that git does not ignore is left out, like any file never added.
func (s *Snapshot) CopyIgnored(ctx context.Context, dir string, patterns []string) error {
	wanted := maps.Clone(s.held.Files)
	maps.DeleteFunc(wanted, func(_ string, f file) bool { return f.Copied })
	if len(patterns) == 0 && len(wanted) == len(s.held.Files) {
		return nil
	}

	matches, err := s.unstagedMatches(dir, patterns, wanted)
	if err != nil {
		return err
	}
	ignored, err := s.repo.Ignored(ctx, matches)
	if err != nil {
		return err
	}
	hasher := tree.NewHasher(filepath.Join(s.home, "sums"))
	defer hasher.Save()
	stamps := map[string]tree.Stamp{}
	for _, source := range tree.Stat(s.repo.Top, ignored) {
		sum, err := hasher.Sum(s.repo.Top, source)
		if err != nil {
			return fmt.Errorf("cannot read %s, which [staged] copy names: %w", source.Path, err)
		}
		stamps[source.Path] = source.Stamp
		wanted[source.Path] = file{Copied: true, Content: fmt.Sprintf("%x %v", sum, source.Stamp.Mode)}
	}
	return s.update(s.held.Tree, wanted, func(stale []string) error {
		for _, name := range stale {
			if !wanted[name].Copied {
				return fmt.Errorf("%s changed while the staged snapshot was being made; try again", s.Path(name))
			}
			if err := s.copyIn(name); err != nil {
				return fmt.Errorf("cannot copy %s, which [staged] copy names: %w", name, err)
			}
			if now, _ := tree.StampOf(s.workingPath(name)); now.Changed != stamps[name].Changed {
				return fmt.Errorf("%s changed while it was being copied; try again", name)
			}
		}
		return nil
	})
}

// keepCopies carries the last run's copies over, since only the staged configuration can say which are still wanted.
func (s *Snapshot) keepCopies(staged fileSet) {
	folders := staged.folders()
	for name, held := range s.held.Files {
		if held.Copied && !folders[name] && !staged.covers(name) {
			staged[name] = held
		}
	}
}

// covers reports whether name, or a folder on the way to it, is one of the files.
func (f fileSet) covers(name string) bool {
	for ; name != "."; name = path.Dir(name) {
		if _, found := f[name]; found {
			return true
		}
	}
	return false
}

func (s *Snapshot) unstagedMatches(dir string, patterns []string, staged fileSet) (names []string, err error) {
	for _, pattern := range patterns {
		// Folder names may hold glob characters, so only the pattern's own part is matched.
		base, glob := doublestar.SplitPattern(path.Clean(pattern))
		if base = path.Join(dir, base); path.IsAbs(pattern) || filepath.IsAbs(pattern) || !fs.ValidPath(base) || glob == ".." {
			return nil, fmt.Errorf("[staged] copy: %q is outside the repository; name files inside it", pattern)
		}
		collect := func(match string, _ fs.DirEntry) error {
			if name := path.Join(base, match); !staged.covers(name) && !within(".git", name) {
				names = append(names, name)
			}
			return nil
		}
		for _, glob := range []string{glob, path.Join(glob, "**/*")} {
			err := doublestar.GlobWalk(os.DirFS(s.workingPath(base)), glob, collect, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
			if err != nil {
				return nil, fmt.Errorf("[staged] copy: %q: %w", pattern, err)
			}
		}
	}
	return names, nil
}

func (s *Snapshot) workingPath(name string) string {
	return filepath.Join(s.repo.Top, filepath.FromSlash(name))
}

// copyIn copies rather than links, so that no suite can write through to the working tree.
func (s *Snapshot) copyIn(name string) error {
	if err := os.MkdirAll(filepath.Dir(s.Path(name)), 0o777); err != nil {
		return err
	}
	return files.Copy(s.workingPath(name), s.Path(name))
}
