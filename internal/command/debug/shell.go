package debug

import (
	"slices"
	"strings"

	"gdgate/internal/sys/text"
)

// ShellLine is a POSIX shell's command for the process. It spells out how its environment differs from the inherited one.
func (p Process) ShellLine(inherited []string) string {
	words, added := []string{"env"}, p.Env
	// The process's variables are those of the inherited that are kept, in order, and then its own.
	for _, entry := range inherited {
		if name, _, _ := strings.Cut(entry, "="); len(added) > 0 && added[0] == entry {
			added = added[1:]
		} else {
			words = append(words, "-u", name)
		}
	}
	words = append(words, added...)
	argv := p.Limits.Wrap(p.Argv)
	if strings.Contains(argv[0], "=") { // env would take it for a variable
		words = append(words, "sh", "-c", `exec "$@"`, "sh")
	}
	words = slices.Concat(words, argv)
	for i, word := range words {
		if !isFlag(word) {
			words[i] = text.ShellWord(word)
		}
	}
	return "(cd " + text.ShellWord(p.Dir) + " && " + strings.Join(words, " ") + ")"
}

// isFlag holds for one that needs no quotes.
func isFlag(word string) bool {
	name := strings.TrimLeft(word, "-")
	return word == "--" || text.ShellWord(name) == name
}
