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

// Trace writes the project's part of the backtrace as the engine does. It leaves out the callers in
// a folder of test machinery, such as "addons/gut/".
func (e Error) Trace(machinery string) string {
	var lines strings.Builder
	for i, frame := range e.Backtrace {
		if strings.HasPrefix(frame.File, "res://") && !strings.HasPrefix(frame.File, "res://"+machinery) {
			fmt.Fprintf(&lines, " [%d] %s (%s:%d)\n", i, frame.Function, frame.File, frame.Line)
		}
	}
	return lines.String()
}

// ReadTrace is the reverse of Trace.
func ReadTrace(trace string) (frames []Frame) {
	for line := range strings.SplitSeq(trace, "\n") {
		if frame, ok := parseFrame(frameLine, line); ok {
			frames = append(frames, frame)
		}
	}
	return frames
}
