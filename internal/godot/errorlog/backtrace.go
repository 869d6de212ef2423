package errorlog

import (
	"fmt"
	"slices"
	"strings"
)

// addFrame drops from the middle of a deep backtrace, since its end has the line of the test.
func (e *Error) addFrame(frame Frame) {
	if len(e.Backtrace) == maxFrames {
		e.Backtrace = slices.Delete(e.Backtrace, maxFrames/2, maxFrames/2+1)
	}
	e.Backtrace = append(e.Backtrace, frame)
}

// Callers is the project's part of the backtrace. It leaves out the callers in a folder of test machinery, such as "addons/gut/".
func (e Error) Callers(machinery string) (frames []Frame) {
	for _, frame := range e.Backtrace {
		if strings.HasPrefix(frame.File, "res://") && !strings.HasPrefix(frame.File, "res://"+machinery) {
			frames = append(frames, frame)
		}
	}
	return frames
}

// Trace writes Callers as the engine does.
func (e Error) Trace(machinery string) string {
	var lines strings.Builder
	for i, frame := range e.Callers(machinery) {
		fmt.Fprintf(&lines, " [%d] %s (%s:%d)\n", i, frame.Function, frame.File, frame.Line)
	}
	return lines.String()
}
