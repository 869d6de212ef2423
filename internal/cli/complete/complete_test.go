package complete

import (
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

type grammar struct {
	Color string `enum:"auto,never" default:"auto"`
	Dir   string `short:"C" placeholder:"DIR"`
	Run   struct {
		Strict  bool
		Filters []string `arg:"" optional:""`
	} `cmd:"" default:"withargs"`
	Shell struct {
		Name string `arg:"" enum:"bash,fish"`
	} `cmd:""`
	Secret struct{} `cmd:"" hidden:""`
}

func TestAnswersFollowTheGrammar(t *testing.T) {
	app, help := kong.Must(&grammar{}).Model.Node, regexp.MustCompile(`\t.*`)
	for line, want := range map[string]string{
		"":               "nothing run shell",
		"-C shell s":     "nothing shell",
		"--s":            "nothing --strict",
		"shell --s":      "nothing",
		"--strict tests": "files",
		"-C ":            "folders",
		"--color ":       "nothing auto never",
		"--color = n":    "nothing never",
		"--color=a":      "nothing --color=auto",
		"shell ":         "nothing bash fish",
		"shell bash ":    "nothing",
	} {
		var out strings.Builder
		Answer(&out, app, strings.Split(line, " "))
		if got := strings.Join(strings.Fields(help.ReplaceAllString(out.String(), "")), " "); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}
