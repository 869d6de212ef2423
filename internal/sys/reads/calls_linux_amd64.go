package reads

import "golang.org/x/sys/unix"

const ownArch = unix.AUDIT_ARCH_X86_64

// readlinkSize is the argument of readlinkCall that has the size of the buffer.
const readlinkCall, readlinkSize = unix.SYS_READLINK, 2

// olderCalls are those that newer architectures do without.
func olderCalls() map[uint32]func(call) {
	first, second := where{cwd, 0}, where{cwd, 1}
	return map[uint32]func(call){
		unix.SYS_OPEN: opens(first, 1), unix.SYS_CREAT: func(c call) { c.open(c.path(first), unix.O_WRONLY|unix.O_CREAT|unix.O_TRUNC) },
		unix.SYS_STAT: looks(first), unix.SYS_LSTAT: looks(first), unix.SYS_ACCESS: looks(first), unix.SYS_READLINK: looks(first),
		unix.SYS_MKDIR: changes(first), unix.SYS_MKNOD: changes(first), unix.SYS_RMDIR: changes(first), unix.SYS_UNLINK: changes(first),
		unix.SYS_CHMOD: changes(first), unix.SYS_RENAME: moves(first, second), unix.SYS_LINK: moves(first, second),
		unix.SYS_SYMLINK: hides("it makes a link"),
	}
}
