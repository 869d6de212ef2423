package tree

import "io/fs"

// StampFrom is the stamp of a file that has already been looked at.
// Windows gives no change time here, so an edit that also restores the modification time to the
// tenth of a microsecond goes unseen.
func StampFrom(info fs.FileInfo) Stamp {
	return Stamp{Size: info.Size(), Modified: info.ModTime().UnixNano(), Changed: info.ModTime().UnixNano(), Mode: info.Mode()}
}
