package suites

import (
	"errors"
	"fmt"
	"strings"

	"github.com/google/shlex"

	"gdgate/internal/plan/tomlfile"
)

func readCommand(table *tomlfile.Table) []string {
	if !table.Has("command") {
		return nil
	}
	var words []string
	var err error
	if table.IsList("command") {
		words = table.Strings("command")
	} else {
		words, err = splitCommand(table.String("command"))
	}
	if err == nil && (len(words) == 0 || words[0] == "") {
		err = errors.New("is empty; name a program")
	}
	if err != nil {
		table.Mistake("command", "%v", err)
	}
	return words
}

// splitCommand splits as a shell would, but loses nothing: a backslash that escapes no space or
// quote stays, as in a Windows path, and what only a shell could carry out is refused.
func splitCommand(command string) ([]string, error) {
	var kept strings.Builder
	var quote byte
	for i := 0; i < len(command); i++ {
		c := command[i]
		switch {
		case c == '\\' && quote != '\'':
			if i+1 < len(command) && strings.IndexByte(" \"'#|&;<>", command[i+1]) >= 0 {
				i++
			}
			kept.WriteByte('\\')
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case strings.IndexByte("|&;<>", c) >= 0, c == '#' && (i == 0 || command[i-1] <= ' '):
			return nil, fmt.Errorf("runs without a shell, so %q would not work; quote it, or write sh -c '...'", string(c))
		}
		kept.WriteByte(command[i])
	}
	words, err := shlex.Split(kept.String())
	if err != nil {
		return nil, fmt.Errorf("cannot be split into words (%w); close its quotes, or give an array", err)
	}
	return words, nil
}
