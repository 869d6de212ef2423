package proc

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// AdoptOrphans does nothing on Windows, where a job object holds every descendant.
func AdoptOrphans() (sweep func()) { return func() {} }

// startApart starts the watchdog outside gdgate's console, so that closing that does not end it.
func startApart(cmd *exec.Cmd) (forget func(), err error) {
	// Windows deletes no folder that a process stands in.
	cmd.Dir, cmd.SysProcAttr = os.Getenv("SystemRoot"), &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS}
	return func() {}, cmd.Start()
}

// killMarked has nothing to do: the system closes each job when gdgate dies, which ends its processes.
func killMarked(string) {}

// tree is a job object that ends its processes when it is closed.
type tree struct {
	job       windows.Handle
	ended     chan struct{}
	attendant sync.WaitGroup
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
		// In a group of its own it does not get the user's Ctrl-C, which gdgate would take for a crash.
		cmd.SysProcAttr.CreationFlags = windows.CREATE_SUSPENDED | windows.CREATE_NEW_PROCESS_GROUP
		err = cmd.Start()
	}
	if errors.Is(err, windows.ERROR_BAD_EXE_FORMAT) {
		err = fmt.Errorf("%s is no Windows program; for a script, first name the program that runs it, such as sh or python", cmd.Args[0])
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
	t := &tree{job: job, ended: make(chan struct{})}
	t.attendant.Go(t.dismissAlerts)
	return t, nil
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

// finish ends what outlived the leader, and names it.
func (t *tree) finish(cancelled bool) (names []string) {
	defer func() { _ = windows.CloseHandle(t.job) }()
	close(t.ended)
	t.attendant.Wait()
	if !cancelled {
		t.awaitEmpty(leftoverGrace)
	}
	for _, pid := range t.members() {
		names = append(names, nameOf(uint32(pid)))
	}
	// Ending takes a while, during which their files cannot be deleted.
	t.kill()
	t.awaitEmpty(killPatience)
	return names
}

func (t *tree) awaitEmpty(patience time.Duration) {
	for deadline := time.Now().Add(patience); len(t.members()) > 0 && time.Now().Before(deadline); {
		time.Sleep(pollEvery)
	}
}

// members has the ids of the job's processes, or of the first few hundred.
func (t *tree) members() []uintptr {
	// JOBOBJECT_BASIC_PROCESS_ID_LIST
	var list struct {
		assigned, listed uint32
		pids             [512]uintptr
	}
	_ = windows.QueryInformationJobObject(t.job, windows.JobObjectBasicProcessIdList,
		uintptr(unsafe.Pointer(&list)), uint32(unsafe.Sizeof(list)), nil)
	return list.pids[:list.listed]
}

func nameOf(pid uint32) string {
	var path [1024]uint16
	size := uint32(len(path))
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, pid)
	if err == nil {
		err = errors.Join(windows.QueryFullProcessImageName(process, 0, &path[0], &size), windows.CloseHandle(process))
	}
	if err != nil {
		return fmt.Sprint("process ", pid)
	}
	return filepath.Base(windows.UTF16ToString(path[:]))
}

// signalOf names the status codes with which Windows ends a process that crashed.
func signalOf(state *os.ProcessState) string {
	if code := uint32(state.ExitCode()); code&0xF0000000 == 0xC0000000 {
		return fmt.Sprintf("exception %#x", code)
	}
	return ""
}
