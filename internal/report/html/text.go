package html

import (
	"fmt"
	"strings"

	"gdgate/gates"
	"gdgate/internal/report"
	"gdgate/internal/scenerun/screenshot"
	"gdgate/internal/sys/text"
)

// The template escapes markup. These keep text short, and free of control and direction characters.

func name(content any) string { return text.Printable(text.Shorten(fmt.Sprint(content), 200)) }

func line(content string) string { return text.Printable(text.Shorten(content, 2000)) }

func lines(content string) string { return printableLines(text.Shorten(content, 2000)) }

// hasColumns reports whether text was lined up with spaces, for a terminal.
func hasColumns(content string) bool { return strings.Contains(content, "  ") }

func printableLines(content string) string {
	lines := strings.Split(strings.TrimRight(content, "\r\n"), "\n")
	for i := range lines {
		lines[i] = text.Printable(strings.TrimSuffix(lines[i], "\r"))
	}
	return strings.Join(lines, "\n")
}

func seconds(value float64) string {
	if value >= 120 {
		return fmt.Sprintf("%dm %02ds", int(value)/60, int(value)%60)
	}
	return fmt.Sprintf("%.1fs", value)
}

var proofs = map[gates.Reason]string{
	"pass":               "A correct suite can run, print and end here.",
	gates.FailVerdict:    "A suite that prints FAIL is red, whatever its exit code.",
	gates.NoVerdict:      "A run that never reaches a verdict is red.",
	gates.ScriptError:    "A script error is seen, and outweighs a later PASS.",
	gates.ExitCode:       "A bad exit code is seen, and outweighs a PASS.",
	gates.Typecheck:      "The type-check sees a fault that was planted for it.",
	gates.Architecture:   "A broken layer rule is seen.",
	gates.Wiring:         "A broken reference is seen.",
	gates.Misuse:         "Code that would fail when it runs is seen.",
	gates.Export:         "What would break in an exported game is seen.",
	gates.PictureChanged: "A picture that is not as its baseline is red.",
	gates.Unrun:          "A test that never runs, or cannot fail, is seen.",
}

// proved says what follows from a control that ended as planted.
func proved(control report.Control) string {
	switch proof := proofs[gates.Reason(control.Want)]; {
	case control.Own:
		return "The project's own suite rejects this input."
	case strings.HasSuffix(control.Name, screenshot.BlankControl):
		return "A scene that draws nothing is red."
	case proof != "":
		return proof
	}
	return "The gate rejects this fault."
}
