package display

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"gdgate/internal/plan"
	"gdgate/internal/sys/proc"
	"gdgate/internal/sys/text"
)

const (
	xvfb       = "Xvfb"
	startLimit = 30 * time.Second
	// attempts allows for another server taking the number first.
	attempts = 3
)

var errSilent = fmt.Errorf("it was not ready after %v", startLimit)

func (d *Display) startXvfb(ctx context.Context, supervisor *proc.Supervisor) ([]string, error) {
	authority := filepath.Join(supervisor.Scratch(), "Xauthority")
	err := os.WriteFile(authority, cookie(), 0o600)
	if err != nil {
		return nil, fmt.Errorf("%w; free some space, or point TMPDIR at a writable folder", err)
	}
	for range attempts {
		number := freeNumber()
		if err = d.serve(ctx, supervisor, number, authority); err == nil {
			// The user's input method does not run on this display.
			return []string{"DISPLAY=:" + number, "XAUTHORITY=" + authority, "XMODIFIERS=@im=none"}, nil
		}
		if ctx.Err() != nil || errors.Is(err, errSilent) {
			break
		}
	}
	return nil, fmt.Errorf("%s did not start: %w; repair it, set DISPLAY, or leave these suites out with --skip-tag %s", xvfb, err, plan.DisplayTag)
}

// serve returns once the server takes clients, or has failed to.
func (d *Display) serve(ctx context.Context, supervisor *proc.Supervisor, number, authority string) error {
	ready, ended := make(chan struct{}, 1), make(chan error, 1)
	stdout := text.NewLines(func(line string, _ bool) {
		if line == number && len(ready) == 0 {
			ready <- struct{}{}
		}
	})
	lastWords := ""
	stderr := text.NewLines(func(line string, _ bool) {
		if line = strings.TrimSpace(strings.TrimPrefix(line, "(EE)")); line != "" {
			lastWords = ": " + text.Shorten(line, 300)
		}
	})
	// Without -noreset, the server restarts when its last client leaves, and turns the next one away.
	argv := []string{xvfb, ":" + number, "-displayfd", "1", "-auth", authority, "-nolisten", "tcp", "-noreset", "-screen", "0", "1920x1080x24"}
	d.running.Go(func() {
		result, err := supervisor.Run(ctx, proc.Spec{Argv: argv, Stdout: stdout, Stderr: stderr})
		if result.Ending() == proc.Cancelled {
			_ = os.Remove(socket(number)) // it was killed, and had no time to tidy up
		}
		if stderr.Flush(); err == nil {
			err = fmt.Errorf("it ended with code %d%s", result.Code, lastWords)
		}
		ended <- err
	})
	select {
	case <-ready:
		return nil
	case err := <-ended:
		return err
	case <-time.After(startLimit):
		return errSilent
	}
}

func socket(number string) string { return "/tmp/.X11-unix/X" + number }

// freeNumber keeps far from the low numbers. Left to choose, a server takes over the socket of one
// that it cannot see, such as a host's from inside a container.
func freeNumber() string {
	for {
		number := strconv.Itoa(1000 + mathrand.IntN(50_000))
		if _, err := os.Lstat(socket(number)); err != nil {
			return number
		}
	}
}

// cookie is an Xauthority file with one secret for any host and display, which keeps other users out.
func cookie() []byte {
	const anyFamily = 0xffff
	secret := make([]byte, 16)
	_, _ = rand.Read(secret)
	entry := binary.BigEndian.AppendUint16(nil, anyFamily)
	for _, field := range []string{"", "", "MIT-MAGIC-COOKIE-1", string(secret)} {
		entry = append(binary.BigEndian.AppendUint16(entry, uint16(len(field))), field...)
	}
	return entry
}
