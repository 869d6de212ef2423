//go:build amd64 || arm64

package reads

import (
	"errors"
	"os"
	"slices"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	launchRole, sparingRole = "--internal-watched", "--internal-watched-engine"
	// launchSocket is the launcher's way to gdgate. It carries the listener, or why there is none, and then the error of exec.
	launchSocket = 3
)

// The launcher is this same program, started again: it takes on a seccomp filter, and becomes the
// program to watch. Before main, it is bound to its first thread, whose filter outlasts the exec.
func init() {
	if len(os.Args) < 4 || os.Args[1] != launchRole && os.Args[1] != sparingRole {
		return
	}
	unix.CloseOnExec(launchSocket)
	if listener, errno := installFilter(filter(os.Args[1] == sparingRole)); errno == 0 {
		_ = unix.Sendmsg(launchSocket, []byte{0}, unix.UnixRights(listener), nil, 0)
		_ = unix.Close(listener)
	} else {
		_, _ = unix.Write(launchSocket, []byte{byte(errno)})
	}
	errno, _ := errors.AsType[syscall.Errno](syscall.Exec(os.Args[2], os.Args[3:], os.Environ()))
	_, _ = unix.Write(launchSocket, []byte{byte(errno)})
	syscall.Exit(127)
}

func installFilter(code []unix.SockFilter) (listener int, errno syscall.Errno) {
	program := unix.SockFprog{Len: uint16(len(code)), Filter: &code[0]}
	// The first flag, of Linux 5.19, keeps signals from breaking off a stopped call. The second
	// does nothing here but rule out kernels before 5.7, some of which cannot let a call go on.
	for _, flag := range []uintptr{unix.SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV, unix.SECCOMP_FILTER_FLAG_TSYNC_ESRCH} {
		var fd uintptr
		if fd, errno = seccomp(flag, &program); errno == unix.EACCES && unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == nil {
			fd, errno = seccomp(flag, &program) // only root may filter a process that can still gain privileges
		}
		if errno != unix.EINVAL {
			return int(fd), errno
		}
	}
	return -1, errno
}

// whyRefused explains the error with which a filter was refused.
func whyRefused(err error) string {
	if errors.Is(err, unix.EBUSY) {
		return "Linux forbids a second watcher, and something watches already; on WSL 2 that is networkingMode=mirrored in .wslconfig"
	}
	return "this system forbids watching them (" + err.Error() + ")"
}

// seccomp asks for no defence against speculation, which older kernels add to every filter and which slows the whole process.
func seccomp(flag uintptr, program *unix.SockFprog) (uintptr, syscall.Errno) {
	flags := flag | unix.SECCOMP_FILTER_FLAG_NEW_LISTENER | unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW
	fd, _, errno := unix.RawSyscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(program)))
	return fd, errno
}

// foreignCalls starts the numbers of the x32 interface.
const foreignCalls = 0x40000000

// The instructions of a filter, and where it finds the parts of a call.
const (
	load, jump, result     = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, unix.BPF_JMP | unix.BPF_K, unix.BPF_RET | unix.BPF_K
	callAt, archAt, argsAt = 0, 4, 16
)

// filter stops each call that is in the table, and every call that is numbered for another architecture.
func filter(sparing bool) []unix.SockFilter {
	spare := passOtherSignals()
	if sparing {
		spare = append(spare, spareRealpath()...)
	}
	left := uint8(len(calls))
	code := slices.Concat(
		[]unix.SockFilter{{Code: load, K: archAt}, {Code: jump | unix.BPF_JEQ, K: ownArch, Jf: left + uint8(len(spare)) + 3}, {Code: load, K: callAt}},
		spare, []unix.SockFilter{{Code: jump | unix.BPF_JGE, K: foreignCalls, Jt: left + 1}},
	)
	for call := range calls {
		code = append(code, unix.SockFilter{Code: jump | unix.BPF_JEQ, K: call, Jt: left})
		left--
	}
	return append(code, unix.SockFilter{Code: result, K: unix.SECCOMP_RET_ALLOW}, unix.SockFilter{Code: result, K: unix.SECCOMP_RET_USER_NOTIF})
}

// passByArgument lets a call go on unseen, unless the test of its argument jumps by one.
func passByArgument(call, argument uint32, test unix.SockFilter) []unix.SockFilter {
	return []unix.SockFilter{
		{Code: jump | unix.BPF_JEQ, K: call, Jf: 4},
		{Code: load, K: argsAt + 8*argument}, test,
		{Code: result, K: unix.SECCOMP_RET_ALLOW}, {Code: load, K: callAt},
	}
}
