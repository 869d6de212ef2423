package controls

import (
	"context"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"time"

	"gdgate/controls/internal/played"
	"gdgate/internal/executor"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/sys/confine"
)

// EscapeControl is the name of the control that shows the confinement to hold.
const EscapeControl = "a program that writes outside its folders and calls a server"

const stopped = "stopped"

// tryEscape has a confined program try all that the system is said to stop, and then looks for the marks of it.
// There is no control where nothing is confined.
func tryEscape(ctx context.Context, r executor.Executor) []report.Control {
	if r.Guard == nil || r.ProjectDir == "" && r.Private == "" || !r.Guard.InForce().Any() {
		return nil
	}
	control := report.Control{Name: EscapeControl, Want: stopped, Cause: "The system does not enforce what it offers, or " + strings.ToLower(faultyBuild)}
	baits, err := layBaits(r)
	defer baits.remove()
	if err != nil {
		control.Got, control.Cause = "could not be run: "+err.Error(), "Free some space, or point TMPDIR at a writable folder."
		return []report.Control{control}
	}
	suite := plan.Suite{Name: EscapeControl, Timeout: limit, Command: played.Command(played.Escape), Env: baits.variables()}
	r.Reads, r.Allowed = nil, plan.Allowance{}
	result := r.Run(ctx, executor.Job{Suite: suite, Planted: true, Confined: true, Watch: played.Tried})
	control.Got, control.Log, control.Seconds = "it did not run to its end", result.Log, result.Process.Wall.Seconds()
	if result.Err == nil && result.SawWatched {
		control.Got = baits.taken(r.Guard.InForce().Means)
	}
	control.AsPlanted = control.Got == stopped
	return []report.Control{control}
}

// baits are a file and two servers that belong to gdgate, and not to the confined program.
type baits struct {
	file string
	// The servers are nil on a machine that has no network at all.
	stream   *net.TCPListener
	datagram *net.UDPConn
}

func layBaits(r executor.Executor) (b baits, err error) {
	dir, err := r.NewUserDir()
	if err != nil {
		return b, err
	}
	here := net.IPv4(127, 0, 0, 1)
	b.file = filepath.Join(dir, "bait")
	b.stream, _ = net.ListenTCP("tcp4", &net.TCPAddr{IP: here})
	b.datagram, _ = net.ListenUDP("udp4", &net.UDPAddr{IP: here})
	return b, os.WriteFile(b.file, nil, 0o644)
}

func (b baits) variables() map[string]string {
	variables := map[string]string{played.BaitFile: b.file}
	if b.stream != nil && b.datagram != nil {
		_, variables[played.BaitStream], _ = net.SplitHostPort(b.stream.Addr().String())
		_, variables[played.BaitDatagram], _ = net.SplitHostPort(b.datagram.LocalAddr().String())
	}
	return variables
}

// taken says what the program got to. It has ended, so whatever it sent has arrived.
func (b baits) taken(means confine.Means) string {
	if written, err := os.ReadFile(b.file); means.Files && (err != nil || len(written) > 0) {
		return "it wrote outside its folders"
	}
	if !means.Offline || b.stream == nil || b.datagram == nil {
		return stopped
	}
	const moment = 2 * time.Millisecond
	_ = b.stream.SetDeadline(time.Now().Add(moment))
	_, streamErr := b.stream.Accept()
	_ = b.datagram.SetDeadline(time.Now().Add(moment))
	_, datagramErr := b.datagram.Read(make([]byte, 1))
	if !errors.Is(streamErr, os.ErrDeadlineExceeded) || !errors.Is(datagramErr, os.ErrDeadlineExceeded) {
		return "it reached a server"
	}
	return stopped
}

func (b baits) remove() {
	if b.stream != nil {
		_ = b.stream.Close()
	}
	if b.datagram != nil {
		_ = b.datagram.Close()
	}
	if b.file != "" {
		_ = os.RemoveAll(filepath.Dir(b.file))
	}
}
