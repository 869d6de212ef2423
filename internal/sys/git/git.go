// Package git runs git's plumbing commands.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// repositoryVariables tie a git command to one repository. Git sets some of them for hooks,
// and they must not reach a command that is meant for a submodule or for a private index.
var repositoryVariables = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_IMPLICIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX",
	"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES",
}

// call is one git process.
type call struct {
	dir    string
	env    []string // added to the environment
	config []string // key=value, for this call only
	stdin  string
}

func (c call) run(ctx context.Context, args ...string) (string, error) {
	options := []string{"-c", "core.longpaths=true"} // for Git for Windows
	for _, setting := range c.config {
		options = append(options, "-c", setting)
	}
	cmd := exec.CommandContext(ctx, "git", append(options, args...)...)
	cmd.Dir = c.dir
	cmd.Env = append(slices.DeleteFunc(os.Environ(), namesRepository), c.env...)
	cmd.Stdin = strings.NewReader(c.stdin)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr

	out, err := cmd.Output()
	switch {
	case err == nil:
		return string(out), nil
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("git is not on PATH; install it and try again")
	case stderr.Len() > 0:
		return "", fmt.Errorf("git %s: %s (%w)", args[0], strings.TrimSpace(stderr.String()), err)
	}
	return "", fmt.Errorf("git %s: %w", args[0], err)
}

func (c call) line(ctx context.Context, args ...string) (string, error) {
	out, err := c.run(ctx, args...)
	return strings.TrimSuffix(out, "\n"), err
}

func namesRepository(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	return slices.Contains(repositoryVariables, name)
}

// exitedWith tells an answer such as "no such key" from a failure.
func exitedWith(err error, code int) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.ExitCode() == code
}

func joinNUL(paths []string) string { return strings.Join(paths, "\x00") + "\x00" }

func splitNUL(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}
