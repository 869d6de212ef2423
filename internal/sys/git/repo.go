package git

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Repo is one working tree of a repository. Its paths are absolute and free of symbolic links.
type Repo struct {
	Top    string // the root of the working tree
	GitDir string // this working tree's own git directory
	index  string
}

// Open finds the working tree that holds dir. Inside a hook it is the one that is committing, with the
// index that git is about to commit: `commit -a` and `commit PATH` use a temporary one.
func Open(ctx context.Context, dir string) (*Repo, error) {
	if repo := committing(ctx); repo != nil {
		if _, err := repo.Rel(dir); err == nil {
			return repo, nil
		}
	}
	return discover(ctx, call{dir: dir})
}

// committing returns the working tree that git's variables describe, if they describe one.
func committing(ctx context.Context) *Repo {
	gitDir, index := os.Getenv("GIT_DIR"), os.Getenv("GIT_INDEX_FILE")
	if gitDir == "" && index == "" {
		return nil
	}
	// With GIT_DIR alone git takes the current folder for the root, which is wrong once a hook has
	// changed folder. So the variables count only where they lead to another repository.
	repo, err := discover(ctx, call{})
	if gitDir != "" && (err != nil || !sameFile(repo.GitDir, gitDir)) {
		env := []string{"GIT_DIR=" + gitDir}
		if top := os.Getenv("GIT_WORK_TREE"); top != "" {
			env = append(env, "GIT_WORK_TREE="+top)
		}
		repo, err = discover(ctx, call{env: env})
	}
	if err != nil {
		return nil
	}
	if filepath.IsAbs(index) {
		repo.index = index
	} else if index != "" {
		repo.index = filepath.Join(repo.Top, index)
	}
	return repo
}

func discover(ctx context.Context, c call) (*Repo, error) {
	out, err := c.line(ctx, "rev-parse", "--show-toplevel", "--absolute-git-dir")
	if err != nil {
		return nil, fmt.Errorf("%w\n%s is in no git working tree that can be used; run this inside one, or run `git init`", err, c.dir)
	}
	top, gitDir, _ := strings.Cut(out, "\n")
	if top, err = filepath.EvalSymlinks(top); err != nil {
		return nil, err
	}
	if gitDir, err = filepath.EvalSymlinks(gitDir); err != nil {
		return nil, err
	}
	return &Repo{Top: top, GitDir: gitDir, index: filepath.Join(gitDir, "index")}, nil
}

// Submodule opens the submodule that is checked out at path, from the root.
func (r *Repo) Submodule(ctx context.Context, path string) (*Repo, error) {
	dir := filepath.Join(r.Top, filepath.FromSlash(path))
	if _, err := os.Stat(filepath.Join(dir, ".git")); err != nil {
		return nil, fmt.Errorf("it is not checked out: %w", err)
	}
	return discover(ctx, call{dir: dir})
}

// Rel returns the path of an existing file from the root, with forward slashes.
func (r *Repo) Rel(path string) (string, error) {
	resolved, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	if resolved, err = filepath.EvalSymlinks(resolved); err != nil {
		return "", err
	}
	rel, err := filepath.Rel(r.Top, resolved)
	if err != nil || !filepath.IsLocal(rel) {
		return "", fmt.Errorf("%s is outside the working tree %s", path, r.Top)
	}
	return filepath.ToSlash(rel), nil
}

// Ignored returns those of the paths, from the root, that an ignore rule matches.
func (r *Repo) Ignored(ctx context.Context, paths []string) ([]string, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	c := r.call()
	c.stdin = joinNUL(paths)
	// Without --no-index, git refuses paths inside a submodule.
	out, err := c.run(ctx, "check-ignore", "--no-index", "-z", "--stdin")
	if exitedWith(err, 1) {
		return nil, nil
	}
	return splitNUL(out), err
}

func (r *Repo) call() call {
	return call{dir: r.Top, env: []string{"GIT_DIR=" + r.GitDir, "GIT_WORK_TREE=" + r.Top, "GIT_INDEX_FILE=" + r.index}}
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}
