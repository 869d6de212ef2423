package staged

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path"
	"path/filepath"

	"gdgate/internal/sys/git"
)

// listing is every file of the staged tree and of its submodules, at the commits that it names.
type listing struct {
	files       fileSet
	sources     []source
	unavailable map[string]error
}

// source is the repository that supplies the files below dir.
type source struct {
	repo      *git.Repo
	dir, tree string
	entries   []git.Entry
}

func (l *listing) add(ctx context.Context, repo *git.Repo, dir, tree string) error {
	entries, err := repo.Entries(ctx, tree)
	if err != nil {
		return err
	}
	l.sources = append(l.sources, source{repo: repo, dir: dir, tree: tree, entries: entries})

	attributes := attributesDigest(entries)
	for _, entry := range entries {
		name := path.Join(dir, entry.Path)
		if !entry.IsSubmodule() {
			l.files[name] = file{Content: entry.Mode + entry.Object + attributes}
			continue
		}
		module, err := repo.Submodule(ctx, entry.Path)
		if err == nil {
			err = l.add(ctx, module, name, entry.Object)
		}
		if err != nil {
			l.unavailable[name] = err
		}
	}
	return context.Cause(ctx)
}

// attributesDigest covers the .gitattributes files, which decide how a blob becomes a file.
func attributesDigest(entries []git.Entry) string {
	digest := sha256.New()
	for _, entry := range entries {
		if path.Base(entry.Path) == ".gitattributes" {
			fmt.Fprintln(digest, entry.Object, entry.Path)
		}
	}
	return string(digest.Sum(nil)[:8])
}

// checkout writes those of the names that come from git.
func (l *listing) checkout(ctx context.Context, root string, names []string) error {
	needed := make(map[string]bool, len(names))
	for _, name := range names {
		needed[name] = true
	}
	for _, source := range l.sources {
		var paths []string
		for _, entry := range source.entries {
			if !entry.IsSubmodule() && needed[path.Join(source.dir, entry.Path)] {
				paths = append(paths, entry.Path)
			}
		}
		if len(paths) == 0 {
			continue
		}
		if err := source.repo.Checkout(ctx, source.tree, filepath.Join(root, filepath.FromSlash(source.dir)), paths); err != nil {
			return fmt.Errorf("in %s: %w", source.repo.Top, err)
		}
	}
	return nil
}
