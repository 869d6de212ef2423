// Package hook installs and removes the pre-commit hook.
package hook

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"gdgate/internal/sys/files"
	"gdgate/internal/sys/git"
	"gdgate/internal/sys/text"
)

// EveryProject, as a Hook's Project, makes Uninstall remove the gates on all projects.
const EveryProject = ""

// Hook is the gate on one project of a repository.
type Hook struct {
	Repo    *git.Repo
	Project string   // from the root of the working tree, with forward slashes
	Flags   []string // for each run
}

// Install writes the hook, which will call executable, and returns its path.
// It changes no hook that gdgate did not write.
func (h Hook) Install(ctx context.Context, executable string) (string, error) {
	if err := h.refuseSharedFolder(ctx); err != nil {
		return "", err
	}
	path, script, err := h.read(ctx)
	if err != nil {
		return "", err
	}
	if _, err := os.Lstat(path); err == nil && !anyBlock.MatchString(script) {
		return "", fmt.Errorf("%s is someone else's hook, so it was left as it is; add the line `%s %s || exit` near its top, "+
			"or add gdgate to the tool that manages it", path, callable(executable), h.Arguments())
	}
	if err := write(path, h.withBlock(script)); err != nil {
		return "", fmt.Errorf("cannot write the hook; check the folder, and `git config core.hooksPath`: %w", err)
	}
	return path, h.Repo.SetConfig(ctx, pathKey, filepath.ToSlash(executable))
}

// callable is a word by which a script finds gdgate.
func callable(executable string) string {
	if _, err := exec.LookPath("gdgate"); err == nil {
		return "gdgate"
	}
	return text.ShellWord(filepath.ToSlash(executable))
}

// Uninstall removes what Install wrote, if it is there, and returns the hook's path.
func (h Hook) Uninstall(ctx context.Context) (path string, removed bool, err error) {
	path, script, err := h.read(ctx)
	if err != nil {
		return "", false, err
	}
	rest, found := h.replaceBlock(script, "")
	if !found {
		return path, false, nil
	}
	if strings.TrimSpace(rest) == strings.TrimSpace(shebang) {
		err = os.Remove(path)
	} else {
		err = write(path, rest)
	}
	if err == nil && !anyBlock.MatchString(rest) {
		err = h.Repo.UnsetConfig(ctx, pathKey)
	}
	return path, err == nil, err
}

func (h Hook) read(ctx context.Context) (path, script string, err error) {
	dir, err := h.Repo.HooksDir(ctx)
	if err != nil {
		return "", "", err
	}
	path = filepath.Join(dir, "pre-commit")
	content, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", "", fmt.Errorf("cannot read the hook; check the file, and `git config core.hooksPath`: %w", err)
	}
	return path, string(content), nil
}

// refuseSharedFolder keeps the hook from blocking commits in every other repository of the user.
func (h Hook) refuseSharedFolder(ctx context.Context) error {
	hooks, err := h.Repo.Config(ctx, "core.hooksPath")
	if err != nil {
		return err
	}
	if (hooks.Scope == "global" || hooks.Scope == "system") && filepath.IsAbs(hooks.Value) {
		return fmt.Errorf("your %s core.hooksPath, %s, serves all your repositories, and the hook would block their commits; "+
			"give this one a folder of its own with `git config core.hooksPath .githooks`", hooks.Scope, hooks.Value)
	}
	return nil
}

// write replaces the hook in one step, because git takes an empty or half-written hook for a pass.
func write(path, script string) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return files.WriteProgram(path, []byte(script))
}
