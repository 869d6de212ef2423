package godot

import (
	"os"
	"runtime"
	"slices"
	"strings"
)

// Headless is the command line that opens a project with no window. With no folder, the engine looks for a pack.
func (e Engine) Headless(projectDir string, more ...string) []string {
	flags := []string{"--headless"}
	if e.Major == 3 {
		flags = []string{"--no-window", "--audio-driver", "Dummy"}
	}
	return slices.Concat([]string{e.Path}, flags, pathFlag(projectDir), more)
}

func pathFlag(projectDir string) []string {
	if projectDir == "" {
		return nil
	}
	return []string{"--path", projectDir}
}

// CanImport reports whether the engine has an --import that waits for the import's end.
func (e Engine) CanImport() bool { return e.Major > 3 && e.Minor >= 3 }

// Environ is this process's environment as a suite should see it. Inside a git hook, the GIT_
// variables would turn a suite's own git calls on the commit that is being made, and git's
// own folder at the front of PATH would make the cache take the hook for another environment.
func Environ() []string {
	entries := slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "GIT_") })
	for i, entry := range entries {
		if name, value, _ := strings.Cut(entry, "="); strings.EqualFold(name, "PATH") && os.Getenv("GIT_EXEC_PATH") != "" {
			entries[i] = name + "=" + strings.TrimPrefix(value, os.Getenv("GIT_EXEC_PATH")+string(os.PathListSeparator))
		}
	}
	return entries
}

// HeadlessEnviron has no display either, on which OS.alert would open a dialog and wait.
// Godot 3 keeps it: its desktop build cannot start without one, even with --no-window.
func (e Engine) HeadlessEnviron() []string {
	if e.Major == 3 {
		return Environ()
	}
	return slices.DeleteFunc(Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "DISPLAY=") || strings.HasPrefix(entry, "WAYLAND_DISPLAY=")
	})
}

// PrivateUserDir makes dir, and returns the variables that put the engine's user:// inside it.
func PrivateUserDir(dir string) ([]string, error) {
	// Up to 3.5.1 the engine puts XDG_DATA_HOME first on every system.
	env := []string{"XDG_DATA_HOME=" + dir}
	if variable := map[string]string{"darwin": "HOME", "windows": "APPDATA"}[runtime.GOOS]; variable != "" {
		env = append(env, variable+"="+dir)
	}
	return env, os.MkdirAll(dir, 0o755)
}

// Windowed is the command line that opens a project in a window, without sound. It draws with
// OpenGL, which needs no graphics card, unless more chooses a renderer.
func (e Engine) Windowed(projectDir string, more ...string) []string {
	renderer := []string{"--rendering-method", "gl_compatibility", "--rendering-driver", "opengl3"}
	if e.Major == 3 {
		// Asked for a driver, a server build refuses to start, rather than run and draw nothing.
		renderer = []string{"--video-driver", "GLES3"}
	}
	if slices.ContainsFunc(more, func(arg string) bool {
		return arg == "--rendering-method" || arg == "--rendering-driver" || arg == "--video-driver"
	}) {
		renderer = nil
	}
	return slices.Concat([]string{e.Path}, pathFlag(projectDir), []string{"--audio-driver", "Dummy"}, renderer, more)
}
