// Package complete answers a shell's Tab key from the command line's own grammar, so the two cannot drift apart.
package complete

import (
	"embed"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

//go:embed scripts
var scripts embed.FS

// Script returns what a shell must source. It calls `gdgate __complete WORD...`, which Answer serves.
func Script(shell string) ([]byte, error) { return scripts.ReadFile("scripts/gdgate." + shell) }

// The first line of an answer says what the shell should add to the candidates by itself.
const (
	nothing = "nothing"
	files   = "files"
	folders = "folders"
)

// Answer prints the candidates for the last of the words, one "word<TAB>help" a line.
func Answer(out io.Writer, app *kong.Node, words []string) {
	current := ""
	if len(words) > 0 {
		words, current = words[:len(words)-1], words[len(words)-1]
	}
	extra, candidates := read(app, words).candidates(current)
	fmt.Fprintln(out, extra)
	for _, candidate := range candidates {
		if strings.HasPrefix(candidate.word, current) {
			fmt.Fprintf(out, "%s\t%s\n", candidate.word, candidate.help)
		}
	}
}

type candidate struct{ word, help string }

// position is where the words so far have led.
type position struct {
	command   *kong.Node
	arguments int
	awaiting  *kong.Flag // lacks its value
}

func read(app *kong.Node, words []string) position {
	at := position{command: app}
	for _, word := range words {
		child := slices.IndexFunc(at.command.Children, func(n *kong.Node) bool { return n.Name == word })
		switch {
		case word == "=": // bash cuts --flag=value in three
		case at.awaiting != nil:
			at.awaiting = nil
		case strings.HasPrefix(word, "-"):
			at.awaiting = at.flagWithValue(word)
		case child >= 0:
			at.command = at.command.Children[child]
		default:
			at.command = at.implied()
			at.arguments++
		}
	}
	return at
}

// implied is the command that runs if no other is named.
func (p position) implied() *kong.Node {
	if p.command.DefaultCmd != nil {
		return p.command.DefaultCmd
	}
	return p.command
}

func (p position) flags() []*kong.Flag { return slices.Concat(p.implied().AllFlags(true)...) }

func (p position) flagWithValue(word string) *kong.Flag {
	for _, flag := range p.flags() {
		if (word == "--"+flag.Name || word == "-"+string(flag.Short)) && !flag.IsBool() && !flag.IsCounter() {
			return flag
		}
	}
	return nil
}

func (p position) candidates(current string) (extra string, candidates []candidate) {
	if p.awaiting != nil {
		return values(p.awaiting.Value, p.awaiting.PlaceHolder)
	}
	if name, _, joined := strings.Cut(current, "="); joined && p.flagWithValue(name) != nil {
		_, candidates = values(p.flagWithValue(name).Value, "")
		for i := range candidates {
			candidates[i].word = name + "=" + candidates[i].word
		}
		return nothing, candidates
	}
	if strings.HasPrefix(current, "-") {
		for _, flag := range p.flags() {
			candidates = append(candidates, candidate{"--" + flag.Name, flag.Help})
		}
		return nothing, candidates
	}
	for _, child := range p.command.Children {
		if !child.Hidden {
			candidates = append(candidates, candidate{child.Name, child.Help})
		}
	}
	positional := p.implied().Positional
	// A bare Tab lists the commands alone; a word that starts none may be a path for the implied one.
	isCommand := slices.ContainsFunc(candidates, func(c candidate) bool { return strings.HasPrefix(c.word, current) })
	if isCommand || len(positional) == 0 {
		return nothing, candidates
	}
	argument := positional[min(p.arguments, len(positional)-1)]
	if argument.IsSlice() {
		return files, nil // filters, reports and sources are all paths
	}
	if p.arguments >= len(positional) {
		return nothing, nil
	}
	return values(argument, "")
}

func values(value *kong.Value, placeholder string) (extra string, candidates []candidate) {
	switch {
	case value.Enum != "":
		for _, word := range value.EnumSlice() {
			candidates = append(candidates, candidate{word: word})
		}
	case placeholder == "DIR":
		return folders, nil
	case placeholder == "FILE" || placeholder == "PATH":
		return files, nil
	}
	return nothing, candidates
}
