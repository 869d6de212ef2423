//go:build amd64 || arm64

package reads

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Unsupported says why no process can be watched here, or is "".
const Unsupported = ""

// Watch changes a command so that its accesses go into the log, unless that is nil. The caller starts it, and
// calls end once it and its descendants are gone. The error is the one with which the program did not start.
func (l *Log) Watch(cmd *exec.Cmd) (end func() error) {
	unwatched := func() error { return nil }
	if l == nil || cmd.Err != nil {
		return unwatched
	}
	self, err := os.Executable()
	var ends [2]int
	if err == nil {
		ends, err = unix.Socketpair(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC, 0)
	}
	if err != nil {
		l.lose(err.Error())
		return unwatched
	}
	l.noteSearch(cmd.Args[0], cmd.Path)
	ours, theirs, program := ends[0], os.NewFile(uintptr(ends[1]), "launcher"), cmd.Path
	role, tree := launchRole, (*spared)(nil)
	// With a window, the engine starts programs to learn of the desktop.
	if l.LoneEngine != "" && slices.Contains(cmd.Args, l.LoneEngine) && slices.Contains(cmd.Args, "--headless") {
		role, tree = sparingRole, &spared{}
	}
	cmd.Path, cmd.Args, cmd.ExtraFiles = self, append([]string{self, role, program}, cmd.Args...), []*os.File{theirs}
	var serving sync.WaitGroup
	serving.Go(func() { l.serve(ours, tree) })
	return func() error {
		_ = theirs.Close()
		_ = unix.Shutdown(ours, unix.SHUT_RD)
		serving.Wait()
		defer unix.Close(ours)
		var errno [1]byte
		if n, _, _ := unix.Recvfrom(ours, errno[:], unix.MSG_DONTWAIT); n == 1 {
			return &fs.PathError{Op: "fork/exec", Path: program, Err: syscall.Errno(errno[0])}
		}
		return nil
	}
}

// noteSearch adds the folders of PATH in which gdgate itself did not find the program.
func (l *Log) noteSearch(name, found string) {
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		path := filepath.Join(dir, name)
		if path == found || filepath.Base(name) != name {
			return
		} else if filepath.IsAbs(path) {
			l.note(path, Looked, keeps)
		}
	}
}

// notification and response are the kernel's seccomp_notif and seccomp_notif_resp.
type (
	notification struct {
		id          uint64
		thread, _   uint32
		call, arch  uint32
		instruction uint64
		args        [6]uint64
	}
	response struct {
		id    uint64
		_     int64
		_     int32
		flags uint32
	}
)

// serve lets each stopped call go on once it is noted, until the launcher's socket is shut.
func (l *Log) serve(socket int, tree *spared) {
	listener, err := receiveListener(socket)
	if err != nil {
		l.lose(whyRefused(err))
	}
	if listener < 0 {
		return
	}
	defer unix.Close(listener)
	// Where the kernel has it, this hands over on one core, which halves the cost of a call.
	_ = unix.IoctlSetInt(listener, unix.SECCOMP_IOCTL_NOTIF_SET_FLAGS, unix.SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP)
	for {
		waited := []unix.PollFd{{Fd: int32(listener), Events: unix.POLLIN}, {Fd: int32(socket), Events: unix.POLLRDHUP}}
		if _, err := unix.Poll(waited, -1); errors.Is(err, unix.EINTR) {
			continue
		} else if err != nil || waited[0].Revents&unix.POLLIN == 0 {
			return
		}
		var stopped notification
		if ioctl(listener, unix.SECCOMP_IOCTL_NOTIF_RECV, unsafe.Pointer(&stopped)) == 0 {
			l.noteCall(&stopped, tree)
			goOn := response{id: stopped.id, flags: unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE}
			_ = ioctl(listener, unix.SECCOMP_IOCTL_NOTIF_SEND, unsafe.Pointer(&goOn)) // it fails only if the thread is gone
		}
	}
}

// receiveListener gives -1 and no error if the process was ended before it could send one.
func receiveListener(socket int) (listener int, err error) {
	var errno [1]byte
	rights, size := make([]byte, unix.CmsgSpace(4)), 0
	for err = unix.EINTR; errors.Is(err, unix.EINTR); {
		_, size, _, _, err = unix.Recvmsg(socket, errno[:], rights, unix.MSG_CMSG_CLOEXEC)
	}
	if errno[0] != 0 {
		return -1, syscall.Errno(errno[0])
	}
	messages, _ := unix.ParseSocketControlMessage(rights[:size])
	if len(messages) == 0 {
		return -1, err
	}
	received, err := unix.ParseUnixRights(&messages[0])
	if err != nil {
		return -1, err
	}
	return received[0], nil
}

func ioctl(fd int, request uintptr, arg unsafe.Pointer) (errno syscall.Errno) {
	for errno = unix.EINTR; errno == unix.EINTR; {
		_, _, errno = unix.Syscall(unix.SYS_IOCTL, uintptr(fd), request, uintptr(arg))
	}
	return errno
}
