package proc

import "fmt"

// Ending is the way in which a process ended.
type Ending int

// The endings. Where several apply, the first holds: a cancelled process may trap the signal and exit 0.
const (
	Cancelled Ending = iota + 1
	Signalled
	Failed
	Succeeded
)

// Ending names how the process ended.
func (r Result) Ending() Ending {
	switch {
	case r.Cancelled:
		return Cancelled
	case r.Signal != "":
		return Signalled
	case r.Code != 0:
		return Failed
	}
	return Succeeded
}

// Exited reports whether the process ended by itself, with an exit code.
func (e Ending) Exited() bool { return e == Failed || e == Succeeded }

// Describe completes a sentence about a process that was not cancelled, as in "the import ...".
func (r Result) Describe() string {
	if r.Ending() == Signalled {
		return "was ended by a signal: " + r.Signal
	}
	return fmt.Sprintf("exited with code %d", r.Code)
}
