package cli

import (
	"bytes"
	"io"
	"slices"
	"strings"
)

// toStdout stands for standard output in place of a file's name.
const toStdout = "-"

// reserveStdout sends all else to standard error if JSON is to go to standard output.
// It comes before the command line is parsed, whose errors are not JSON either.
func (a *app) reserveStdout() {
	at := slices.Index(a.Args, "--json")
	if at >= 0 && (at+1 < len(a.Args) && a.Args[at+1] == toStdout) {
		a.Args = slices.Concat(a.Args[:at], []string{"--json=" + toStdout}, a.Args[at+2:])
	} else if at >= 0 && slices.Contains(a.Args, "list") && (at+1 == len(a.Args) || !strings.HasSuffix(a.Args[at+1], ".json")) {
		// After `list --json`, any other word is a filter: taken for a file, a test would be overwritten.
		args := slices.Concat(a.Args[:at], []string{"--json=" + toStdout}, a.Args[at+1:])
		if parsed, err := newParser(&commands{}, Program{Stdout: io.Discard}, func(int) {}).Parse(args); err == nil && parsed.Selected().Name == "list" {
			a.Args = args
		}
	}
	a.data = a.Stdout
	if a.asksFor("--json=" + toStdout) {
		a.Reports = reportFlags{stdout: a.data, JSON: toStdout, takesRefusal: true}
	}
	if a.Reports.takesRefusal || a.asksFor("--stream") {
		a.Stdout = a.Stderr
	}
}

// writeJSON spells one character as an escape, lest GitHub Actions read a suite's text as a command.
func writeJSON(out io.Writer, data []byte) error {
	_, err := out.Write(bytes.ReplaceAll(data, []byte("##["), []byte(`##\u005b`)))
	return err
}
