package confine

import (
	"slices"
	"unsafe"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// refusal answers some system calls in the kernel's place. With no error, they seem to succeed, and do nothing.
type refusal struct {
	calls []string
	// when, if it is set, narrows the refusal of a single call to some arguments.
	when   []seccomp.Condition
	answer unix.Errno
}

func argumentIs(index uint32, value uint64) seccomp.Condition {
	return seccomp.Condition{Argument: index, Operation: seccomp.Equal, Value: value}
}

func argumentIsNot(index uint32, value uint64) seccomp.Condition {
	return seccomp.Condition{Argument: index, Operation: seccomp.NotEqual, Value: value}
}

// Landlock does not guard a file's permissions, owner, times or attributes. A filter cannot tell a private path from
// another, so these calls do nothing on any. Those on an open file are left alone, since every safe save makes them.
var metadataCalls = []refusal{
	{calls: []string{
		"chmod", "fchmodat", "fchmodat2", "chown", "lchown", "fchownat", "utime", "utimes", "futimesat",
		"setxattr", "lsetxattr", "setxattrat", "removexattr", "lremovexattr", "removexattrat",
	}},
	{calls: []string{"utimensat"}, when: []seccomp.Condition{argumentIsNot(1, 0)}},
	// Landlock guards this only from Linux 6.2.
	{calls: []string{"truncate"}, answer: unix.EACCES},
}

// outwardCalls are all that can reach a server. Without them a process can still listen.
var outwardCalls = []refusal{
	{calls: []string{"connect", "sendmsg", "sendmmsg"}, answer: unix.ENETUNREACH},
	{calls: []string{"sendto"}, when: []seccomp.Condition{argumentIsNot(4, 0)}, answer: unix.ENETUNREACH},
}

// A display is reached by those same calls, so a process that has one gets no socket for a network at all.
var networkSockets = refusal{
	calls: []string{"socket"}, answer: unix.EACCES,
	when: []seccomp.Condition{argumentIsNot(0, unix.AF_UNIX), argumentIsNot(0, unix.AF_NETLINK)},
}

// Local servers, such as Docker and the desktop's bus, can be reached from any network.
var localSockets = refusal{calls: []string{"socket"}, when: []seccomp.Condition{argumentIs(0, unix.AF_UNIX)}, answer: unix.EACCES}

func (l *Limits) refusals() []refusal {
	// What is asked of io_uring passes no filter.
	all := []refusal{{calls: []string{"io_uring_setup"}, answer: unix.ENOSYS}}
	if l.Files {
		all = append(all, metadataCalls...)
	}
	headless := len(l.Displays) == 0
	switch {
	case l.Network:
	case !l.Loopback && headless:
		all = append(all, outwardCalls...)
	case !l.Loopback:
		all = append(all, networkSockets)
	case !l.Sockets && headless:
		all = append(all, localSockets)
	}
	return all
}

// restrictCalls loads one filter for each refusal: after a test of arguments, the library's code has lost the call's number.
func (l *Limits) restrictCalls() error {
	if err := seccomp.SetNoNewPrivs(); err != nil {
		return err
	}
	for _, r := range l.refusals() {
		code, err := r.assemble()
		if err != nil {
			return err
		}
		if err := load(code); err != nil {
			return err
		}
	}
	return nil
}

func (r refusal) assemble() ([]bpf.RawInstruction, error) {
	machine, err := arch.GetInfo("")
	if err != nil {
		return nil, err
	}
	// The library cannot spell a success, so this stands in for every answer until the code is made.
	group := seccomp.SyscallGroup{Action: seccomp.ActionTrap}
	if r.when != nil {
		group.NamesWithCondtions = []seccomp.NameWithConditions{{Name: r.calls[0], Conditions: r.when}}
	} else {
		group.Names = slices.DeleteFunc(slices.Clone(r.calls), func(name string) bool {
			_, exists := machine.SyscallNames[name]
			return !exists
		})
	}
	policy := seccomp.Policy{DefaultAction: seccomp.ActionAllow, Syscalls: []seccomp.SyscallGroup{group}}
	code, err := policy.Assemble()
	if err != nil {
		return nil, err
	}
	for i, instruction := range code {
		if instruction == (bpf.RetConstant{Val: uint32(seccomp.ActionTrap)}) {
			code[i] = bpf.RetConstant{Val: unix.SECCOMP_RET_ERRNO | uint32(r.answer)}
		}
	}
	return bpf.Assemble(code)
}

// load asks for no defence against speculation, which older kernels add to every filter and which slows the whole process.
func load(code []bpf.RawInstruction) error {
	program := unix.SockFprog{Len: uint16(len(code)), Filter: (*unix.SockFilter)(unsafe.Pointer(&code[0]))}
	_, _, errno := unix.RawSyscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return errno
	}
	return nil
}
