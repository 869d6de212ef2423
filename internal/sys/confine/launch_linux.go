package confine

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"github.com/landlock-lsm/go-landlock/landlock"
	access "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

const launchRole = "--internal-confined"

// The launcher is this same program, started again: it takes on the limits, and becomes the program to confine.
// Before main, it is bound to its first thread, whose filters outlast the exec.
func init() {
	if len(os.Args) < 4 || os.Args[1] != launchRole {
		return
	}
	program := os.Args[3]
	err := enter(os.Args[2])
	if err == nil && program != "" {
		err = syscall.Exec(program, os.Args[4:], os.Environ())
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "gdgate: cannot start %s confined: %v\n", program, err)
		syscall.Exit(126)
	}
	syscall.Exit(0)
}

func enter(spelt string) error {
	var limits Limits
	if err := json.Unmarshal([]byte(spelt), &limits); err != nil {
		return err
	}
	if limits.hasOwnNetwork() {
		if err := raiseLoopback(); err != nil {
			return err
		}
	}
	if limits.Files {
		if err := limits.restrictFiles(); err != nil {
			return err
		}
	}
	return limits.restrictCalls()
}

// raiseLoopback turns on the one interface of a new network, and gives up the right to do so.
func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	if err := unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request); err != nil {
		return err
	}
	return unix.Prctl(unix.PR_CAP_AMBIENT, unix.PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0)
}

const changes = access.AccessFSWriteFile | access.AccessFSTruncate | access.AccessFSRemoveDir | access.AccessFSRemoveFile |
	access.AccessFSMakeDir | access.AccessFSMakeReg | access.AccessFSMakeSym | access.AccessFSMakeSock | access.AccessFSMakeFifo |
	access.AccessFSMakeChar | access.AccessFSMakeBlock | access.AccessFSRefer

// restrictFiles leaves reading alone. It also keeps the process from sending signals to others, from Linux 6.12.
func (l *Limits) restrictFiles() error {
	config := landlock.Config{HandledAccessFS: changes, Scoped: access.ScopeSignal}
	rules := []landlock.Rule{
		landlock.PathAccess(changes, l.Writable...).IgnoreIfMissing(),
		landlock.PathAccess(access.AccessFSWriteFile|access.AccessFSTruncate, harmlessDevices()...).IgnoreIfMissing(),
	}
	if l.Sockets && !l.Network {
		config.HandledAccessFS |= access.AccessFSResolveUnix
		rules = append(rules, landlock.PathAccess(access.AccessFSResolveUnix, l.Displays...).IgnoreIfMissing())
	}
	return config.BestEffort().Restrict(rules...)
}

// harmlessDevices are those that keep nothing, and the graphics cards.
func harmlessDevices() []string {
	cards, _ := filepath.Glob("/dev/nvidia*") // the pattern is sound
	return append(cards, "/dev/null", "/dev/zero", "/dev/full", "/dev/urandom", "/dev/random", "/dev/dri", "/dev/dxg")
}
