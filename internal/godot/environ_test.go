package godot

import (
	"os"
	"slices"
	"testing"
)

func TestASuiteInAHookHasThePathThatItHasOutside(t *testing.T) {
	programs, usual := t.TempDir(), os.Getenv("PATH")
	t.Setenv("GIT_EXEC_PATH", programs)
	t.Setenv("PATH", programs+string(os.PathListSeparator)+usual)
	if got := Environ(); !slices.Contains(got, "PATH="+usual) && !slices.Contains(got, "Path="+usual) {
		t.Errorf("%q", got)
	}
}
