package godot

import "slices"

// Windowed is the command line that opens a project in a window, without sound. It draws with
// OpenGL, which needs no graphics card, unless more chooses a renderer.
func (e Engine) Windowed(projectDir string, more ...string) []string {
	argv := []string{e.Path, "--path", projectDir, "--audio-driver", "Dummy"}
	if e.Major != 3 && !slices.Contains(more, "--rendering-driver") && !slices.Contains(more, "--rendering-method") {
		argv = append(argv, "--rendering-method", "gl_compatibility", "--rendering-driver", "opengl3")
	}
	return append(argv, more...)
}
