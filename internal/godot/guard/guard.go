// Package guard runs the code that gdgate chooses to run so that it harms nothing: in a private copy of the project,
// with a private home, and confined as far as the system can.
package guard

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"gdgate/internal/godot"
	"gdgate/internal/sys/confine"
	"gdgate/internal/sys/proc"
)

const probeLimit = 30 * time.Second

// XSockets is the folder in which X servers listen.
const XSockets = "/tmp/.X11-unix"

// Guard confines the processes of one engine. It starts nothing until it is first used.
type Guard struct {
	// InForce tries the system and the engine, once.
	InForce func() Terms
}

// Terms is what a guard can do to an engine that is still to start.
type Terms struct {
	confine.Means
	// RealHome means that a launcher needs the user's home to find the engine.
	RealHome bool
}

// confinable has the identity of each engine that has started under the strictest terms, so that watch tries it only once.
var confinable sync.Map

// New takes the zero engine where every suite is a plain command.
func New(ctx context.Context, supervisor *proc.Supervisor, engine godot.Engine) *Guard {
	return &Guard{InForce: sync.OnceValue(func() Terms {
		system := confine.Detect()
		if engine.Path == "" || runtime.GOOS != "linux" {
			return Terms{Means: system}
		}
		identity := engine.Identity()
		if _, tried := confinable.Load(identity); tried {
			return Terms{Means: system}
		}
		none := confine.Means{Lacks: cmp.Or(system.Lacks, "the engine's launcher does not work when it is confined; name the Godot executable itself")}
		for i, terms := range []Terms{{Means: system}, {Means: system, RealHome: true}, {Means: none}} {
			if !terms.letStart(ctx, supervisor, engine) {
				continue
			}
			if i == 0 && identity != "" {
				confinable.Store(identity, true)
			}
			return terms
		}
		return Terms{Means: none, RealHome: true}
	})}
}

// letStart is false only for an engine that ends without its version. One that is merely slow stays confined.
func (t Terms) letStart(ctx context.Context, supervisor *proc.Supervisor, engine godot.Engine) bool {
	var said strings.Builder
	spec := proc.Spec{Argv: []string{engine.Path, "--version"}, Dir: supervisor.Scratch(), Env: engine.HeadlessEnviron(), Stdout: &said}
	if t.Confine(&spec, filepath.Join(supervisor.Scratch(), "probe")) != nil {
		return true // nothing can be written, which the real run will say
	}
	ctx, cancel := context.WithTimeout(ctx, probeLimit)
	defer cancel()
	ending, _ := supervisor.Run(ctx, spec)
	return ending.Cancelled || strings.Contains(said.String(), engine.Version)
}

// Confine gives a process a home and a temporary folder in dir, and lets it write only there. Its environment must be whole, display and all.
func (t Terms) Confine(spec *proc.Spec, dir string) error {
	home, temporary := filepath.Join(dir, "home"), filepath.Join(dir, "tmp")
	displays := displaysIn(spec.Env)
	if realHome, err := os.UserHomeDir(); err == nil && len(displays) > 0 && valueOf(spec.Env, "XAUTHORITY") == "" {
		spec.Env = append(spec.Env, "XAUTHORITY="+filepath.Join(realHome, ".Xauthority"))
	}
	editor, err := godot.PrivateEditorDirs(dir)
	spec.Env = append(spec.Env, editor...)
	spec.Env = append(spec.Env, "XDG_STATE_HOME="+home, "TMPDIR="+temporary, "DBUS_SESSION_BUS_ADDRESS=disabled:")
	switch {
	case runtime.GOOS == "windows":
		spec.Env = append(spec.Env, "USERPROFILE="+home, "HOME="+home, "TEMP="+temporary, "TMP="+temporary)
	case runtime.GOOS == "linux" && !t.RealHome: // on macOS the editor's folders are the home
		spec.Env = append(spec.Env, "HOME="+home)
	}
	spec.Limits = &confine.Limits{Means: t.Means, Writable: []string{dir}, Displays: displays}
	return errors.Join(err, os.MkdirAll(home, 0o755), os.MkdirAll(temporary, 0o755))
}

func displaysIn(env []string) (sockets []string) {
	if valueOf(env, "DISPLAY") != "" {
		sockets = append(sockets, XSockets)
	}
	if wayland := valueOf(env, "WAYLAND_DISPLAY"); filepath.IsAbs(wayland) {
		sockets = append(sockets, wayland)
	} else if wayland != "" {
		sockets = append(sockets, filepath.Join(valueOf(env, "XDG_RUNTIME_DIR"), wayland))
	}
	return sockets
}

// valueOf takes the last entry, as a process does.
func valueOf(env []string, name string) (value string) {
	for _, entry := range env {
		if rest, found := strings.CutPrefix(entry, name+"="); found {
			value = rest
		}
	}
	return value
}
