package hook

import (
	"fmt"
	"regexp"
	"strings"

	"gdgate/internal/sys/text"
)

const shebang = "#!/bin/sh\n"

// pathKey is the git setting that holds gdgate's location. Graphical git clients seldom have the user's PATH,
// and a hooks folder may be committed, so the location stays out of the script.
const pathKey = "gdgate.path"

// A block gates one project. Whatever stands outside the blocks is the user's, and is kept.
const blockFormat = `%s
gdgate=$(git config --get ` + pathKey + `) && [ -x "$gdgate" ] || gdgate=$(command -v gdgate) || {
	echo "REFUSED  gdgate is neither where the hook was installed from nor on PATH, so this commit is blocked." >&2
	echo "Install gdgate and run 'gdgate hook install', or remove its lines from $0." >&2
	exit 2
}
"$gdgate" %s || exit
# end gdgate
`

var anyBlock = blockPattern(`# begin gdgate for .*`)

func blockPattern(firstLine string) *regexp.Regexp {
	return regexp.MustCompile(`(?m)^` + firstLine + `\r?\n(?s:.*?)^# end gdgate\r?(?:\n|\z)`)
}

func (h Hook) firstLine() string {
	return fmt.Sprintf("# begin gdgate for %q, which 'gdgate hook uninstall' removes", h.Project)
}

func (h Hook) block() string { return fmt.Sprintf(blockFormat, h.firstLine(), h.Arguments()) }

// Arguments is what the hook hands to gdgate, as the shell must read it.
func (h Hook) Arguments() string {
	arguments := "run --staged"
	if h.Project != "." {
		arguments += " -C " + text.ShellWord("./"+h.Project)
	}
	for _, flag := range h.Flags {
		name, value, hasValue := strings.Cut(flag, "=")
		if arguments += " " + name; hasValue {
			arguments += "=" + text.ShellWord(value)
		}
	}
	return arguments
}

// replaceBlock puts replacement in the place of this project's block.
func (h Hook) replaceBlock(script, replacement string) (_ string, found bool) {
	own := blockPattern(regexp.QuoteMeta(h.firstLine()))
	if h.Project == EveryProject {
		own = anyBlock
	}
	return own.ReplaceAllLiteralString(script, replacement), own.MatchString(script)
}

// withBlock adds this project's block, or renews it.
func (h Hook) withBlock(script string) string {
	if renewed, found := h.replaceBlock(script, h.block()); found {
		return renewed
	}
	// Next to the other blocks: the user's own lines may end in exit or exec.
	if first := anyBlock.FindStringIndex(script); first != nil {
		return script[:first[0]] + h.block() + script[first[0]:]
	}
	return shebang + h.block()
}
