//go:build linux || darwin

package proc

import "os/exec"

// Command prepares a program to run in dir.
func Command(argv []string, dir string) *exec.Cmd {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir = dir
	return cmd
}
