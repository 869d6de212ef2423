package reads

import "golang.org/x/sys/unix"

const ownArch = unix.AUDIT_ARCH_AARCH64

const readlinkCall, readlinkSize = unix.SYS_READLINKAT, 3

func olderCalls() map[uint32]func(call) { return nil }
