package session

import (
	"os"
	"path/filepath"
	"testing"

	"gdgate/internal/executor"
	"gdgate/internal/plan"
	"gdgate/internal/test/env"
)

func openOn(t *testing.T, root string) *Session {
	t.Helper()
	p, err := plan.Resolve(&plan.Plan{Root: root, Suites: []plan.Suite{{Name: "a", Command: []string{"sh", "-c", ": >ran; echo A TEST: PASS"}}}}, plan.Request{})
	if err != nil {
		t.Fatal(err)
	}
	s, err := Open(t.Context(), p, func(note string) { t.Fatal(note) })
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

func copyOf(t *testing.T, s *Session) *Copy {
	t.Helper()
	if err := s.Detach("trial"); err != nil {
		t.Fatal(err)
	}
	private, err := s.Fork(t.Context(), "copy")
	if err != nil {
		t.Fatal(err)
	}
	return private
}

func TestACopyNeitherBlocksNorChangesTheUsersProject(t *testing.T) {
	root := env.Project(t, "-- rules.txt --\nmine\n-- .gdgate/"+TimingsRecord+" --\n{}\n")
	private := copyOf(t, openOn(t, root))
	openOn(t, root)
	env.Write(t, filepath.Join(private.Root(), "rules.txt"), "changed")
	if text, _ := os.ReadFile(filepath.Join(root, "rules.txt")); string(text) != "mine\n" {
		t.Errorf("the user's file holds %q", text)
	}
	if _, err := os.Stat(filepath.Join(private.Root(), ".gdgate", TimingsRecord)); err != nil {
		t.Error(err)
	}
}

func TestNoSuiteRunsBeforeTheControls(t *testing.T) {
	s := openOn(t, env.Project(t, "-- rules.txt --\n"))
	private := copyOf(t, s)
	err := private.Run(t.Context(), []executor.Job{private.Job(s.Plan.Chosen[0])}, func(int, executor.Result) bool { return true })
	if _, absent := os.Stat(filepath.Join(private.Root(), "ran")); err == nil || absent == nil {
		t.Errorf("the suite ran, or nothing says that it did not: %v", err)
	}
}
