//go:build linux || darwin

package proc

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"
)

// process is a row of the system's process table.
type process struct {
	pid, parent, group int
	name               string
	zombie             bool
}

// tree is a process and its descendants. Those that leave its session and lose their parent are
// still known by the mark in their environment.
type tree struct {
	leader int
	mark   string
}

// leaders has the pid of each running process that gdgate started. Nothing below one belongs to another's tree.
var leaders sync.Map

func startTree(cmd *exec.Cmd, mark string) (*tree, error) {
	cmd.SysProcAttr = cmp.Or(cmd.SysProcAttr, &syscall.SysProcAttr{})
	cmd.SysProcAttr.Setsid = true
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	leaders.Store(cmd.Process.Pid, true)
	return &tree{leader: cmd.Process.Pid, mark: mark}, nil
}

// startApart starts the watchdog where no signal for gdgate's terminal reaches it. forget is for when it is dismissed.
func startApart(cmd *exec.Cmd) (forget func(), err error) {
	if _, err := startTree(cmd, ""); err != nil {
		return nil, err
	}
	return func() { leaders.Delete(cmd.Process.Pid) }, nil
}

func killMarked(mark string) { (&tree{mark: mark}).kill() }

func (t *tree) kill() { killAll(t.leader, t.members) }

// finish ends what outlived the leader, and names it.
func (t *tree) finish(cancelled bool) []string {
	leaders.Delete(t.leader)
	left := t.members()
	for deadline := time.Now().Add(leftoverGrace); len(left) > 0 && !cancelled && time.Now().Before(deadline); left = t.members() {
		time.Sleep(pollEvery)
	}
	if len(left) == 0 {
		return nil
	}
	t.kill()
	names := make([]string, len(left))
	for i, p := range left {
		names[i] = p.name
	}
	return names
}

func (t *tree) members() []process {
	return living(t.leader, func(p process) bool {
		return t.leader != 0 && p.group == t.leader || bytes.Contains(environment(p.pid), []byte(t.mark))
	})
}

// living returns the processes that belong, and their descendants. It reaps the adopted ones
// that have ended, except spare, for which os/exec is waiting.
func living(spare int, belongs func(process) bool) []process {
	children := map[int][]process{}
	var queue []process
	for _, p := range candidates(spare) {
		children[p.parent] = append(children[p.parent], p)
		if p.pid != os.Getpid() && belongs(p) {
			queue = append(queue, p)
		}
	}
	var found []process
	for seen := map[int]bool{}; len(queue) > 0; queue = queue[1:] {
		switch p := queue[0]; {
		case seen[p.pid]:
		case p.zombie && p.pid != spare:
			_, _ = syscall.Wait4(p.pid, nil, syscall.WNOHANG, nil)
		case !p.zombie:
			seen[p.pid] = true
			found, queue = append(found, p), append(queue, children[p.pid]...)
		}
	}
	return found
}

// killAll lists again after each round, because a process may fork while it is being ended.
func killAll(spare int, list func() []process) {
	var killed []process
	for deadline := time.Now().Add(killPatience); time.Now().Before(deadline); time.Sleep(pollEvery) {
		found := list()
		if len(found) == 0 {
			break
		}
		for _, p := range found {
			_ = syscall.Kill(p.pid, syscall.SIGKILL)
			killed = append(killed, p)
		}
	}
	// An adopted process that has ended shows no mark, so this is the last chance to reap it.
	for _, p := range killed {
		if p.pid != spare {
			_, _ = syscall.Wait4(p.pid, nil, syscall.WNOHANG, nil)
		}
	}
}

func signalOf(state *os.ProcessState) string {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return status.Signal().String()
	}
	return ""
}
