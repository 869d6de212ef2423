package tree

import (
	"io/fs"
	"unsafe"

	"golang.org/x/sys/windows"
)

// changeOf opens the file, since Windows tells its change time and its number only through a handle.
// Where the file system keeps no change time, as FAT does not, the modification time has to do.
func changeOf(path string, info fs.FileInfo) (changed int64, inode uint64) {
	changed = info.ModTime().UnixNano()
	flags := uint32(windows.FILE_FLAG_BACKUP_SEMANTICS)
	if info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
		flags |= windows.FILE_FLAG_OPEN_REPARSE_POINT
	}
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return changed, 0
	}
	// A handle that reads only attributes is in no other program's way.
	handle, err := windows.CreateFile(name, windows.FILE_READ_ATTRIBUTES,
		windows.FILE_SHARE_READ|windows.FILE_SHARE_WRITE|windows.FILE_SHARE_DELETE, nil, windows.OPEN_EXISTING, flags, 0)
	if err != nil {
		return changed, 0
	}
	defer func() { _ = windows.CloseHandle(handle) }()

	// FILE_BASIC_INFO
	var basic struct {
		_          [3]int64
		changed    windows.Filetime
		attributes uint32
	}
	_ = windows.GetFileInformationByHandleEx(handle, windows.FileBasicInfo, (*byte)(unsafe.Pointer(&basic)), uint32(unsafe.Sizeof(basic)))
	if basic.changed != (windows.Filetime{}) {
		changed = basic.changed.Nanoseconds()
	}
	var identity windows.ByHandleFileInformation
	_ = windows.GetFileInformationByHandle(handle, &identity)
	return changed, uint64(identity.FileIndexHigh)<<32 | uint64(identity.FileIndexLow)
}
