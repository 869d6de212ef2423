//go:build amd64 || arm64

package reads

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/sys/unix"
)

// call is a system call that a thread is stopped in.
type call struct {
	*Log
	*notification
	spared *spared
}

// where says which arguments give a path: the folder that it starts from, or cwd, and the text.
type where struct{ dir, text int }

const cwd = -1

var calls = func() map[uint32]func(call) {
	first, at := where{cwd, 0}, where{0, 1}
	all := map[uint32]func(call){
		unix.SYS_OPENAT: opens(at, 2), unix.SYS_OPENAT2: call.openHow, unix.SYS_EXECVE: executes(first), unix.SYS_EXECVEAT: executes(at),
		unix.SYS_NEWFSTATAT: looks(at), unix.SYS_STATX: looks(at), unix.SYS_FACCESSAT: looks(at), unix.SYS_FACCESSAT2: looks(at),
		unix.SYS_READLINKAT: looks(at), unix.SYS_CHDIR: looks(first), unix.SYS_UTIMENSAT: looks(at),
		unix.SYS_MKDIRAT: changes(at), unix.SYS_MKNODAT: changes(at), unix.SYS_UNLINKAT: changes(at), unix.SYS_TRUNCATE: changes(first),
		unix.SYS_FCHMODAT: changes(at), unix.SYS_FCHMODAT2: changes(at),
		unix.SYS_RENAMEAT: moves(at, where{2, 3}), unix.SYS_RENAMEAT2: moves(at, where{2, 3}), unix.SYS_LINKAT: moves(at, where{2, 3}),
		unix.SYS_RT_SIGACTION: call.restartAfterSignal,
		unix.SYS_CONNECT:      call.connect, unix.SYS_SYMLINKAT: hides("it makes a link"), unix.SYS_IO_URING_SETUP: hides("it uses io_uring"),
	}
	for _, number := range []uint32{
		unix.SYS_CHROOT, unix.SYS_PIVOT_ROOT, unix.SYS_MOUNT, unix.SYS_MOVE_MOUNT, unix.SYS_SETNS, unix.SYS_OPEN_BY_HANDLE_AT,
	} {
		all[number] = hides("it runs in a sandbox or container")
	}
	maps.Copy(all, olderCalls())
	return all
}()

func (l *Log) noteCall(stopped *notification, tree *spared) {
	if note := calls[stopped.call]; note != nil && stopped.arch == ownArch {
		note(call{l, stopped, tree})
	} else if int32(stopped.call) >= 0 { // -1 is a call that a debugger has called off
		l.lose("it starts a 32-bit program")
	}
}

func hides(why string) func(call) { return func(c call) { c.lose(why) } }

func looks(w where) func(call) { return func(c call) { c.use(c.path(w), Looked, keeps) } }

func changes(w where) func(call) { return func(c call) { c.use(c.path(w), Looked, alters) } }

// moves counts the source as read, since its content can then be had under the other name.
func moves(from, to where) func(call) {
	return func(c call) {
		if c.call == unix.SYS_RENAMEAT2 && c.args[4]&unix.RENAME_EXCHANGE != 0 {
			c.use(c.path(to), Opened, alters)
		}
		c.use(c.path(from), Opened, alters)
		c.use(c.path(to), Looked, replaces)
	}
}

func opens(w where, flags int) func(call) { return func(c call) { c.open(c.path(w), c.args[flags]) } }

func (c call) openHow() {
	if how := c.memory(c.args[2], 8); len(how) == 8 {
		c.open(c.path(where{0, 1}), binary.NativeEndian.Uint64(how))
	}
}

func (c call) open(path string, flags uint64) {
	use, does := Opened, keeps
	switch {
	case path == "":
		return
	case flags&unix.O_PATH != 0, flags&unix.O_TMPFILE == unix.O_TMPFILE:
		use = Looked
	case flags&unix.O_CREAT != 0 && flags&unix.O_EXCL != 0:
		if use, does = Looked, replaces; StatusOf(path) != (Status{}) {
			does = keeps
		}
	case flags&unix.O_TRUNC != 0 && flags&unix.O_CREAT != 0:
		use, does = Written, replaces
	case flags&unix.O_ACCMODE == unix.O_WRONLY && flags&unix.O_CREAT != 0:
		use, does = Written, alters
	case flags&unix.O_ACCMODE != unix.O_RDONLY:
		does = alters
	}
	if use == Written && !c.ignores(filepath.Clean(path)) {
		folder, _ := filepath.Split(path)
		c.use(folder, Looked, keeps)
	}
	c.use(path, use, does)
}

// maxInterpreters is how deep the kernel follows scripts that are run by scripts.
const maxInterpreters = 5

// executes adds the program after #!, which the kernel opens without a call.
func executes(w where) func(call) {
	return func(c call) {
		c.spared.noteExec(c)
		path := c.path(w)
		for range maxInterpreters {
			if c.use(path, Opened, keeps); !StatusOf(path).IsFile() {
				return
			}
			path = c.from(unix.AT_FDCWD, interpreterOf(path))
		}
	}
}

func interpreterOf(script string) string {
	file, err := os.Open(script)
	if err != nil {
		return ""
	}
	defer file.Close()
	head := make([]byte, 256)
	n, _ := file.Read(head)
	line, _, _ := strings.Cut(string(head[:n]), "\n")
	if rest, isScript := strings.CutPrefix(line, "#!"); isScript && strings.TrimSpace(rest) != "" {
		return strings.Fields(rest)[0]
	}
	return ""
}

// desktopSocket matches the services of a desktop that any program may ask, none of which reads a project for it.
var desktopSocket = regexp.MustCompile(`X11-unix|wayland-|nscd|dbus|/bus$|at-spi|ibus|pulse|pipewire|speech-dispatcher|/systemd/|/sss/|^/dev/log$`)

// connect takes any other local server, such as Docker's, for one that may do the reading in the process's place.
func (c call) connect() {
	address := c.memory(c.args[1], int(min(c.args[2], unix.SizeofSockaddrUnix)))
	if len(address) < 3 || binary.NativeEndian.Uint16(address) != unix.AF_UNIX {
		return
	}
	name, _, _ := strings.Cut(string(address[2:]), "\x00")
	if name == "" {
		name = "@" + strings.Trim(string(address[2:]), "\x00")
	} else if name = c.from(unix.AT_FDCWD, name); StatusOf(name) == (Status{}) && !desktopSocket.MatchString(name) {
		c.use(name, Looked, keeps)
		return
	}
	if !desktopSocket.MatchString(name) {
		c.lose("it hands work to the server at " + name)
	}
}

// byProcess matches a way to a file that only the process itself can follow.
var byProcess = regexp.MustCompile(`^/(?:proc/(?:[^/]+/(?:task/\d+/)?)(?:cwd|root|fd/\d+)|dev/fd/\d+)/.`)

func (c call) use(path string, use Use, does effect) {
	switch {
	case path == "":
	case byProcess.MatchString(path):
		c.lose("it reaches files through " + path)
	default:
		c.spared.noteUse(c, path)
		c.note(path, use, does)
	}
}

// path is "" for a call on a file that is open already, and for one that is bound to fail.
func (c call) path(w where) string {
	dir := int32(unix.AT_FDCWD)
	if w.dir != cwd {
		dir = int32(c.args[w.dir])
	}
	// Most paths are short.
	for _, size := range []int{256, unix.PathMax} {
		if text, _, whole := bytes.Cut(c.memory(c.args[w.text], size), []byte{0}); whole {
			return c.from(dir, string(text))
		}
	}
	return ""
}

func (c call) from(dir int32, path string) string {
	if path == "" || path[0] == '/' {
		return path
	}
	link := fmt.Sprintf("/proc/%d/fd/%d", c.thread, dir)
	if dir == unix.AT_FDCWD {
		link = fmt.Sprintf("/proc/%d/cwd", c.thread)
	}
	folder, err := os.Readlink(link)
	if err != nil && (!errors.Is(err, os.ErrNotExist) || StatusOf("/proc/self/cwd").Link == "") {
		c.lose("/proc does not show its folders")
	}
	if !filepath.IsAbs(folder) {
		return ""
	}
	return folder + "/" + path
}

// memory reads as much as is there. The first part ends with its page, since the next may not exist.
func (c call) memory(address uint64, size int) []byte {
	if size <= 0 || address == 0 {
		return nil
	}
	const page = 4096
	data, inPage := make([]byte, size), min(size, int(page-address%page))
	remote := []unix.RemoteIovec{{Base: uintptr(address), Len: inPage}, {Base: uintptr(address) + uintptr(inPage), Len: size - inPage}}
	n, err := unix.ProcessVMReadv(int(c.thread), []unix.Iovec{{Base: &data[0], Len: uint64(size)}}, remote, 0)
	if err != nil && !errors.Is(err, unix.EFAULT) && !errors.Is(err, unix.ESRCH) {
		c.lose("this system forbids watching them (" + err.Error() + ")")
	}
	return data[:max(n, 0)]
}
