package godot

import "slices"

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
	return slices.Concat([]string{e.Path, "--path", projectDir, "--audio-driver", "Dummy"}, renderer, more)
}
