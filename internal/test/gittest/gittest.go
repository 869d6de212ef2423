// Package gittest makes real repositories for tests, cut off from the machine's git configuration.
package gittest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Env is what git needs to commit, and to ignore the settings of the machine and its user.
func Env() []string {
	return []string{
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull,
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.invalid",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.invalid",
		"GIT_CONFIG_COUNT=2", "GIT_CONFIG_KEY_0=protocol.file.allow", "GIT_CONFIG_VALUE_0=always",
		"GIT_CONFIG_KEY_1=init.defaultBranch", "GIT_CONFIG_VALUE_1=main",
	}
}

// Isolate gives this process Env in place of its own git variables. Call it from TestMain.
func Isolate() {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "GIT_") {
			_ = os.Unsetenv(name)
		}
	}
	for _, variable := range Env() {
		name, value, _ := strings.Cut(variable, "=")
		_ = os.Setenv(name, value)
	}
}

// Repo is a working tree that a test edits.
type Repo struct {
	Dir string
	T   testing.TB
}

// New makes a repository with the files staged, and no commit.
func New(t testing.TB, files map[string]string) Repo {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	repo := Repo{Dir: dir, T: t}
	repo.Git("init", "-q")
	for name, content := range files {
		repo.Write(name, content)
	}
	repo.Git("add", "-A")
	return repo
}

// Try runs git and returns all that it printed.
func (r Repo) Try(args ...string) (string, error) {
	cmd := exec.Command("git", args...)
	cmd.Dir = r.Dir
	out, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

// Git is Try for a command that must succeed.
func (r Repo) Git(args ...string) string {
	r.T.Helper()
	out, err := r.Try(args...)
	if err != nil {
		r.T.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return out
}

// Commit commits everything in the working tree.
func (r Repo) Commit() {
	r.T.Helper()
	r.Git("add", "-A")
	r.Git("commit", "-q", "-m", "change")
}

func (r Repo) Path(name string) string { return filepath.Join(r.Dir, filepath.FromSlash(name)) }

func (r Repo) Write(name, content string) {
	r.T.Helper()
	if err := os.MkdirAll(filepath.Dir(r.Path(name)), 0o777); err != nil {
		r.T.Fatal(err)
	}
	if err := os.WriteFile(r.Path(name), []byte(content), 0o666); err != nil {
		r.T.Fatal(err)
	}
}

func (r Repo) Read(name string) string {
	r.T.Helper()
	content, err := os.ReadFile(r.Path(name))
	if err != nil {
		r.T.Fatal(err)
	}
	return string(content)
}
