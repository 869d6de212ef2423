//go:build !linux

package played

// escape has nothing to try where nothing is confined.
func escape() {}
