//go:build !linux

package tree

import "os"

func stampIn(folder *os.File, name string) (stamp Stamp, regular bool) {
	info, err := os.Stat(folder.Name() + "/" + name)
	if err != nil {
		return Stamp{}, false
	}
	return StampFrom(info), info.Mode().IsRegular()
}
