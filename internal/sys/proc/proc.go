// Package proc runs a process, reads both its streams to the end, and ends its whole tree.
package proc

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rogpeppe/go-internal/robustio"

	"gdgate/internal/sys/confine"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/reads"
)

const (
	// drainSilence and drainBytes bound the reading of a pipe that something unknown still holds.
	drainSilence = time.Second
	drainBytes   = 4 << 20
	// leftoverGrace lets a child that is about to end do so without being called a leak.
	leftoverGrace = 300 * time.Millisecond
	killPatience  = 2 * time.Second
	pollEvery     = 10 * time.Millisecond
)

// Spec is a process to run.
type Spec struct {
	Argv           []string
	Dir            string
	Env            []string
	Stdout, Stderr io.Writer
	// Stdin is nil for no standard input.
	Stdin *os.File
	// Reads, unless it is nil, is told of every file that the process and its descendants use.
	Reads *reads.Log
	// Limits, unless it is nil, confines the process and its descendants.
	Limits *confine.Limits
}

// LetWrite adds to the folders that a confined process may change.
func (s Spec) LetWrite(folders ...string) {
	if s.Limits != nil {
		s.Limits.Writable = append(s.Limits.Writable, folders...)
	}
}

// Result is how a process ended.
type Result struct {
	Code int
	// Signal names the signal that ended the process, or is "".
	Signal string
	// Cancelled means that the context ended first, whatever Code says.
	Cancelled bool
	// Leftovers names the descendants that outlived the process. They have been ended.
	Leftovers []string
	Wall, CPU time.Duration
}

// Supervisor runs processes, and sees to it that neither they nor its scratch folder outlive gdgate.
type Supervisor struct {
	// mark starts the name of an environment variable that every descendant inherits.
	mark     string
	jobs     atomic.Int64
	scratch  string
	watchdog func()
}

// NewSupervisor makes a scratch folder, which Close removes.
func NewSupervisor() (*Supervisor, error) {
	scratch, err := files.NewTempDir("gdgate-")
	if err != nil {
		return nil, err
	}
	s := &Supervisor{mark: "GDGATE_JOB_" + rand.Text() + "_", scratch: scratch}
	if s.watchdog, err = startWatchdog(s.mark, scratch); err != nil {
		_ = os.RemoveAll(scratch)
		return nil, fmt.Errorf("cannot start a process: %w", err)
	}
	return s, nil
}

// Scratch is a private temporary folder.
func (s *Supervisor) Scratch() string { return s.scratch }

// Close is called once every Run has returned.
func (s *Supervisor) Close() {
	_ = robustio.RemoveAll(s.scratch)
	s.watchdog()
}

// Run returns when the process and all its descendants are gone. An error means that it did not
// start, or that its output could not be read.
func (s *Supervisor) Run(ctx context.Context, spec Spec) (Result, error) {
	if ctx.Err() != nil {
		return Result{Cancelled: true}, nil // being cancelled is a way of ending
	}
	mark := fmt.Sprintf("%s%d=1", s.mark, s.jobs.Add(1))
	cmd := Command(spec.Argv, spec.Dir) // the whole tree is ended below
	cmd.Env = spec.Env
	cmd.Env = append(cmd.Environ(), mark)
	stdout, stderr := &pipe{to: spec.Stdout}, &pipe{to: spec.Stderr}
	defer stdout.close()
	defer stderr.close()
	if err := errors.Join(stdout.open(), stderr.open()); err != nil {
		return Result{}, err
	}
	cmd.Stdout, cmd.Stderr = stdout.writeEnd, stderr.writeEnd
	if spec.Stdin != nil {
		cmd.Stdin = spec.Stdin
	}

	if err := spec.Limits.Apply(cmd); err != nil {
		return Result{}, err
	}
	began := time.Now()
	endWatch := spec.Reads.Watch(cmd)
	tree, err := startTree(cmd, mark)
	if err != nil {
		return Result{}, errors.Join(err, endWatch())
	}
	stdout.start()
	stderr.start()
	result := wait(ctx, cmd, tree)
	result.Wall = time.Since(began)
	result.Leftovers = tree.finish(result.Cancelled)
	return result, errors.Join(endWatch(), stdout.drain(), stderr.drain())
}

func wait(ctx context.Context, cmd *exec.Cmd, tree *tree) Result {
	killed := make(chan struct{})
	spare := context.AfterFunc(ctx, func() {
		defer close(killed)
		tree.kill()
	})
	_ = cmd.Wait() // the state says all that the error would
	cancelled := !spare()
	if cancelled {
		<-killed
	}
	state := cmd.ProcessState
	if state == nil {
		return Result{Code: -1, Signal: "unknown", Cancelled: cancelled}
	}
	return Result{Code: state.ExitCode(), Signal: signalOf(state), Cancelled: cancelled, CPU: state.UserTime() + state.SystemTime()}
}

// pipe is owned here, not by os/exec, so that a descendant that holds it cannot stretch a wait.
type pipe struct {
	to                io.Writer
	readEnd, writeEnd *os.File
	draining          atomic.Bool
	reader            sync.WaitGroup
	err               error
}

func (p *pipe) open() (err error) {
	p.readEnd, p.writeEnd, err = os.Pipe()
	return err
}

func (p *pipe) close() {
	_ = p.readEnd.Close()
	_ = p.writeEnd.Close()
}

func (p *pipe) start() {
	_ = p.writeEnd.Close()
	p.reader.Go(p.copy)
}

func (p *pipe) copy() {
	buffer := make([]byte, 32<<10)
	for late := 0; late < drainBytes; {
		// Only a silence that began after the end counts, so a slow reader loses nothing.
		draining := p.draining.Load()
		if draining {
			_ = p.readEnd.SetReadDeadline(time.Now().Add(drainSilence))
		}
		n, err := p.readEnd.Read(buffer)
		if p.to != nil {
			_, _ = p.to.Write(buffer[:n])
		}
		if draining {
			late += n
		}
		switch silent := errors.Is(err, os.ErrDeadlineExceeded); {
		case err == nil, silent && !draining:
		case silent, errors.Is(err, io.EOF):
			return
		default:
			p.err = err
			return
		}
	}
	p.err = errors.New("output goes on after the process and its known descendants have ended")
}

func (p *pipe) drain() error {
	_ = p.readEnd.SetReadDeadline(time.Now().Add(drainSilence))
	p.draining.Store(true)
	p.reader.Wait()
	return p.err
}
