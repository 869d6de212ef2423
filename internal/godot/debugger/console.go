package debugger

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// phrase is a kind of thing that the debugger prints. Each comes in one piece, but it may start in
// mid-line, and other threads may print between two of them.
type phrase int

const (
	prompt phrase = iota
	added
	removed
	frame
	help
	reason
	phrases
)

var openings = [phrases][]byte{
	prompt: []byte("debug> "), added: []byte("Added breakpoint at "), removed: []byte("Removed breakpoint at "),
	frame: []byte("*Frame 0 - "), help: []byte(`Enter "help" for assistance.`), reason: []byte("Debugger Break, Reason: '"),
}

var (
	reasonEnd = regexp.MustCompile(`'\r?\n`)
	// A script that does not parse stops the engine too, but in no function.
	frameText = regexp.MustCompile(`^\*Frame 0 - (.*):(\d+) in function '.+'\r?\n`)
)

// longestPhrase bounds what is held back for a phrase that never ends.
const longestPhrase = 1 << 20

// console takes the debugger's side of the talk out of the engine's standard output, and answers it.
// Apart from the opening of a stop, it takes out only what is due, so a game may print the same words.
type console struct {
	out  io.Writer
	stop func(Place) (commands []string)
	send func(text string)

	held []byte
	due  [phrases]int
	// unsent waits for prompts, one command for each: on Windows the engine takes all that one read gives for one command.
	unsent []string
	lost   error
}

func (c *console) Write(data []byte) (int, error) {
	text := append(c.held, data...) //nolint:gocritic // held is set anew below
	var passed []byte
	from, at := 0, 0
	for at < len(text) {
		kind, length := c.match(text[at:])
		if length == 0 {
			at++
			continue
		} else if length < 0 {
			break
		}
		passed = append(passed, text[from:at]...)
		if kind == reason && bytes.HasSuffix(text[from:at], []byte("\n")) { // it starts a line of its own
			passed = bytes.TrimSuffix(passed[:len(passed)-1], []byte("\r"))
		}
		if kind == frame { // what came before may be the start of another suite
			c.pass(passed)
			passed = nil
		}
		c.hear(kind, text[at:at+length])
		at += length
		from = at
	}
	if c.due[prompt]+c.due[frame] == 0 && bytes.HasSuffix(text[from:at], openings[prompt]) {
		c.lost = errors.New("the debugger stopped without saying where, as it does while Engine.print_to_stdout is false")
		if len(c.unsent) == 0 {
			c.unsent = []string{"delete", "c"}
		}
		c.sendNext()
	}
	c.pass(append(passed, text[from:at]...))
	c.held = append(c.held[:0], text[at:]...)
	return len(data), nil
}

func (c *console) pass(text []byte) {
	if len(text) > 0 {
		_, _ = c.out.Write(text)
	}
}

// match returns the length of the phrase at the start of text: 0 if there is none, and -1 if its end is still to come.
func (c *console) match(text []byte) (kind phrase, length int) {
	for kind = range phrases {
		opening := openings[kind]
		switch {
		case text[0] != opening[0] || kind != reason && c.due[kind] == 0:
			continue
		case len(text) < len(opening) && bytes.HasPrefix(opening, text):
			return kind, -1
		case !bytes.HasPrefix(text, opening):
			continue
		case kind == prompt:
			return kind, len(opening)
		case kind == reason:
			if end := reasonEnd.FindIndex(text[len(opening):]); end != nil {
				length = len(opening) + end[1]
			}
		default:
			length = bytes.IndexByte(text, '\n') + 1
		}
		if length == 0 && len(text) < longestPhrase {
			length = -1
		}
		return kind, length
	}
	return kind, 0
}

func (c *console) hear(kind phrase, text []byte) {
	if kind == reason {
		c.due[frame]++
		return
	}
	c.due[kind]--
	if kind == prompt {
		c.sendNext()
	}
	if kind != frame {
		return
	}
	var at Place
	if parts := frameText.FindSubmatch(text); parts != nil {
		at.Source = string(parts[1])
		at.Line, _ = strconv.Atoi(string(parts[2]))
	}
	commands := c.stop(at)
	for _, command := range commands {
		if strings.HasPrefix(command, "br ") {
			c.due[added]++
		} else {
			c.due[removed]++
		}
	}
	if c.due[prompt] == 0 {
		c.unsent = nil
	}
	c.due[help]++
	c.due[prompt] += len(commands) + 1
	c.unsent = append(append(c.unsent, commands...), "c")
}

func (c *console) sendNext() {
	c.send(c.unsent[0] + "\n")
	c.unsent = c.unsent[1:]
}

func (c *console) close() error {
	c.pass(c.held)
	if c.lost == nil && c.due != [phrases]int{} {
		return errors.New("the debugger left commands unanswered")
	}
	return c.lost
}
