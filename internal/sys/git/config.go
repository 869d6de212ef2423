package git

import (
	"context"
	"path/filepath"
	"strings"
)

// Setting is a value of git's configuration.
type Setting struct {
	Value string
	Scope string // "local", "global", "system", ...; empty if the key is not set
}

func (r *Repo) Config(ctx context.Context, key string) (Setting, error) {
	out, err := r.call().line(ctx, "config", "--show-scope", "--type=path", "--get", key)
	if exitedWith(err, 1) {
		return Setting{}, nil
	}
	scope, value, _ := strings.Cut(out, "\t")
	return Setting{Value: value, Scope: scope}, err
}

// SetConfig sets a key for this repository, in all its working trees.
func (r *Repo) SetConfig(ctx context.Context, key, value string) error {
	_, err := r.call().run(ctx, "config", "--local", "--replace-all", key, value)
	return err
}

func (r *Repo) UnsetConfig(ctx context.Context, key string) error {
	const notSet = 5
	if _, err := r.call().run(ctx, "config", "--local", "--unset-all", key); !exitedWith(err, notSet) {
		return err
	}
	return nil
}

// HooksDir is where git looks for this working tree's hooks.
func (r *Repo) HooksDir(ctx context.Context) (string, error) {
	dir, err := r.call().line(ctx, "rev-parse", "--git-path", "hooks")
	if err != nil {
		return "", err
	}
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(r.Top, dir)
	}
	return filepath.Clean(dir), nil
}
