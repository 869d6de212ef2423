//go:build !linux

package tree

import (
	"os"
	"path/filepath"
)

func stampIn(folder *os.File, name string) (stamp Stamp, regular bool) {
	stamp, err := StampOf(filepath.Join(folder.Name(), name))
	return stamp, err == nil && stamp.Mode.IsRegular()
}
