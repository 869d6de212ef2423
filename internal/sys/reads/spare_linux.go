//go:build amd64 || arm64

package reads

import (
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// Godot calls realpath on each file that it opens, only to compare letter case. That makes two in three of its
// calls, and shows nothing that the opening does not. So they go unwatched, which holds only while it starts no
// program: that would inherit the filter, and might rely on realpath.

// realpathSize is the buffer that glibc's realpath gives to readlink, and by which it is known.
const realpathSize = 1023

// spareRealpath lets those calls pass. It goes before the rest of a filter, with the call's number loaded.
func spareRealpath() []unix.SockFilter {
	return passByArgument(readlinkCall, readlinkSize, unix.SockFilter{Code: jump | unix.BPF_JEQ, K: realpathSize, Jf: 1})
}

// spared is a tree of processes under that filter.
type spared struct {
	// engine is the program that came to load a project. What runs before that is a launcher, or the engine's own start.
	engine string
}

func (s *spared) noteUse(c call, path string) {
	if s != nil && s.engine == "" && filepath.Base(path) == "project.binary" {
		s.engine = c.program()
	}
}

func (s *spared) noteExec(c call) {
	if s != nil && s.engine != "" && c.program() == s.engine {
		c.lose("it starts a program in a way that its scripts do not show")
	}
}

func (c call) program() string {
	path, _ := os.Readlink(fmt.Sprintf("/proc/%d/exe", c.thread))
	return path
}
