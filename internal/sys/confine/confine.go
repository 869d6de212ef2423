// Package confine starts a process so that it and its children can change only the folders that it is given, and reach
// no server but their own. Linux does that with Landlock, seccomp and a network namespace; other systems do none of it.
package confine

import (
	"os/exec"
	"strings"
)

// Means is what this system can enforce. The zero value is nothing.
type Means struct {
	// Files keeps a process from changing what is outside its folders.
	Files bool
	// Offline keeps it from reaching any server.
	Offline bool
	// Loopback gives it a network of its own, in which it can reach the servers that it starts.
	Loopback bool
	// Sockets tells the local sockets that it has opened, and those of the display, from all others.
	Sockets bool
	// Lacks says why Files, Offline or Loopback is false.
	Lacks string
}

// Any reports whether a process can be confined at all.
func (m Means) Any() bool { return m.Files || m.Offline }

// IsWhole reports whether a confined process can do no harm, and a harmless one notices nothing.
func (m Means) IsWhole() bool { return m.Files && m.Loopback }

// Describe says what is in force, for a user.
func (m Means) Describe() string {
	files := "can write anywhere"
	if m.Files {
		files = "can write only to its private folders"
	}
	servers := "can reach any server"
	switch {
	case m.Loopback:
		servers = "can reach only servers that it starts"
	case m.Offline:
		servers = "can reach no server, not even one that it starts"
	}
	return strings.TrimSuffix(files+", and "+servers+": "+m.Lacks, ": ")
}

// Limits is how one process is confined.
type Limits struct {
	Means
	// Writable has the folders that it may change.
	Writable []string
	// Network lets it reach any server.
	Network bool
	// Displays has the sockets, or folders of sockets, through which it may open a window.
	Displays []string
}

// Wrap returns a command line that confines itself, for a shell to start. It can have no network of its own, so it has none.
func (l *Limits) Wrap(argv []string) []string {
	if l == nil {
		return argv
	}
	offline := *l
	offline.Loopback = false
	cmd := exec.Command(argv[0], argv[1:]...)
	if err := offline.Apply(cmd); err != nil {
		return []string{"false"} // it must not start unconfined
	}
	return cmd.Args
}
