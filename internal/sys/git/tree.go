package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"gdgate/internal/sys/files"
)

// Entry is a file, symbolic link or submodule of a tree.
type Entry struct {
	Mode   string
	Object string // a blob, or a submodule's commit
	Path   string // from the root, with forward slashes
}

func (e Entry) IsSubmodule() bool { return e.Mode == "160000" }

// StagedTree returns the tree that a commit would record now.
func (r *Repo) StagedTree(ctx context.Context) (tree string, err error) {
	// write-tree locks and rewrites the index that it reads, so it gets a copy.
	err = r.withPrivateIndex(r.Top, func(c call, index string) error {
		content, err := os.ReadFile(r.index)
		if err == nil {
			err = os.WriteFile(index, content, 0o600)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if tree, err = c.line(ctx, "write-tree"); err != nil {
			return fmt.Errorf("%w\nwhat is staged cannot be committed; resolve any conflict that `git status` shows", err)
		}
		return nil
	})
	return tree, err
}

// Entries lists everything in a tree or commit.
func (r *Repo) Entries(ctx context.Context, tree string) ([]Entry, error) {
	out, err := r.call().run(ctx, "ls-tree", "-r", "-z", "--full-tree", tree)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for _, record := range splitNUL(out) {
		head, path, _ := strings.Cut(record, "\t")
		fields := strings.Fields(head)
		if len(fields) != 3 {
			return nil, fmt.Errorf("git ls-tree printed an entry that gdgate cannot read: %q", record)
		}
		entries = append(entries, Entry{Mode: fields[0], Object: fields[2], Path: path})
	}
	return entries, nil
}

// Checkout writes the given files of a tree or commit into dir, as a clone would have them: with
// line endings converted and Git LFS content in place. It downloads nothing.
func (r *Repo) Checkout(ctx context.Context, tree, dir string, paths []string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return r.withPrivateIndex(dir, func(c call, _ string) error {
		if _, err := c.run(ctx, "read-tree", "--no-recurse-submodules", tree); err != nil {
			return err
		}
		c.stdin = joinNUL(paths)
		if _, err := c.run(ctx, "checkout-index", "--force", "-z", "--stdin"); err != nil {
			return fmt.Errorf("%w\nthe staged files cannot all be written; if this clone lacks their content, fetch it, e.g. with `git lfs pull`", err)
		}
		return nil
	})
}

// withPrivateIndex prepares calls that work on dir with an empty index of their own, and that can neither
// run the user's hooks nor reach the network.
func (r *Repo) withPrivateIndex(dir string, use func(c call, index string) error) error {
	scratch, err := files.NewTempDir("gdgate-git-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)

	index := filepath.Join(scratch, "index")
	return use(call{
		dir: dir,
		env: []string{
			"GIT_DIR=" + r.GitDir, "GIT_WORK_TREE=" + dir, "GIT_INDEX_FILE=" + index,
			"GIT_ALLOW_PROTOCOL=none", "GIT_LFS_SKIP_SMUDGE=0",
		},
		config: []string{
			"core.hooksPath=" + scratch, "core.fsmonitor=false", "core.splitIndex=false",
			"core.sparseCheckout=false", "index.sparse=false",
			// Git LFS has no offline switch, so its server is an empty folder.
			"lfs.url=file:///" + strings.TrimPrefix(filepath.ToSlash(scratch), "/"),
		},
	}, index)
}

// HeadTree returns the tree of the commit that is checked out.
func (r *Repo) HeadTree(ctx context.Context) (string, error) {
	return r.call().line(ctx, "rev-parse", "--verify", "HEAD^{tree}")
}

// NotIgnored lists, from the root, the files that are tracked or could be added. A repository that lies
// in this one without being a submodule is listed as its folder, with a closing slash.
func (r *Repo) NotIgnored(ctx context.Context) ([]string, error) {
	tracked, err := r.call().run(ctx, "ls-files", "-z", "--cached", "--recurse-submodules")
	if err != nil {
		return nil, err
	}
	others, err := r.call().run(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	return splitNUL(tracked + others), err
}

// IsLink reports whether an entry is a symbolic link.
func (e Entry) IsLink() bool { return e.Mode == "120000" }
