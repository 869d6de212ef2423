// Package terminal shows a run: live on a terminal, as plain lines on a pipe.
package terminal

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fatih/color"
	"github.com/mattn/go-colorable"
	"github.com/mattn/go-runewidth"
	"golang.org/x/term"

	"gdgate/internal/report"
	"gdgate/internal/sys/text"
)

// Style is how a piece of text is coloured.
type Style []color.Attribute

// The styles.
var (
	Plain = Style{}
	Good  = Style{color.FgGreen, color.Bold}
	Bad   = Style{color.FgRed, color.Bold}
	Doubt = Style{color.FgYellow}
	Faint = Style{color.Faint}
)

// Screen writes lines, under which a terminal keeps one line of progress. All text is made printable.
type Screen struct {
	out      io.Writer
	coloured bool
	// width gives the terminal's columns, and is nil on a pipe.
	width func() int

	mu      sync.Mutex
	running []string
	since   time.Time
	shown   bool
	timer   *time.Timer
	// live is the suites' output that waits to be written, and liveDue means that a timer will see to it.
	live                []byte
	liveDue             bool
	liveSuite, liveMark string
}

// NewScreen takes "auto", "always" or "never" for colour.
func NewScreen(out io.Writer, colour string) *Screen {
	s := &Screen{out: out}
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		s.out = colorable.NewColorable(file) // for a Windows console that takes no escape codes
		s.width = func() int {
			columns, _, _ := term.GetSize(int(file.Fd()))
			return columns
		}
	}
	forced := slices.ContainsFunc([]string{"FORCE_COLOR", "CLICOLOR_FORCE"}, func(name string) bool {
		return os.Getenv(name) != "" && os.Getenv(name) != "0"
	})
	s.coloured = colour == "always" || colour != "never" && os.Getenv("NO_COLOR") == "" && (forced || s.width != nil)
	return s
}

// Line writes a line whose lead is styled.
func (s *Screen) Line(style Style, lead, rest string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.writeLive()
	s.erase()
	fmt.Fprintln(s.out, s.paint(style, text.Printable(lead))+text.Printable(rest))
	s.draw()
}

// Linef writes a plain line.
func (s *Screen) Linef(format string, args ...any) { s.Line(Plain, "", fmt.Sprintf(format, args...)) }

func (s *Screen) paint(style Style, text string) string {
	if !s.coloured || len(style) == 0 || text == "" {
		return text
	}
	brush := color.New(style...)
	brush.EnableColor()
	return brush.Sprint(text)
}

// Began adds something to the line of progress.
func (s *Screen) Began(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.since.IsZero() {
		s.since = time.Now()
	}
	if !slices.Contains(s.running, name) {
		s.running = append(s.running, name)
	}
	s.draw()
}

// Ended takes something off the line of progress, or everything if no name is given.
func (s *Screen) Ended(names ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.running = slices.DeleteFunc(s.running, func(name string) bool { return len(names) == 0 || slices.Contains(names, name) })
	s.draw()
}

func (s *Screen) erase() {
	if s.shown {
		fmt.Fprint(s.out, "\r\x1b[K")
		s.shown = false
	}
}

func (s *Screen) draw() {
	if s.width == nil {
		return
	}
	s.erase()
	if s.timer != nil {
		s.timer.Stop()
	}
	if len(s.running) == 0 {
		return
	}
	text := text.Printable(fmt.Sprintf("%4.0fs  %s", time.Since(s.since).Seconds(), report.Some(s.running)))
	fmt.Fprint(s.out, s.paint(Faint, strings.TrimRight(runewidth.Truncate(text, max(20, s.width())-2, ""), " ")))
	s.shown = true
	s.timer = time.AfterFunc(time.Second, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.draw()
	})
}
