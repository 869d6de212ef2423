package tree

import "io/fs"

// Windows gives no change time here, so an edit that also restores the modification time to the
// tenth of a microsecond goes unseen.
func stampOf(info fs.FileInfo) Stamp {
	return Stamp{Size: info.Size(), Modified: info.ModTime().UnixNano(), Changed: info.ModTime().UnixNano()}
}
