package hook

import (
	"context"
	"os"
	"runtime"

	"gdgate/internal/sys/text"
)

// Status says in words what the pre-commit hook does about this project. install is the command to advise.
func (h Hook) Status(ctx context.Context, install string) (path, status string, err error) {
	path, script, err := h.read(ctx)
	_, installed := h.replaceBlock(script, "")
	switch {
	case script == "":
		return path, "not installed; " + install + " adds it", err
	case installed && !isExecutable(path):
		return path, "installed, but git ignores it since it is not executable; run `chmod +x " + text.ShellWord(path) + "`", err
	case installed:
		return path, "installed", err
	case anyBlock.MatchString(script):
		return path, "tests another project only; " + install + " adds this one", err
	}
	return path, "someone else's hook; see that it runs `gdgate " + h.Arguments() + "`", err
}

func isExecutable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.Mode()&0o100 != 0 || runtime.GOOS == "windows")
}
