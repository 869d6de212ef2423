package typecheck

import (
	"context"
	"fmt"
	"strings"
	"time"

	"gdgate/gates"
	"gdgate/internal/godot"
	"gdgate/internal/logfile"
	"gdgate/internal/output"
	"gdgate/internal/proc"
	"gdgate/internal/rig"
)

const commandLinesShown = 10

// Command runs a further type-check, which passes if it exits 0 and prints no script error.
func Command(ctx context.Context, r rig.Rig, argv []string, logName string, limit time.Duration) []gates.Finding {
	log := logfile.Create(r.LogPath(logName))
	defer log.Close()
	var shown []string
	scriptError := ""
	watch := func(line string) {
		if strings.TrimSpace(line) != "" && len(shown) < commandLinesShown {
			shown = append(shown, output.Shorten(line, 300))
		}
		if strings.Contains(line, "SCRIPT ERROR:") && scriptError == "" {
			scriptError = output.Shorten(line, 300)
		}
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	ending, err := r.Supervisor.Run(ctx, proc.Spec{Argv: argv, Dir: r.Root, Env: godot.Environ(), Stdout: log.Stream(watch), Stderr: log.Stream(watch)})
	log.Drain()
	finding := gates.Finding{Reason: gates.Typecheck, Hint: strings.Join(shown, "\n")}
	switch {
	case err != nil:
		finding.Reason, finding.Message, finding.Hint = gates.Crash, "could not be run: "+err.Error(), "Install it, or correct [check] command."
	case ending.Cancelled:
		finding.Reason, finding.Message = gates.Timeout, fmt.Sprintf("was still running after %v", limit)
	case ending.Signal != "":
		finding.Reason, finding.Message = gates.Crash, "was ended by a signal: "+ending.Signal
	case ending.Code != 0:
		finding.Message = fmt.Sprintf("exited with code %d", ending.Code)
	case scriptError != "":
		finding.Message = "printed " + scriptError
	default:
		return nil
	}
	finding.Message = "`" + strings.Join(argv, " ") + "` " + finding.Message
	return []gates.Finding{finding}
}
