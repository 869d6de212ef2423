//go:build amd64 || arm64

package reads

import (
	"errors"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gdgate/internal/test/env"
)

const sample = "-- read --\na\n-- looked --\n-- listed/one --\n-- sub/inner --\n-- out --\nold\n-- tool --\n#!./interpreter\n-- interpreter --\n#!/bin/sh\n"

func watch(log *Log, dir string, argv ...string) (output string, err error) {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir = dir
	end := log.Watch(cmd)
	printed, _ := cmd.CombinedOutput()
	return string(printed), end()
}

// watchShell gives the accesses by their path in the sample.
func watchShell(t *testing.T, script string) (map[string]Access, Record) {
	dir, _ := filepath.EvalSymlinks(env.Project(t, sample))
	log := NewLog(filepath.Join(dir, "ignored"))
	if output, err := watch(log, dir, "sh", "-ec", script+"\necho done"); err != nil || !strings.HasSuffix(output, "done\n") {
		t.Fatal(output, err)
	}
	record, named := log.Record(), map[string]Access{}
	if strings.Contains(record.Lost, "forbids") {
		t.Skip(record.Lost)
	}
	for path, access := range record.Accesses {
		named[strings.TrimPrefix(path, dir+"/")] = access
	}
	return named, record
}

func TestEachKindOfUseIsSeen(t *testing.T) {
	seen, record := watchShell(t, `cat read; test -f looked; test ! -e absent; ls listed; (cd sub; sh -c 'cat inner ../read')
		echo new >out; cat out; echo more >>appended; mkdir ignored; echo a >ignored/a; cat ignored/a`)
	for name, want := range map[string]Use{
		"read": Opened, "looked": Looked, "absent": Looked, "listed": Opened, "sub/inner": Opened, "sub/../read": Opened, "out": Written, "appended": Written,
	} {
		if access, found := seen[name]; !found || access.Use != want {
			t.Errorf("%s: found is %t, with use %d, not %d", name, found, access.Use, want)
		}
	}
	if _, found := seen["ignored/a"]; found || record.Lost+record.Changed != "" || seen["absent"].First != (Status{}) || !seen["read"].First.IsFile() {
		t.Errorf("%+v", record)
	}
}

func TestTheInterpreterOfAScriptIsSeen(t *testing.T) {
	if seen, _ := watchShell(t, "chmod +x tool interpreter; ./tool"); seen["interpreter"].Use != Opened {
		t.Errorf("%+v", seen["interpreter"])
	}
}

func TestWhatIsReadAfterAnAppendDependsOnWhatWasThere(t *testing.T) {
	if seen, _ := watchShell(t, "echo more >>out; cat out"); seen["out"].Use != Opened || seen["out"].First.Stamp.Size != int64(len("old\n")) {
		t.Errorf("%+v", seen["out"])
	}
}

func TestAFileThatComesAndGoesIsNoticed(t *testing.T) {
	path, log := filepath.Join(t.TempDir(), "file"), NewLog()
	log.Add(path)
	env.Write(t, path, "")
	log.Add(path)
	if changed := log.Record().Changed; changed != path {
		t.Errorf("changed: %q", changed)
	}
}

func TestAFileThatWasWrittenBeforeItIsAddedMayHaveBeenReadEarlier(t *testing.T) {
	path, log := filepath.Join(t.TempDir(), "baseline"), NewLog()
	time.Sleep(20 * time.Millisecond) // a file's times go by a coarse clock
	env.Write(t, path, "")
	if log.Add(path); log.Record().Changed != path {
		t.Error("it went unnoticed")
	}
}

// dash, which is sh on Debian, takes a call that a signal broke off for a file that is not there.
func TestAChildThatEndsDoesNotBreakOffACall(t *testing.T) {
	watchShell(t, `for child in $(seq 100); do
		sleep 0.00$((child % 9)) &
		for turn in $(seq 30); do test -f read; done
	done`)
}

func TestWaysRoundTheWatchAreOwnedUpTo(t *testing.T) {
	for script, want := range map[string]string{"ln -s ../read sub/link": "link", "cat /proc/self/cwd/read": "/proc/self/cwd/read"} {
		if _, record := watchShell(t, script); !strings.Contains(record.Lost, want) {
			t.Errorf("%s: lost is %q", script, record.Lost)
		}
	}
}

func TestAServerMayReadInTheProcesssPlace(t *testing.T) {
	if socket := os.Getenv("DIAL"); socket != "" {
		_, _ = net.Dial("unix", socket)
		return
	}
	t.Chdir(t.TempDir()) // the path of a socket must be short
	server, err := net.Listen("unix", "server")
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	t.Setenv("DIAL", "server")
	self, _ := os.Executable()
	log := NewLog()
	_, _ = watch(log, "", self, "-test.run="+t.Name())
	if lost := log.Record().Lost; strings.Contains(lost, "forbids") {
		t.Skip(lost)
	} else if !strings.HasSuffix(lost, "/server") {
		t.Errorf("lost is %q", lost)
	}
}

// A process can have only one watcher, so one that is watched already meets what a strict container does.
func TestWhereWatchingIsForbiddenTheProgramStillRuns(t *testing.T) {
	if os.Getenv("WATCHED") != "" {
		log := NewLog()
		if output, err := watch(log, "", "echo", "ran"); output != "ran\n" || err != nil || !strings.Contains(log.Record().Lost, "WSL 2") {
			t.Fatal(output, err, log.Record().Lost)
		}
		return
	}
	t.Setenv("WATCHED", "1")
	self, _ := os.Executable()
	if output, _ := watch(NewLog(), "", self, "-test.v", "-test.run="+t.Name()); !strings.Contains(output, "--- PASS: "+t.Name()) {
		t.Error(output)
	}
}

func TestAProgramThatCannotStartIsAnError(t *testing.T) {
	if _, err := watch(NewLog(), t.TempDir(), "./absent"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the error is %v", err)
	}
}
