package tree

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// StampFrom is the stamp of a file that has already been looked at.
func StampFrom(info fs.FileInfo) Stamp {
	stamp := Stamp{Size: info.Size(), Modified: info.ModTime().UnixNano(), Mode: info.Mode()}
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		stamp.Changed, stamp.Inode = stat.Ctim.Nano(), stat.Ino
	}
	return stamp
}

func stampIn(folder *os.File, name string) (stamp Stamp, regular bool) {
	var stat unix.Stat_t
	err := unix.Fstatat(int(folder.Fd()), name, &stat, 0)
	for err == unix.EINTR {
		err = unix.Fstatat(int(folder.Fd()), name, &stat, 0)
	}
	stamp = Stamp{Size: stat.Size, Modified: stat.Mtim.Nano(), Changed: stat.Ctim.Nano(), Inode: stat.Ino, Mode: fs.FileMode(stat.Mode).Perm()}
	return stamp, err == nil && stat.Mode&unix.S_IFMT == unix.S_IFREG
}
