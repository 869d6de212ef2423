package controls

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gdgate/gates"
	"gdgate/internal/executor"
	"gdgate/internal/framework"
	"gdgate/internal/plan"
	"gdgate/internal/report"
)

// tryFramework runs a framework's planted files in one process, as real files are run, so it also
// proves that each fault is blamed on the right file.
func tryFramework(ctx context.Context, r executor.Executor, use *framework.Use, allowed []string, dir string) []attempt {
	began := time.Now()
	dir = filepath.Join(dir, use.Name)
	err := os.Mkdir(dir, 0o755)
	files := use.Planted()
	var suites []plan.Suite
	for _, file := range files {
		suite := plan.Suite{Name: file.Name, Path: filepath.Join(dir, file.FileName), Timeout: limit, Framework: file.File}
		suite.Rules.AllowErrors = allowed // the project's hooks run here too
		if suites = append(suites, suite); err == nil {
			err = os.WriteFile(suite.Path, []byte(file.Source), 0o644)
		}
	}
	first := executor.Result{Err: err}
	if err == nil {
		first = r.Run(ctx, executor.Job{Suite: suites[0], Planted: true, Batch: executor.Batch{With: suites[1:]}})
	}
	attempts := make([]attempt, len(files))
	for i, result := range first.Each(len(files)) {
		control := judge(plan.Control{Suite: suites[i], Reason: files[i].Want}, withoutForcedExit(result))
		control.Seconds = time.Since(began).Seconds()
		control.Cause = fmt.Sprintf("%s does not run or report on Godot %s as gdgate expects, or a hook of the project's changes its result.",
			strings.TrimSpace(use.Name+" "+use.Version), r.Engine.Version)
		attempts[i] = attempt{control: control, findings: result.Findings(), result: result, clean: files[i].Want == ""}
	}
	return attempts
}

// withoutForcedExit lets a hook of the project's set the exit code of this process, which fails in
// any case. The suites' own processes are still held to theirs.
func withoutForcedExit(result executor.Result) executor.Result {
	if result.FileResult != nil && result.Process.Code == 0 {
		fileResult := *result.FileResult
		fileResult.Findings = slices.DeleteFunc(result.Findings(), func(f gates.Finding) bool { return f.Reason == gates.ExitCode })
		result.FileResult = &fileResult
	}
	return result
}

// IsOfFramework reports whether a control is one of those that prove these frameworks.
func IsOfFramework(control report.Control, uses ...*framework.Use) bool {
	return slices.ContainsFunc(uses, func(use *framework.Use) bool {
		return slices.ContainsFunc(use.Planted(), func(planted framework.Planted) bool { return planted.Name == control.Name })
	})
}
