package tree

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func changeOf(_ string, info fs.FileInfo) (changed int64, inode uint64) {
	stat := info.Sys().(*syscall.Stat_t)
	return stat.Ctim.Nano(), stat.Ino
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
