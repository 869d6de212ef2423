package controls

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"time"

	"gdgate/controls/internal/played"
	"gdgate/gates"
	"gdgate/internal/check"
	"gdgate/internal/executor"
	"gdgate/internal/plan"
)

const limit = check.PlantLimit

//go:embed planted
var planted embed.FS

// builtIn is a control that every run proves.
type builtIn struct {
	name string
	// file is the planted script, and also the part that gdgate plays when there is no engine.
	file, sum string
	// want is "" for the one control that must pass.
	want  gates.Reason
	shows string
	// tolerated is what the engine may add of its own accord.
	tolerated []gates.Reason
	// played means that no engine is needed: the control is of the gates alone.
	played bool
	strict bool
	rules  gates.Rules
	// timeout, missing and comparison are as in a suite.
	timeout    time.Duration
	missing    string
	comparison *plan.Comparison
	cause      string
}

var builtIns = []builtIn{
	{
		name: "SEND + MORE = MONEY", file: "alphametic.gd", sum: "SEND+MORE=MONEY", shows: "1 answer",
		cause: "The engine, a wrapper script around it or an autoload keeps a correct suite from running, printing or ending.",
	},
	{
		name: "TWO + TWO = FOUR", file: "alphametic.gd", sum: "TWO+TWO=FOUR", want: gates.FailVerdict, shows: "7 answers",
		cause: "What runs is not the script that was asked for, or its output is changed on the way.",
	},
	{
		name: "a suite that does not exist", file: "no_such_suite.gd", want: gates.NoVerdict,
		tolerated: []gates.Reason{gates.ExitCode, gates.EngineError},
		cause:     "The engine runs something else in place of a script that is not there: look at any wrapper script around it.",
	},
	{
		name: "checks without a verdict", file: "no_verdict.gd", want: gates.NoVerdict, shows: "the second check",
		cause: "What runs is not the script that was asked for, or its output is changed on the way.",
	},
	{
		name: "a runtime error, then PASS", file: "runtime_error.gd", want: gates.ScriptError, shows: "UNWOUND TEST: PASS",
		cause: "Errors are hidden: a wrapper script drops stderr, the project mutes it, or the engine is a release export template.",
	},
	{
		name: "PASS, then a non-zero exit", file: "bad_exit.gd", want: gates.ExitCode, shows: "EXIT TEST: PASS",
		cause: "The exit code is lost: a wrapper script must end with exec, and no autoload may call quit().",
	},
}

// plant writes the scripts outside the project. Those that Godot 3 runs differ in one type's name.
func plant(r executor.Executor) (string, error) {
	dir, err := os.MkdirTemp(r.Supervisor.Scratch(), "controls-")
	entries, _ := planted.ReadDir("planted")
	for _, entry := range entries {
		source, _ := planted.ReadFile("planted/" + entry.Name())
		if r.Engine.Major == 3 {
			source = bytes.ReplaceAll(source, []byte("PackedStringArray"), []byte("PoolStringArray"))
		}
		if path.Ext(entry.Name()) == ".gd" {
			source = r.WithScene(source)
		}
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, entry.Name()), source, 0o644)
		}
	}
	if err != nil {
		return "", fmt.Errorf("cannot write the controls: %w; free some space, or point TMPDIR at a writable folder", err)
	}
	return dir, nil
}

func (b builtIn) trial(r executor.Executor, dir string) trial {
	suite := plan.Suite{
		Name: b.name, Timeout: cmp.Or(b.timeout, limit), Missing: b.missing,
		Rules: b.rules, Comparison: b.comparison, Env: map[string]string{"GDGATE_SUM": b.sum},
	}
	job := executor.Job{Suite: suite, Planted: true, Strict: b.strict, Watch: b.shows}
	if r.ProjectDir == "" || b.played {
		job.Command, r.Reads = played.Command(b.file), nil // it reads nothing
	} else {
		job.Path, job.Own = filepath.Join(dir, b.file), plantedLine
	}
	return func(ctx context.Context) attempt {
		result := r.Run(ctx, job)
		control := judge(plan.Control{Suite: suite, Reason: b.want, Match: b.shows}, result, b.tolerated...)
		if b.want == gates.FailVerdict && control.AsPlanted && result.Process.Code != 0 {
			control.AsPlanted, control.Got = false, fmt.Sprintf("exited with code %d, not 0", result.Process.Code)
		}
		control.Cause = cmp.Or(b.cause, faultyBuild)
		return attempt{control: control, findings: result.Findings(), result: result}
	}
}
