package htmlreport

import (
	"fmt"
	"strings"

	"gdgate/gates"
	"gdgate/internal/output"
	"gdgate/internal/report"
	"gdgate/internal/shots"
)

// The template escapes markup. These keep text short, and free of control and direction characters.

func name(text any) string { return output.Printable(output.Shorten(fmt.Sprint(text), 200)) }

func line(text string) string { return output.Printable(output.Shorten(text, 2000)) }

func lines(text string) string { return printableLines(output.Shorten(text, 2000)) }

func printableLines(text string) string {
	lines := strings.Split(strings.TrimRight(text, "\r\n"), "\n")
	for i := range lines {
		lines[i] = output.Printable(strings.TrimSuffix(lines[i], "\r"))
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
	"pass":             "A correct suite can run, print and end here.",
	gates.FailVerdict:  "A suite that prints FAIL is red, whatever its exit code.",
	gates.NoVerdict:    "A run that never reaches a verdict is red.",
	gates.ScriptError:  "A script error is seen, and outweighs a later PASS.",
	gates.ExitCode:     "A bad exit code is seen, and outweighs a PASS.",
	gates.Typecheck:    "The type-check sees a fault that was planted for it.",
	gates.Architecture: "A broken layer rule is seen.",
}

// proved says what follows from a control that ended as planted.
func proved(control report.Control) string {
	switch proof := proofs[gates.Reason(control.Want)]; {
	case control.Own:
		return "The project's own suite rejects this input."
	case strings.HasSuffix(control.Name, shots.BlankControl):
		return "A scene that draws nothing is red."
	case proof != "":
		return proof
	}
	return "The gate rejects this fault."
}
