package env

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
)

// BuildEnviron makes every build of gdgate that a test starts, in whatever folder, share its
// compiled packages with the others and with scripts/build.
func BuildEnviron() []string {
	return []string{"CGO_ENABLED=0", "GOFLAGS=" + os.Getenv("GOFLAGS") + " -trimpath"}
}

// Racing reports whether the tests have the race detector.
func Racing() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// Build compiles gdgate into dir. It has the race detector only if the flags ask for it.
// Under Wine there is no Go, and $BUILT_GDGATE names one that scripts/test-windows has built.
func Build(dir string, flags ...string) (path string, output []byte, err error) {
	path = filepath.Join(dir, Executable("gdgate"))
	if built := os.Getenv("BUILT_GDGATE"); built != "" {
		return path, nil, os.Link(built, path)
	}
	cmd := exec.Command("go", slices.Concat([]string{"build", "-ldflags=-s", "-o", path}, flags, []string{"."})...)
	cmd.Dir = Path()
	// Otherwise the packages that were compiled for the tests serve.
	if Racing() && !slices.Contains(flags, "-race") {
		cmd.Env = append(os.Environ(), BuildEnviron()...)
	}
	output, err = cmd.CombinedOutput()
	return path, output, err
}
