//go:build !linux

package confine

import "os/exec"

// Detect finds nothing: only Linux lets a program without privileges do this.
func Detect() Means { return Means{Lacks: "only Linux can confine a program"} }

// Apply leaves the command as it is.
func (*Limits) Apply(*exec.Cmd) error { return nil }
