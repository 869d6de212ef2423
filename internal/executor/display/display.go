// Package display finds a screen for suites that draw, and starts a virtual one if there is none.
package display

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"sync"

	"gdgate/internal/plan"
	"gdgate/internal/sys/proc"
)

var errNone = errors.New("there is no display, and no Xvfb on PATH to start one; install it (Debian and Ubuntu: apt-get install xvfb), " +
	"or leave those suites out with --skip-tag " + plan.DisplayTag)

// Display is the screen of one run. Nothing is started until a suite asks for it.
type Display struct {
	start   func() ([]string, error)
	stop    context.CancelFunc
	running sync.WaitGroup
}

// New returns a display whose server, if it comes to need one, ends with the context or on Close.
func New(ctx context.Context, supervisor *proc.Supervisor) *Display {
	ctx, stop := context.WithCancel(ctx)
	d := &Display{stop: stop}
	d.start = sync.OnceValues(func() ([]string, error) { return d.startXvfb(ctx, supervisor) })
	return d
}

// Check says, without starting anything, why there can be no display.
func Check() error {
	if Exists() {
		return nil
	}
	if _, err := exec.LookPath(xvfb); err != nil {
		return errNone
	}
	return nil
}

// Exists reports whether the user has a display.
func Exists() bool {
	return runtime.GOOS != "linux" || os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}

// Environ returns what must be added to this process's environment for a child to reach the display.
func (d *Display) Environ() ([]string, error) {
	if err := Check(); err != nil || Exists() {
		return nil, err
	}
	if d == nil {
		return nil, errors.New("this command provides no display")
	}
	return d.start()
}

// Close returns once the server is gone. It is called before the supervisor's.
func (d *Display) Close() {
	d.stop()
	d.running.Wait()
}
