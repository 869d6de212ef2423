package ci

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"gdgate/internal/report"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/text"
)

const (
	// maxAnnotations is how many of a kind GitHub keeps for a step.
	maxAnnotations = 10
	// The most lines that are shown from the end of a log.
	failedLogLines = 500
	passedLogLines = 50
	logLimit       = 16 << 20
)

// GitHub is the output of a step of GitHub Actions. As a writer, it keeps text from being read as a workflow command.
type GitHub struct {
	out                io.Writer
	workspace, summary string
}

// OnGitHub returns nil outside GitHub Actions.
func OnGitHub(out io.Writer, getenv func(string) string) *GitHub {
	if getenv("GITHUB_ACTIONS") != "true" {
		return nil
	}
	return &GitHub{out: out, workspace: getenv("GITHUB_WORKSPACE"), summary: getenv("GITHUB_STEP_SUMMARY")}
}

// Write takes whole lines.
func (g *GitHub) Write(lines []byte) (int, error) {
	text := string(lines)
	if mayBeCommand(text) {
		text = withCommandsStopped(text)
	}
	_, err := io.WriteString(g.out, text)
	return len(lines), err
}

// mayBeCommand looks only at visible ASCII, because the runner's comparisons pass over some other characters.
func mayBeCommand(text string) bool {
	visible := strings.Map(func(r rune) rune {
		switch {
		case r == '\r' || r == '\n':
			return '\n'
		case r <= ' ' || r > '~':
			return -1
		}
		return r
	}, "\n"+text)
	return strings.Contains(visible, "\n::") || strings.Contains(visible, "##[")
}

// withCommandsStopped draws a new token each time: one that was printed before is no secret.
func withCommandsStopped(text string) string {
	token := rand.Text()
	return fmt.Sprintf("::stop-commands::%s\n%s\n::%[1]s::\n", token, strings.TrimSuffix(text, "\n"))
}

var (
	// The older form of a command counts anywhere in a line, so it is broken up too.
	messageEscapes  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", "##[", "## [")
	propertyEscapes = strings.NewReplacer(":", "%3A", ",", "%2C")
)

func property(content string) string {
	return propertyEscapes.Replace(messageEscapes.Replace(text.Printable(content)))
}

// Report prints the logs and annotations of a run, and adds it to the step's summary.
func (g *GitHub) Report(run *report.Run) error {
	cases := casesOf(run)
	for _, c := range cases {
		if c.Log != "" && (c.group == groupSuites || c.failed()) {
			g.group(c, filepath.Join(run.Base, c.Log))
		}
	}
	g.annotate(run.Base, "error", cases, func(c testCase) []report.Finding { return c.Findings })
	g.annotate(run.Base, "warning", cases, func(c testCase) []report.Finding { return c.Warnings })
	return g.addToSummary(summaryOf(run, cases))
}

// Refusal annotates a run that could not be made.
func (g *GitHub) Refusal(cause error) {
	text := printableLines(strings.Split(cause.Error(), "\n"), 4000)
	fmt.Fprintf(g.out, "::error title=gdgate refused::%s\n", messageEscapes.Replace(text))
	_ = g.addToSummary("### gdgate: REFUSED\n\n" + preformatted(text)) // the refusal itself is on its way to the log
}

func (g *GitHub) group(c testCase, path string) {
	log, err := files.Read(path, logLimit)
	if err != nil || len(log) == 0 {
		return
	}
	most := passedLogLines
	if c.failed() {
		most = failedLogLines
	}
	lines := strings.Split(strings.TrimSuffix(string(log), "\n"), "\n")
	var content strings.Builder
	if cut := len(lines) - most; cut > 0 {
		fmt.Fprintf(&content, "%s more in %s\n", text.Plural(cut, "line"), text.Printable(c.Log))
		lines = lines[cut:]
	}
	for _, line := range lines {
		// The bar keeps the log viewer, which knows nothing of stopped commands, from styling the line.
		fmt.Fprintf(&content, "| %s\n", text.Printable(text.Shorten(line, 2000)))
	}
	title := messageEscapes.Replace(text.Printable(fmt.Sprintf("%s: %s", c.Result, c.Name)))
	fmt.Fprintf(g.out, "::group::%s\n%s::endgroup::\n", title, withCommandsStopped(content.String()))
}

// annotate gives every case its first finding before any has its second, since few are kept.
func (g *GitHub) annotate(base, kind string, cases []testCase, findingsOf func(testCase) []report.Finding) {
	room := maxAnnotations
	for round := range maxAnnotations {
		for _, c := range cases {
			if findings := findingsOf(c); round < len(findings) && room > 0 {
				g.annotation(base, kind, c, findings[round])
				room--
			}
		}
	}
}

func (g *GitHub) annotation(base, kind string, c testCase, finding report.Finding) {
	properties := "title=" + property(fmt.Sprintf("%s in %s", finding.Label(), c.Name))
	if file, inside := g.fromWorkspace(base, finding.File); inside {
		properties += ",file=" + property(file)
		if finding.Line > 0 {
			properties += fmt.Sprintf(",line=%d", finding.Line)
		}
		if finding.Column > 0 {
			properties += fmt.Sprintf(",col=%d,endColumn=%d", finding.Column, finding.EndColumn)
		}
	} else if file, inside := g.fromWorkspace(base, c.File); inside {
		properties += ",file=" + property(file)
	}
	lines := append([]string{finding.Message}, explanationOf(finding)...)
	fmt.Fprintf(g.out, "::%s %s::%s\n", kind, properties, messageEscapes.Replace(printableLines(lines, 4000)))
}

// fromWorkspace gives a path as GitHub wants it, wherever the step stands.
func (g *GitHub) fromWorkspace(base, file string) (path string, inside bool) {
	if file == "" || g.workspace == "" {
		return file, file != ""
	}
	return files.Within(resolved(g.workspace), filepath.Join(resolved(base), file))
}

func resolved(dir string) string {
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		return target
	}
	return dir
}

func (g *GitHub) addToSummary(text string) error {
	if g.summary == "" {
		return nil
	}
	file, err := os.OpenFile(g.summary, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString("\n" + text)
	return errors.Join(err, file.Close())
}
