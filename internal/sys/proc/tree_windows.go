package proc

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// AdoptOrphans does nothing on Windows, where a job object holds every descendant.
func AdoptOrphans() (sweep func()) { return func() {} }

// The system closes each job when gdgate dies, which ends its processes.
func startWatchdog(_, _ string) (dismiss func(), err error) { return func() {}, nil }

// tree is a job object that ends its processes when it is closed.
type tree struct {
	job windows.Handle
}

// startTree starts the process suspended, so that it cannot have a child before it is in the job.
func startTree(cmd *exec.Cmd, _ string) (*tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP}
		err = cmd.Start()
	}
	if err == nil {
		if err = enrol(job, uint32(cmd.Process.Pid)); err != nil {
			_ = cmd.Process.Kill()
			_ = cmd.Wait()
		}
	}
	if err != nil {
		return nil, errors.Join(err, windows.CloseHandle(job))
	}
	return &tree{job: job}, nil
}

func enrol(job windows.Handle, pid uint32) error {
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE|windows.PROCESS_SUSPEND_RESUME, false, pid)
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(process) }()
	if err := windows.AssignProcessToJobObject(job, process); err != nil {
		return err
	}
	if status, _, _ := windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess").Call(uintptr(process)); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

func (t *tree) kill() { _ = windows.TerminateJobObject(t.job, 1) }

func (t *tree) finish(cancelled bool) []string {
	defer func() { _ = windows.CloseHandle(t.job) }()
	left := t.active()
	for tries := 0; left > 0 && !cancelled && tries < 30; tries, left = tries+1, t.active() {
		time.Sleep(10 * time.Millisecond)
	}
	if left == 0 {
		return nil
	}
	t.kill()
	return []string{fmt.Sprintf("%d in all", left)}
}

func (t *tree) active() uint32 {
	// JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
	var accounts struct {
		times                            [4]int64
		faults, total, active, cancelled uint32
	}
	_ = windows.QueryInformationJobObject(t.job, windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(&accounts)), uint32(unsafe.Sizeof(accounts)), nil)
	return accounts.active
}

// signalOf names the status codes with which Windows ends a process that crashed.
func signalOf(state *os.ProcessState) string {
	if code := uint32(state.ExitCode()); code&0xF0000000 == 0xC0000000 {
		return fmt.Sprintf("exception %#x", code)
	}
	return ""
}
