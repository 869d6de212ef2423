package confine

import (
	"encoding/json"
	"os"
	"os/exec"
	"sync"
	"syscall"

	landlock "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// The versions of Landlock that let a process move its own files between folders (Linux 5.19), and that know local sockets.
const filesABI, socketsABI = 2, 9

// Detect tries the system's means, since a container or a security module can forbid what the kernel has.
var Detect = sync.OnceValue(func() Means {
	abi, _ := landlock.LandlockGetABIVersion() // 0 where there is none
	means := Means{Files: abi >= filesABI, Offline: true, Loopback: true, Sockets: abi >= socketsABI}
	if !works(means) {
		means.Loopback = false
		means.Lacks = "this system forbids user namespaces"
		if !works(means) {
			return Means{Lacks: "this system forbids seccomp or Landlock"}
		}
	}
	if !means.Files {
		means.Lacks = "this system has no Landlock, which needs Linux 5.19"
	}
	return means
})

// works starts the launcher with no program to become.
func works(means Means) bool {
	cmd := &exec.Cmd{}
	limits := Limits{Means: means}
	return limits.Apply(cmd) == nil && cmd.Run() == nil
}

// Apply changes a command so that it starts within the limits. Nil limits leave it as it is.
func (l *Limits) Apply(cmd *exec.Cmd) error {
	if l == nil || !l.Any() || cmd.Err != nil {
		return nil
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	spelt, err := json.Marshal(l)
	if err != nil {
		return err
	}
	cmd.Args = append([]string{self, launchRole, string(spelt), cmd.Path}, cmd.Args...)
	cmd.Path = self
	if l.hasOwnNetwork() {
		cmd.SysProcAttr = newNetwork()
	}
	return nil
}

func (l *Limits) hasOwnNetwork() bool { return l.Loopback && !l.Network }

// newNetwork gives root no user namespace, in which it could no longer read the files of other users.
func newNetwork() *syscall.SysProcAttr {
	user, group := os.Geteuid(), os.Getegid()
	if user == 0 {
		return &syscall.SysProcAttr{Cloneflags: unix.CLONE_NEWNET}
	}
	return &syscall.SysProcAttr{
		Cloneflags:  unix.CLONE_NEWUSER | unix.CLONE_NEWNET,
		UidMappings: []syscall.SysProcIDMap{{ContainerID: user, HostID: user, Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: group, HostID: group, Size: 1}},
		AmbientCaps: []uintptr{unix.CAP_NET_ADMIN},
	}
}
