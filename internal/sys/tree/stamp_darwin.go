package tree

import (
	"io/fs"
	"syscall"
)

func changeOf(_ string, info fs.FileInfo) (changed int64, inode uint64) {
	stat := info.Sys().(*syscall.Stat_t)
	return stat.Ctimespec.Nano(), stat.Ino
}
