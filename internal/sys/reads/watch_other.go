//go:build !linux || !(amd64 || arm64)

package reads

import "os/exec"

// Unsupported says why no process can be watched here, or is "".
const Unsupported = "only Linux on x86-64 and ARM64 shows them"

// Watch leaves the command as it is.
func (l *Log) Watch(*exec.Cmd) (end func() error) {
	if l != nil {
		l.lose(Unsupported)
	}
	return func() error { return nil }
}
