package godot

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"gdgate/internal/sys/files"
	"gdgate/internal/sys/state"
	"gdgate/internal/sys/tree"
)

const (
	// smallestEngine is less than any editor build takes, and more than a wrapper does.
	smallestEngine = 20 << 20
	// settleTime is how old a file must be before its stamp is trusted.
	settleTime = 2 * time.Second
)

// Identity changes whenever the engine's program does. It is "" for a launcher or a version manager, which may start any engine.
func (e Engine) Identity() string {
	program, _ := filepath.EvalSymlinks(e.Path)
	stamp, err := tree.StampOf(program)
	named := strings.HasPrefix(strings.ToLower(filepath.Base(program)), "godot")
	if err != nil || !named || stamp.Size < smallestEngine || time.Since(time.Unix(0, stamp.Changed)) < settleTime {
		return ""
	}
	return fmt.Sprint(stamp)
}

// readVersion takes a line of what --version prints.
func (e *Engine) readVersion(line string) {
	if parts := versionLine.FindStringSubmatch(strings.TrimSpace(line)); parts != nil {
		e.Version = parts[0]
		e.Major, _ = strconv.Atoi(parts[1])
		e.Minor, _ = strconv.Atoi(parts[2])
	}
}

func (e Engine) versionNote() (path string, usable bool) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "gdgate", "versions", state.Slug(e.Path)), err == nil && e.Identity() != ""
}

// recallVersion spares an engine start, which is much of a run that reuses everything.
func (e *Engine) recallVersion() (found bool) {
	path, usable := e.versionNote()
	note, _ := os.ReadFile(path)
	if version, same := strings.CutPrefix(string(note), e.Identity()+"\n"); usable && same {
		e.readVersion(version)
	}
	return e.Version != ""
}

// keepVersion is given the identity from before the engine was asked. If it fails, the next run asks again.
func (e Engine) keepVersion(identity string) {
	path, usable := e.versionNote()
	if usable && e.Version != "" && os.MkdirAll(filepath.Dir(path), 0o755) == nil {
		_ = files.Write(path, []byte(identity+"\n"+e.Version))
	}
}
