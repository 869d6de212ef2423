package git

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"gdgate/internal/sys/files"
)

// WriteIndex makes the file index list a tree or commit as it is checked out in dir. Files that
// the old index knows to be unchanged are not read again.
func (r *Repo) WriteIndex(ctx context.Context, tree, dir, index string) error {
	return r.withPrivateIndex(dir, func(c call, scratch string) error {
		if err := copyIfPresent(index, scratch); err != nil {
			return err
		}
		if _, err := c.run(ctx, "read-tree", "--reset", "--no-recurse-submodules", tree); err != nil {
			_ = os.Remove(index) // it may be damaged, and the next run can do without it
			return err
		}
		if _, err := c.run(ctx, "update-index", "-q", "--ignore-submodules", "--refresh"); err != nil {
			return err
		}
		return copyIfPresent(scratch, index)
	})
}

// StandIn describes a repository that answers git's questions about a copy of a working tree.
type StandIn struct {
	// Dir holds the copy, and Index is the file that WriteIndex made of Tree.
	Dir, Index, Tree string
	// Detached means that Tree is a commit, and is to be HEAD.
	Detached bool
}

// MakeStandIn gives a copy of the working tree a .git of its own. That reads this repository's objects and
// settings in place, and has copies of its index and refs, so nothing that git writes there reaches this one.
func (r *Repo) MakeStandIn(ctx context.Context, s StandIn) error {
	head, refs, err := r.refs(ctx)
	if err != nil {
		return err
	}
	if s.Detached {
		head = s.Tree
	}
	gitDir, common := filepath.Join(s.Dir, ".git"), r.commonDir()
	if err := os.RemoveAll(gitDir); err != nil {
		return err
	}
	for _, folder := range []string{"refs", "info", "objects/info"} {
		err = errors.Join(err, os.MkdirAll(filepath.Join(gitDir, folder), 0o777))
	}
	for name, content := range map[string]string{
		"HEAD":                    head + "\n",
		"packed-refs":             refs,
		"config":                  standInConfig(common, gitDir, s.Tree),
		"objects/info/alternates": filepath.ToSlash(filepath.Join(common, "objects")) + "\n",
	} {
		err = errors.Join(err, os.WriteFile(filepath.Join(gitDir, name), []byte(content), 0o666))
	}
	for _, name := range []string{"shallow", "info/exclude", "info/attributes"} {
		err = errors.Join(err, copyIfPresent(filepath.Join(common, name), filepath.Join(gitDir, name)))
	}
	return errors.Join(err, copyIfPresent(s.Index, filepath.Join(gitDir, "index")))
}

// refs returns what the files HEAD and packed-refs would hold, however this repository stores them.
func (r *Repo) refs(ctx context.Context) (head, packed string, err error) {
	listed, err := r.call().run(ctx, "for-each-ref", "--format=%(HEAD)%(objectname) %(refname)")
	if err != nil {
		return "", "", err
	}
	var all strings.Builder
	for line := range strings.Lines(listed) {
		all.WriteString(line[1:])
		if line[0] == '*' {
			head = "ref: " + strings.Fields(line)[1]
		}
	}
	if head == "" {
		head, err = r.headOffBranch(ctx)
	}
	return head, all.String(), err
}

// headOffBranch is a HEAD that is detached, or on a branch with no commit yet.
func (r *Repo) headOffBranch(ctx context.Context) (string, error) {
	branch, err := r.call().line(ctx, "symbolic-ref", "--quiet", "HEAD")
	if exitedWith(err, 1) {
		return r.call().line(ctx, "rev-parse", "--verify", "HEAD")
	}
	return "ref: " + branch, err
}

// commonDir is the git directory that all working trees of the repository share.
func (r *Repo) commonDir() string {
	content, _ := os.ReadFile(filepath.Join(r.GitDir, "commondir")) // only a linked working tree has one
	way := filepath.FromSlash(strings.TrimSpace(string(content)))
	if filepath.IsAbs(way) {
		return way
	}
	return filepath.Join(r.GitDir, way)
}

// standInSettings undo whatever would lead git back to the user's files, or leave a process behind.
// Git takes core.worktree and extensions from no included file.
const standInSettings = `[include]
	path = %s
[core]
	bare = false
	hooksPath = %s
	longpaths = true
	fsmonitor = false
	sparseCheckout = false
	splitIndex = false
[gc]
	auto = 0
[maintenance]
	auto = false
[lfs]
	storage = lfs
`

func standInConfig(common, gitDir, object string) string {
	format := "[core]\n\trepositoryFormatVersion = 0\n"
	if len(object) == 2*sha256.Size {
		format = "[core]\n\trepositoryFormatVersion = 1\n[extensions]\n\tobjectFormat = sha256\n"
	}
	return fmt.Sprintf(standInSettings, quoted(filepath.Join(common, "config")), quoted(filepath.Join(gitDir, "hooks"))) + format
}

var configEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

func quoted(path string) string { return `"` + configEscapes.Replace(filepath.ToSlash(path)) + `"` }

func copyIfPresent(from, to string) error {
	content, err := os.ReadFile(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return files.Write(to, content)
}
