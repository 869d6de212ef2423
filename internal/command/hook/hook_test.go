package hook_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gdgate/internal/command/hook"
	"gdgate/internal/sys/git"
	"gdgate/internal/test/env"
	"gdgate/internal/test/gittest"
	"gdgate/internal/test/standin"
)

const hookFile = ".git/hooks/pre-commit"

func TestMain(m *testing.M) {
	gittest.Isolate()
	m.Run()
}

func hookFor(t *testing.T, repo gittest.Repo, project string) hook.Hook {
	t.Helper()
	opened, err := git.Open(t.Context(), repo.Dir)
	if err != nil {
		t.Fatal(err)
	}
	return hook.Hook{Repo: opened, Project: project}
}

// install points the hook at a stand-in for gdgate that prints its arguments and exits with code.
func install(t *testing.T, h hook.Hook, code string) {
	t.Helper()
	standIn := standin.Script(t, filepath.Join(t.TempDir(), "it's gdgate"), "printf '[%s]' \"$@\"\nexit "+code+"\n")
	if _, err := h.Install(t.Context(), standIn); err != nil {
		t.Fatal(err)
	}
}

func uninstall(t *testing.T, h hook.Hook) bool {
	t.Helper()
	_, removed, err := h.Uninstall(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return removed
}

func TestOddNamesReachGdgateWhole(t *testing.T) {
	repo := gittest.New(t, map[string]string{"a": ""})
	h := hookFor(t, repo, `-my $game's "dir"`)
	h.Flags = []string{`--godot=C:\Godot 4\godot`, "--strict"}
	install(t, h, "1")

	out, err := repo.Try("commit", "-m", "x")
	if want := `[run][--staged][-C][./-my $game's "dir"][--godot=C:\Godot 4\godot][--strict]`; err == nil || out != want {
		t.Errorf("commit: %v, printed %s; want it blocked, with %s", err, out, want)
	}
}

func TestLinesAddedByTheUserSurvive(t *testing.T) {
	repo := gittest.New(t, nil)
	h := hookFor(t, repo, ".")
	install(t, h, "0")
	edited := repo.Read(hookFile) + "exec ./lint\n"
	repo.Write(hookFile, edited)

	install(t, h, "0")
	if got := repo.Read(hookFile); got != edited {
		t.Errorf("a second install left:\n%s", got)
	}
	uninstall(t, h)
	if got := repo.Read(hookFile); got != "#!/bin/sh\nexec ./lint\n" {
		t.Errorf("uninstall left:\n%s", got)
	}
}

func TestEachProjectHasItsOwnBlock(t *testing.T) {
	repo := gittest.New(t, map[string]string{"a": ""})
	client, server := hookFor(t, repo, "client"), hookFor(t, repo, "server")
	install(t, client, "0")
	repo.Write(hookFile, repo.Read(hookFile)+"exit 0\n")
	install(t, server, "0")
	if out := repo.Git("commit", "-qm", "x"); !strings.Contains(out, "./client") || !strings.Contains(out, "./server") {
		t.Errorf("want both projects judged, got %s", out)
	}

	uninstall(t, server)
	if out := repo.Git("commit", "--allow-empty", "-qm", "x"); out != "[run][--staged][-C][./client]" {
		t.Errorf("want the client alone judged, got %s", out)
	}
}

func TestInstallRepairsAHookThatGitWouldIgnore(t *testing.T) {
	repo := gittest.New(t, map[string]string{"a": ""})
	h := hookFor(t, repo, ".")
	install(t, h, "1")
	if err := os.Chmod(repo.Path(hookFile), 0o644); err != nil {
		t.Fatal(err)
	}
	install(t, h, "1")
	if out, err := repo.Try("commit", "-m", "x"); err == nil {
		t.Errorf("the commit went through: %s", out)
	}
}

func TestALinkToNothingIsStillSomeoneElses(t *testing.T) {
	env.NeedSymlinks(t)
	repo := gittest.New(t, nil)
	if err := os.Symlink("../../tools/on-another-branch", repo.Path(hookFile)); err != nil {
		t.Fatal(err)
	}
	h := hookFor(t, repo, ".")
	if _, err := h.Install(t.Context(), "gdgate"); err == nil || !strings.Contains(err.Error(), "someone else's") {
		t.Errorf("install: %v", err)
	}
	if uninstall(t, h) {
		t.Error("uninstall claims to have removed it")
	}
	if _, err := os.Readlink(repo.Path(hookFile)); err != nil {
		t.Error(err)
	}
}

func TestAHooksFolderForAllRepositoriesIsRefused(t *testing.T) {
	repo, shared := gittest.New(t, nil), t.TempDir()
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(t.TempDir(), "config"))
	repo.Git("config", "--global", "core.hooksPath", shared)

	_, err := hookFor(t, repo, ".").Install(t.Context(), "gdgate")
	if written, _ := os.ReadDir(shared); err == nil || !strings.Contains(err.Error(), "all your repositories") || len(written) > 0 {
		t.Errorf("install: %v, and wrote %v", err, written)
	}
}
