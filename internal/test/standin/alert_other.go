//go:build !windows

package standin

// alert does what the engine's OS.alert does with no window: on Linux, nothing.
func alert() {}
