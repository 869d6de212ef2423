package env

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Executable is the file name of a program on this system.
func Executable(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

// NotOnWindows skips a test of something that Windows does not have.
func NotOnWindows(t testing.TB, why string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip(why)
	}
}

// CanSymlink is false on Windows without Developer Mode, and under Wine, which reports success and makes nothing.
func CanSymlink(t testing.TB) bool {
	link := filepath.Join(t.TempDir(), "link")
	_ = os.Symlink("target", link)
	_, err := os.Readlink(link)
	return err == nil || runtime.GOOS != "windows"
}

// NeedSymlinks skips a test where it cannot make a symbolic link.
func NeedSymlinks(t testing.TB) {
	t.Helper()
	if !CanSymlink(t) {
		t.Skip("symbolic links cannot be made here")
	}
}

// HasModes is false on Windows, where no file has an executable bit.
const HasModes = runtime.GOOS != "windows"
