package framework

import (
	"encoding/json"
	"io"
	"slices"
	"strings"
	"sync"

	"gdgate/internal/godot/errorlog"
	"gdgate/internal/sys/text"
)

const (
	// Outside stands for the part of a process that belongs to no file.
	Outside = -1

	tailLines = 10
	// maxHeld bounds the errors that wait for the end of their test, or of the process.
	maxHeld = 1000
)

// Watcher follows a process. Files are known by their place in the order. Its functions are never
// called at the same time.
type Watcher struct {
	// Line is told each line of output but the marks.
	Line func(file int, text string)
	// Began is told that a file has begun, and Ended that it has ended, and whether it is known to be red.
	Began func(file int)
	Ended func(file int, red bool)
}

// Reader sorts the output of one process by file, as it is written.
type Reader struct {
	framework *Framework
	minor     int
	mark      string
	watcher   Watcher

	mu             sync.Mutex
	files          []*fileRun
	stdout, stderr *pipe
	lines, begun   int
	ready          bool
	summary        summary
	// outside holds what was said while no file ran.
	outside struct {
		errors       []errorlog.Error
		scriptErrors int
		crash        string
		tail         []string
	}
}

// pipe is one stream. Order is known only within it, so each has its own idea of the running file.
type pipe struct {
	*Reader
	split   *text.Lines
	sorter  *errorlog.Stream
	current int
	// marked means that the launcher has spoken, and inHooks that hooks run which belong to no file.
	marked, inHooks bool
	// inTotals means that what follows is the framework's, and no longer the running file's own output.
	inTotals bool
}

// NewReader starts the reading of a process whose launcher has this mark.
func NewReader(order Order, mark string, watcher Watcher) *Reader {
	r := &Reader{framework: order.Entries[0].Framework, minor: order.Minor, mark: mark, watcher: watcher}
	for _, entry := range order.Entries {
		r.files = append(r.files, newFileRun(entry, order.Minor))
	}
	r.stdout, r.stderr = r.newPipe(), r.newPipe()
	return r
}

func (r *Reader) newPipe() *pipe {
	p := &pipe{Reader: r, current: Outside}
	p.split, p.sorter = text.NewLines(p.readRaw), errorlog.NewStream(p.readLine, p.readError)
	return p
}

// Streams returns the writers for the process's output. They may be used at the same time.
func (r *Reader) Streams() (stdout, stderr io.Writer) { return r.stdout, r.stderr }

// Progress counts the undeclared script errors of the running file, and all lines that are no part of an error.
func (r *Reader) Progress() (scriptErrors, lines int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	open, isOpen := r.stderr.sorter.Open()
	isOpen = isOpen && open.Kind == errorlog.ScriptError && !r.stderr.isHarmless(open)
	scriptErrors = r.outside.scriptErrors
	if at := r.stderr.current; at != Outside {
		scriptErrors, isOpen = r.files[at].scriptErrors(), isOpen && !r.files[at].mayExcuse(open)
	}
	if isOpen {
		scriptErrors++
	}
	return scriptErrors, r.lines
}

func (p *pipe) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.split.Write(data)
}

func (p *pipe) flush() {
	p.split.Flush()
	p.sorter.Flush()
}

// The engine's JSON has an escape of its own, and leaves most control characters as they are.
var asJSON = strings.NewReplacer(`\\`, `\\`, `\v`, " ")

// readRaw takes the marks out, which may follow text that was printed without a line end.
func (p *pipe) readRaw(line string, _ bool) {
	content, encoded, marked := strings.Cut(line, p.mark)
	var m mark
	if marked && json.Unmarshal([]byte(text.Printable(asJSON.Replace(encoded))), &m) != nil {
		content, marked = line, false
	}
	if content != "" || !marked {
		p.watcher.Line(p.current, content)
		_, _ = io.WriteString(p.sorter, content+"\n")
	}
	if marked {
		p.sorter.Flush()
		p.lines, p.marked = p.lines+1, true
		p.readMark(m)
	}
}

func (p *pipe) readMark(m mark) {
	at := p.current
	p.inHooks = at == Outside && (m.Is == "hooks" || m.Is == "ready" && p.inHooks)
	switch m.Is {
	case "ready":
		p.ready = true
	case "file":
		p.ready, p.inTotals = true, false
		at = slices.IndexFunc(p.files, func(f *fileRun) bool { return f.Path == m.Path })
		if p.current = at; p == p.stdout {
			p.summary = summary{} // only what follows the last file closes the run
		}
	case "done":
		p.current = Outside
	}
	if p != p.stderr || at == Outside {
		return
	}
	file := p.files[at]
	file.readMark(m)
	switch m.Is {
	case "file":
		file.turn, p.begun = p.begun, p.begun+1
		p.watcher.Began(at)
	case "done":
		p.watcher.Ended(at, file.failed() || file.scriptErrors() > 0)
	}
}

func (p *pipe) readLine(line string, _ bool) {
	if line = strings.TrimRight(line, " \t"); line == "" {
		return
	}
	p.lines++
	tail, crash := &p.outside.tail, &p.outside.crash
	if p.current != Outside {
		tail, crash = &p.files[p.current].tail, &p.files[p.current].crash
	} else if p == p.stdout {
		p.framework.readSummary(line, &p.summary)
	}
	if errorlog.MeansCrash(line) {
		*crash = shown(line)
	}
	if p.current != Outside && p == p.stdout && strings.HasPrefix(line, p.framework.summaryStart) {
		p.inTotals = true
		*tail = slices.DeleteFunc(*tail, func(line string) bool { return strings.Trim(line, "=") == "" })
	}
	if p == p.stdout && (p.current == Outside || !p.inTotals) {
		*tail = append((*tail)[max(0, len(*tail)-tailLines+1):], shown(line))
	}
}

// isHarmless holds only before any hook or test has run.
func (p *pipe) isHarmless(e errorlog.Error) bool {
	return p == p.stderr && !p.marked && p.framework.isOwnStart(e)
}

func (p *pipe) readError(e errorlog.Error) {
	switch {
	case p.current != Outside:
		p.files[p.current].readError(e, p == p.stderr)
		return
	case p.isHarmless(e):
		return
	case p.inHooks:
		e = whileHooksRan(e, p.minor)
	}
	// What a file leaves behind, such as a timer, can fail after its end.
	for _, file := range p.files {
		if file.isIn(e) {
			file.readError(e, false)
			return
		}
	}
	if e.Kind == errorlog.ScriptError {
		p.outside.scriptErrors++
	}
	if len(p.outside.errors) < maxHeld {
		p.outside.errors = append(p.outside.errors, e)
	} else {
		p.files[len(p.files)-1].readError(e, false)
	}
}

func shown(content string) string { return text.Shorten(strings.TrimSpace(content), 300) }
