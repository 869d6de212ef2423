package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gdgate/internal/test/env"
)

// tool prepares a call of another program in dir, with gdgate on its PATH.
func tool(t testing.TB, dir, name string, args ...string) *exec.Cmd {
	t.Helper()
	env.Tool(t, name)
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir = dir
	cmd.Env = append(env.Environ(t.TempDir()), "PATH="+filepath.Dir(program)+string(os.PathListSeparator)+os.Getenv("PATH"))
	return cmd
}

// Each driver prints the candidates for the line in $LINE, one a line. Bash and zsh leave files to the
// line editor, so their drivers print "data/" or "data.json" for what the editor would be asked.
var completionDrivers = map[string][]string{
	"bash": {"--norc", "-c", `eval "$(gdgate completion bash)"
		compopt() { echo data/; [[ $2 == dirnames ]] || echo data.json; }
		read -ra COMP_WORDS <<<"$LINE"; [[ $LINE != *' ' ]] || COMP_WORDS+=('')
		COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _gdgate gdgate "${COMP_WORDS[COMP_CWORD]}"; printf '%s\n' "${COMPREPLY[@]}"`},
	"zsh": {"-f", "-c", `compdef() { :; }; source <(gdgate completion zsh)
		_files() { echo data/; [[ $1 == -/ ]] || echo data.json; }
		_describe() { print -rl -- ${${(P)2}%%:*}; }
		words=("${(@s: :)LINE}"); CURRENT=$#words; _gdgate`},
	"fish": {"--no-config", "-c", `gdgate completion fish | source; complete -C "$LINE" | cut -f 1`},
}

func TestCompletionInRealShells(t *testing.T) {
	t.Parallel()
	dir := env.Project(t, "-- data/x --\n-- data.json --\n")
	for shell, driver := range completionDrivers {
		for line, want := range map[string]string{
			"gdgate ho":                       "hook",
			"gdgate -C game hook ":            "install uninstall",
			"gdgate --sha":                    "--shard",
			"gdgate check --sha":              "",
			"gdgate engine install 4.6 --mir": "--mirror",
			"gdgate --color a":                "always auto",
			"gdgate --color=n":                "--color=never",
			"gdgate completion f":             "fish",
			"gdgate -C dat":                   "data/",
			"gdgate merge dat":                "data.json data/",
		} {
			cmd := tool(t, dir, shell, driver...)
			cmd.Env = append(cmd.Env, "LINE="+line)
			got := strings.Fields(finish(t, cmd).output)
			if slices.Sort(got); strings.Join(got, " ") != want {
				t.Errorf("%s completes %q as %q, want %q", shell, line, got, want)
			}
		}
	}
}
