// Package since tells which files and lines a branch has changed.
package since

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gdgate/internal/sys/git"
)

// Changes is what this branch has changed, committed or not. The zero value takes every line for changed.
type Changes struct {
	// Commit is where the branch left the other.
	Commit string

	repo  *git.Repo
	files map[string]git.Difference
}

// Lines reports whether any line from first to last has changed.
type Lines func(first, last int) bool

// Find starts where the branch left rev, so that what others have changed on rev since does not count.
// With no rev, it returns the zero value.
func Find(ctx context.Context, dir, rev string) (c Changes, err error) {
	if rev == "" {
		return c, nil
	}
	if err = c.read(ctx, dir, rev); err != nil {
		err = fmt.Errorf("--since: %w", err)
	}
	return c, err
}

func (c *Changes) read(ctx context.Context, dir, rev string) (err error) {
	if c.repo, err = git.Open(ctx, dir); err != nil {
		return err
	}
	if c.Commit, err = c.repo.Commit(ctx, rev); err != nil {
		return err
	}
	if c.Commit, err = c.repo.ForkPoint(ctx, c.Commit); err != nil {
		return err
	}
	differences, err := c.repo.DifferencesFrom(ctx, c.Commit)
	c.files = map[string]git.Difference{}
	for _, file := range differences {
		c.files[strings.TrimSuffix(file.Path, "/")] = file
	}
	return err
}

// Files lists what has changed, in the order of the paths.
func (c Changes) Files() []git.Difference {
	return slices.SortedFunc(maps.Values(c.files), func(a, b git.Difference) int { return strings.Compare(a.Path, b.Path) })
}

// In takes an absolute path. Every line has changed where git cannot tell, as in a submodule that has moved.
func (c Changes) In(ctx context.Context, path string) (Lines, error) {
	if c.repo == nil {
		return func(int, int) bool { return true }, nil
	}
	name, err := c.repo.Rel(path)
	file, changed := c.files[name]
	if changed && !file.Untracked {
		lines, err := c.repo.ChangedLines(ctx, c.Commit, file)
		return func(first, last int) bool {
			for first < last && !lines[first] {
				first++
			}
			return lines[first]
		}, err
	}
	for dir := name; strings.Contains(dir, "/") && !changed; {
		dir = dir[:strings.LastIndexByte(dir, '/')]
		_, changed = c.files[dir]
	}
	return func(int, int) bool { return changed || err != nil }, nil
}
