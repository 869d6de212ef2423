package proc

import (
	"io"
	"os"
	"os/exec"
	"syscall"

	"github.com/rogpeppe/go-internal/robustio"
)

const watchdogRole = "--internal-watchdog"

// The watchdog is this same program, started again. Taking over here, before main, lets that work
// in any program that links the package.
func init() {
	if len(os.Args) != 4 || os.Args[1] != watchdogRole {
		return
	}
	mark, scratch := os.Args[2], os.Args[3]
	// The pipe closes however gdgate ends. Only an orderly end writes to it first.
	if farewell, _ := io.ReadAll(os.Stdin); len(farewell) == 0 && os.Getenv("GDGATE_WATCH") == mark+scratch {
		killMarked(mark)
		_ = robustio.RemoveAll(scratch)
	}
	syscall.Exit(0)
}

// startWatchdog starts the process that cleans up if gdgate is killed outright.
func startWatchdog(mark, scratch string) (dismiss func(), err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(self, watchdogRole, mark, scratch) // it must outlive every context
	cmd.Env = []string{"GDGATE_WATCH=" + mark + scratch}
	lifeline, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	forget, err := startApart(cmd)
	if err != nil {
		return nil, err
	}
	return func() {
		forget()
		_, _ = io.WriteString(lifeline, "done")
		_ = lifeline.Close()
		_ = cmd.Wait()
	}, nil
}
