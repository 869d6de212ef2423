//go:build amd64 || arm64

package reads

import (
	"encoding/binary"

	"golang.org/x/sys/unix"
)

// A signal breaks off a call that waits to be noted, unless its handler has SA_RESTART. No program expects that of
// stat. The one signal that comes unasked is SIGCHLD, which dash handles without that flag, so it is added.

// passOtherSignals lets every other sigaction pass. It goes before the rest of a filter, with the call's number loaded.
func passOtherSignals() []unix.SockFilter {
	return passByArgument(unix.SYS_RT_SIGACTION, 0, unix.SockFilter{Code: jump | unix.BPF_JEQ, K: uint32(unix.SIGCHLD), Jt: 1})
}

// restartAfterSignal changes the flags that the kernel is about to read. The C library passes a copy, so the program's own stay.
func (c call) restartAfterSignal() {
	const flagsAt, size, restart = 8, 8, 0x10000000
	if c.args[1] == 0 {
		return
	}
	if flags := c.memory(c.args[1]+flagsAt, size); len(flags) == size && binary.NativeEndian.Uint64(flags)&restart == 0 {
		binary.NativeEndian.PutUint64(flags, binary.NativeEndian.Uint64(flags)|restart)
		remote := []unix.RemoteIovec{{Base: uintptr(c.args[1] + flagsAt), Len: size}}
		_, _ = unix.ProcessVMWritev(int(c.thread), []unix.Iovec{{Base: &flags[0], Len: size}}, remote, 0)
	}
}
