package env

import (
	"slices"
	"strings"
	"testing"
)

func TestTheEnvironmentIsThatOfAUserOutsideCI(t *testing.T) {
	leaks := []string{"CI", "GITHUB_ACTIONS", "GIT_DIR", "GDGATE_SEED", "NO_COLOR"}
	for _, name := range append(leaks, "KEPT") {
		t.Setenv(name, "set")
	}
	home := t.TempDir()
	environ := Environ(home)
	for _, name := range leaks {
		if slices.Contains(environ, name+"=set") {
			t.Errorf("%s reaches the program", name)
		}
	}
	private := slices.ContainsFunc(environ, func(entry string) bool { return strings.HasPrefix(entry, "XDG_DATA_HOME="+home) })
	if !private || !slices.Contains(environ, "KEPT=set") {
		t.Error("the user's folders are not private, or another variable is lost")
	}
}
