package controls

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gdgate/gates"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/rig"
	"gdgate/internal/typecheck"
)

// limit is the controls' own: a short --timeout for suites must not make them fail.
const limit = 60 * time.Second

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
	// ownVerdict applies the project's verdict pattern, to prove that it too rejects this output.
	ownVerdict bool
	cause      string
}

var builtIns = []builtIn{
	{
		name: "SEND + MORE = MONEY", file: "alphametic.gd", sum: "SEND+MORE=MONEY", shows: "1 answer",
		cause: "The engine, a launcher script or an autoload keeps a correct suite from running, printing or ending.",
	},
	{
		name: "TWO + TWO = FOUR", file: "alphametic.gd", sum: "TWO+TWO=FOUR", want: gates.FailVerdict, shows: "7 answers",
		cause: "What runs is not the script that was asked for, or its output is changed on the way.",
	},
	{
		name: "a suite that does not exist", file: "no_such_suite.gd", want: gates.NoVerdict,
		tolerated: []gates.Reason{gates.ExitCode, gates.EngineError},
		cause:     "Something other than the suite prints a verdict: look at the launcher script.",
	},
	{
		name: "checks without a verdict", file: "no_verdict.gd", want: gates.NoVerdict, shows: "the second check", ownVerdict: true,
		cause: "The `verdict` pattern is too loose, or an autoload or a launcher script prints a verdict.",
	},
	{
		name: "a runtime error, then PASS", file: "runtime_error.gd", want: gates.ScriptError, shows: "UNWOUND TEST: PASS",
		cause: "Errors are hidden: a launcher drops stderr, the project mutes it, or the engine is a release export template.",
	},
	{
		name: "PASS, then a non-zero exit", file: "bad_exit.gd", want: gates.ExitCode, shows: "EXIT TEST: PASS",
		cause: "The exit code is lost: a launcher script must end with exec, and no autoload may call quit().",
	},
}

// plant writes the scripts outside the project. Those that Godot 3 runs differ in one type's name.
func plant(r rig.Rig) (string, error) {
	dir, err := os.MkdirTemp(r.Supervisor.Scratch(), "controls-")
	entries, _ := planted.ReadDir("planted")
	for _, entry := range entries {
		source, _ := planted.ReadFile("planted/" + entry.Name())
		if r.Engine.Major == 3 {
			source = bytes.ReplaceAll(source, []byte("PackedStringArray"), []byte("PoolStringArray"))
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

func (b builtIn) trial(r rig.Rig, p *plan.Plan, dir string) trial {
	suite := plan.Suite{Name: b.name, Timeout: limit, Env: map[string]string{"GDGATE_SUM": b.sum}}
	if r.ProjectDir == "" {
		suite.Command = playCommand(b.file)
	} else {
		suite.Path = filepath.Join(dir, b.file)
	}
	if b.ownVerdict {
		suite.Rules.Verdict = p.Rules.Verdict
	}
	return func(ctx context.Context) attempt {
		result := r.Run(ctx, rig.Job{Suite: suite, Planted: true, Watch: b.shows})
		control := judge(plan.Control{Suite: suite, Reason: b.want, Match: b.shows}, result, b.tolerated...)
		if b.want == gates.FailVerdict && control.AsPlanted && result.Process.Code != 0 {
			control.AsPlanted, control.Got = false, fmt.Sprintf("exited with code %d, not 0", result.Process.Code)
		}
		control.Cause = b.cause
		return attempt{control: control, findings: result.Findings(), result: result}
	}
}

const (
	typeErrorFile  = "type_error.gd"
	typeErrorCause = "The type-check cannot see errors: a launcher drops stderr, or the project mutes it."
)

func typeErrorTrial(r rig.Rig, dir string) trial {
	const logName = "controls/type-error"
	file := filepath.ToSlash(filepath.Join(dir, typeErrorFile))
	return func(ctx context.Context) attempt {
		return judgeCheck("a script with a type error", r.LogPath(logName), func() []gates.Finding {
			return typecheck.Files(ctx, r, logName, limit, file)
		}, func(f gates.Finding) bool { return f.Line > 0 && strings.HasSuffix(f.File, typeErrorFile) })
	}
}

func checkCommandTrial(r rig.Rig) trial {
	const logName = "controls/check-command"
	return func(ctx context.Context) attempt {
		return judgeCheck("a check command that fails", r.LogPath(logName), func() []gates.Finding {
			return typecheck.Command(ctx, r, playCommand(typeErrorFile), logName, limit)
		}, func(f gates.Finding) bool { return strings.Contains(f.Hint, typeErrorFile) })
	}
}

func judgeCheck(name, log string, check func() []gates.Finding, isPlanted func(gates.Finding) bool) attempt {
	began := time.Now()
	findings := check()
	control := report.Control{Name: name, Want: string(gates.Typecheck), Got: "pass", Cause: typeErrorCause, Log: log, Seconds: time.Since(began).Seconds()}
	if len(findings) > 0 {
		control.Got = strings.Join(rig.Describe(findings), "; ")
		control.AsPlanted = !slices.ContainsFunc(findings, func(f gates.Finding) bool { return f.Reason != gates.Typecheck || !isPlanted(f) })
	}
	if control.AsPlanted {
		control.Got = control.Want
	}
	return attempt{control: control}
}
