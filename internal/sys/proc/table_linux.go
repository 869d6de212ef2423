package proc

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"

	"golang.org/x/sys/unix"
)

// adopting mirrors a setting of the whole process.
var adopting atomic.Bool

// AdoptOrphans makes this process the parent of every descendant that loses its own. The returned
// function ends those that are left, even if they cleared their environment. It is for main alone.
func AdoptOrphans() (sweep func()) {
	if unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) != nil {
		return func() {}
	}
	adopting.Store(true)
	// A shell that replaced itself with gdgate may have left it children that are not gdgate's.
	inherited := map[int]bool{}
	for _, p := range candidates(0) {
		inherited[p.pid] = true
	}
	return func() {
		killAll(0, func() []process {
			return living(0, func(p process) bool {
				return p.parent == os.Getpid() && p.group != unix.Getpgrp() && !inherited[p.pid]
			})
		})
	}
}

// candidates lists the processes that could be in the tree of this leader: few if we adopt orphans, else all.
func candidates(leader int) []process {
	self := strconv.Itoa(os.Getpid())
	if _, err := os.Stat("/proc/" + self + "/task/" + self + "/children"); adopting.Load() && err == nil {
		return descendants(self, leader)
	}
	entries, _ := os.ReadDir("/proc")
	var all []process
	for _, entry := range entries {
		if p, ok := readProcess(entry.Name()); ok {
			all = append(all, p)
		}
	}
	return all
}

func descendants(pid string, leader int) []process {
	var found []process
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			id, _ := strconv.Atoi(child)
			if _, leads := leaders.Load(id); leads && id != leader {
				continue // an engine has many threads, and each is a file to read
			}
			if p, ok := readProcess(child); ok {
				found = append(append(found, p), descendants(child, leader)...)
			}
		}
	}
	return found
}

func readProcess(id string) (process, bool) {
	pid, err := strconv.Atoi(id)
	if err != nil {
		return process{}, false
	}
	stat, _ := os.ReadFile("/proc/" + id + "/stat")
	open, shut := bytes.IndexByte(stat, '('), bytes.LastIndexByte(stat, ')')
	fields := strings.Fields(string(stat[shut+1:]))
	if open < 0 || shut < open || len(fields) < 3 {
		return process{}, false
	}
	parent, _ := strconv.Atoi(fields[1])
	group, _ := strconv.Atoi(fields[2])
	return process{pid: pid, parent: parent, group: group, name: string(stat[open+1 : shut]), zombie: fields[0] == "Z"}, true
}

func environment(pid int) []byte {
	data, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/environ")
	return data
}
