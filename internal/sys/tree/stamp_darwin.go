package tree

import (
	"io/fs"
	"syscall"
)

// StampFrom is the stamp of a file that has already been looked at.
func StampFrom(info fs.FileInfo) Stamp {
	stamp := Stamp{Size: info.Size(), Modified: info.ModTime().UnixNano(), Mode: info.Mode()}
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		stamp.Changed, stamp.Inode = stat.Ctimespec.Nano(), stat.Ino
	}
	return stamp
}
