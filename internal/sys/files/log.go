package files

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"gdgate/internal/sys/text"
)

// A log keeps this much of the start and of the end of the output.
const (
	headBytes = 4 << 20
	tailBytes = 1 << 20
)

// Log never fails its writers: a full disk must not change a judgement. Close reports what went wrong.
type Log struct {
	mu      sync.Mutex
	file    *os.File
	head    *bufio.Writer
	err     error
	streams []*text.Lines
	written int
	tail    []byte
	cut     int64
	// unended is the stream whose line the log is in the middle of.
	unended *text.Lines
}

// CreateLog starts a log at path.
func CreateLog(path string) *Log {
	log := &Log{}
	_ = os.MkdirAll(filepath.Dir(path), 0o755)
	// Removing first keeps a link that lies here from leading the write to a user's file.
	_ = os.RemoveAll(path)
	log.file, log.err = os.Create(path)
	log.head = bufio.NewWriter(log.file)
	return log
}

// Stream returns a writer for one stream. Lines of different streams do not cut into each other.
// If watch is not nil, it sees each line.
func (l *Log) Stream(watch func(line string)) *text.Lines {
	var lines *text.Lines
	lines = text.NewLines(func(text string, start bool) {
		l.mu.Lock()
		defer l.mu.Unlock()
		if watch != nil {
			watch(text)
		}
		if l.unended != nil && (start || l.unended != lines) {
			l.keep("\n")
		}
		l.keep(text)
		l.unended = lines
	})
	l.streams = append(l.streams, lines)
	return lines
}

func (l *Log) keep(text string) {
	if l.written < headBytes {
		l.written += len(text)
		_, _ = l.head.WriteString(text)
		return
	}
	l.tail = append(l.tail, text...)
	if extra := len(l.tail) - tailBytes; extra > tailBytes {
		l.cut += int64(extra)
		l.tail = append(l.tail[:0], l.tail[extra:]...)
	}
}

// Flush writes what is held, so that a running suite's log can be followed.
func (l *Log) Flush() {
	l.mu.Lock()
	defer l.mu.Unlock()
	_ = l.head.Flush()
}

// Drain takes in the streams' last lines, once the process has ended.
func (l *Log) Drain() {
	for _, stream := range l.streams {
		stream.Flush()
	}
}

// Close ends the log with the findings, which thus survive a cut.
func (l *Log) Close(findings ...string) error {
	l.Drain()
	if l.cut > 0 {
		fmt.Fprintf(l.head, "\n[gdgate] %d bytes of output are cut here; all of it was checked\n", l.cut)
	}
	_, _ = l.head.Write(l.tail)
	if l.unended != nil {
		_ = l.head.WriteByte('\n')
	}
	for _, finding := range findings {
		fmt.Fprintf(l.head, "[gdgate] %s\n", finding)
	}
	return cmp.Or(l.err, l.head.Flush(), l.file.Close())
}
