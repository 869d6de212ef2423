package env

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Addon returns a function that copies a real framework, "gut" or "gdUnit4", into a project.
// It is for tests with the build tag "frameworks", which scripts/test-frameworks runs.
func Addon(t testing.TB, name string) (install func(t testing.TB, project string)) {
	t.Helper()
	variable := strings.ToUpper(name) + "_ADDON"
	source := os.Getenv(variable)
	if source == "" {
		t.Fatalf("set %s to a copy of addons/%s", variable, name)
	}
	return func(t testing.TB, project string) {
		t.Helper()
		if err := os.CopyFS(filepath.Join(project, "addons", name), os.DirFS(source)); err != nil {
			t.Fatalf("$%s: %v", variable, err)
		}
	}
}
