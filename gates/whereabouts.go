package gates

import (
	"fmt"
	"strings"
)

var (
	// testName is no part of a path, such as tests/test_save.gd.
	testName = lazily(`(?:^|[^\w/])(_?test_\w+)(?:$|[^\w./]|\.$|\.\W)`)
	testOver = lazily(`(?i)\b(?:done|end|ended|finished|completed?|ok|passed|failed)\b`)
	// banner is what the engine says of itself as it starts.
	banner = lazily(`^(?:Godot Engine v|(?:OpenGL|Vulkan|Metal|D3D12) .*(?:Using Device|Renderer: ))`)
)

func isBanner(line string) bool {
	return strings.ContainsAny(line[:1], "GOVMD") && banner().MatchString(line)
}

// whereabouts is how far a suite has come, by its own output.
type whereabouts struct {
	// test was announced in a line such as "Running test_save", and has not been given a result by name.
	test      string
	lastCheck string
}

func (w *whereabouts) follow(line string, means meaning) {
	isCheck := means == passedCheck || means == failing || means == passing
	if isCheck {
		w.lastCheck = line
	}
	if !strings.Contains(line, "test_") {
		return
	}
	if parts := testName().FindStringSubmatch(line); parts != nil {
		if w.test = parts[1]; isCheck || testOver().MatchString(line) {
			w.test = ""
		}
	}
}

// String is a sentence and a line end, or "".
func (w whereabouts) String() string {
	switch {
	case w.test != "":
		return fmt.Sprintf("The last test that it began was %s.\n", shown(w.test))
	case w.lastCheck != "":
		return fmt.Sprintf("Its last check was %q.\n", shown(w.lastCheck))
	}
	return ""
}
