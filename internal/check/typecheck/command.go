package typecheck

import (
	"context"
	"fmt"
	"strings"
	"time"

	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/executor"
	"gdgate/internal/godot"
	"gdgate/internal/plan"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/proc"
	"gdgate/internal/sys/text"
)

const commandLinesShown = 10

// Command is the check that runs [check] command.
type Command struct {
	// Failing is a command that exits non-zero.
	Failing []string
}

// Plants has one for a project of plain commands too, so that no run goes without the proof of a check.
func (Command) Plants(p *plan.Plan) []check.Plant {
	if p.Project != nil && len(p.Check.Command) == 0 {
		return nil
	}
	return []check.Plant{{
		Control: "a check command that fails", Cause: "The exit code of a command is lost.",
		Name: "command", Reason: gates.Typecheck, Says: "exited with code",
	}}
}

// Run runs the planted command, and then the project's.
func (c Command) Run(ctx context.Context, in check.Input) (result check.Result) {
	run := func(argv []string, file, logName string, limit time.Duration) {
		work := executor.Work{Name: executor.Checks + logName, Settings: fmt.Sprint(argv, limit), Anything: true}
		if file == "" {
			work.RunsProject = true
			work.Commands = []string{strings.Join(argv, " ")}
		}
		findings, _ := executor.Reuse(in.Executor, work, func(r executor.Executor) (findings []gates.Finding, keep bool) {
			r.Pool.Do(ctx, func() { findings = runCommand(ctx, r, argv, logName, limit) })
			return findings, ctx.Err() == nil && (len(findings) > 0) == (file != "")
		})
		for _, finding := range findings {
			finding.File = file
			result.Findings, result.Log = append(result.Findings, finding), in.Executor.LogPath(logName)
		}
	}
	run(c.Failing, in.Path(in.Plants[0]), "controls/check-command", check.PlantLimit)
	if argv := in.Plan.Check.Command; len(argv) > 0 && !in.OnlyPlants {
		run(argv, "", "_check-command", in.Executor.Timeout)
	}
	return result
}

// runCommand passes a command that exits 0 and prints no script error.
func runCommand(ctx context.Context, r executor.Executor, argv []string, logName string, limit time.Duration) []gates.Finding {
	log := files.CreateLog(r.LogPath(logName))
	defer log.Close()
	var shown []string
	scriptError := ""
	watch := func(line string) {
		if strings.TrimSpace(line) != "" && len(shown) < commandLinesShown {
			shown = append(shown, text.Shorten(line, 300))
		}
		if strings.Contains(line, "SCRIPT ERROR:") && scriptError == "" {
			scriptError = text.Shorten(line, 300)
		}
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	ending, err := r.Supervisor.Run(ctx, proc.Spec{Argv: argv, Dir: r.Root, Env: godot.Environ(), Stdout: log.Stream(watch), Stderr: log.Stream(watch), Reads: r.Reads})
	log.Drain()
	finding := gates.Finding{Reason: gates.Typecheck, Hint: strings.Join(shown, "\n")}
	switch {
	case err != nil:
		finding.Reason, finding.Message, finding.Hint = gates.Crash, "could not be run: "+err.Error(), "Install it, or correct [check] command."
	case ending.Ending() == proc.Cancelled:
		finding.Reason, finding.Message = gates.Timeout, fmt.Sprintf("was still running after %v", limit)
	case ending.Ending() == proc.Signalled:
		finding.Reason, finding.Message = gates.Crash, ending.Describe()
	case ending.Ending() == proc.Failed:
		finding.Message = ending.Describe()
	case scriptError != "":
		finding.Message = "printed " + scriptError
	default:
		return nil
	}
	finding.Message = "`" + strings.Join(argv, " ") + "` " + finding.Message
	return []gates.Finding{finding}
}
