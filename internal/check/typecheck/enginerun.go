package typecheck

import (
	"context"
	_ "embed"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"gdgate/gates"
	"gdgate/internal/executor"
	"gdgate/internal/godot/errorlog"
	"gdgate/internal/plan"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/proc"
)

var (
	//go:embed loader4.gd
	loader4 []byte
	//go:embed loader3.gd
	loader3 []byte
)

// maxErrors bounds what one engine run keeps. An engine run that reaches it counts as unfinished.
const maxErrors = 50_000

// engineRun is one engine process that loads a list of files.
type engineRun struct {
	name  string
	files []string
	limit time.Duration

	// loader is how the path of the loading script ends.
	loader   string
	current  string
	errors   []placed
	done     bool
	overflow bool
}

// placed is an error and the file that was being loaded, which is "" before the first and after the last.
type placed struct {
	errorlog.Error
	During    string
	DidNotRun bool
	// LoadedAsNull marks the error that stands for a load that gave nothing.
	LoadedAsNull bool
}

func (p placed) isConsequence() bool { return p.LoadedAsNull || errorlog.MeansConsequence(p.Message) }

var marker = regexp.MustCompile(`@gdgate-check (loading|null|done) (\d+)$`)

// load returns a finding if the engine run did not load every file.
func (run *engineRun) load(ctx context.Context, r executor.Executor) []gates.Finding {
	userPath, err := r.NewUserDir()
	if err != nil {
		return unfinished(gates.Crash, "", err.Error())
	}
	defer os.RemoveAll(userPath)
	job, err := run.job(r, userPath)
	if err != nil {
		return unfinished(gates.Crash, "", err.Error())
	}
	spec, _, err := r.Prepare(job, "")
	if err != nil {
		return unfinished(gates.Crash, "", err.Error())
	}
	log := files.CreateLog(r.LogPath(run.name))
	defer log.Close()
	isOfNoNetwork := r.OfflineErrors(spec)
	stream := errorlog.NewStream(run.readLine, func(report errorlog.Error) {
		if !isOfNoNetwork(report) {
			run.readError(report)
		}
	})
	spec.Stdout, spec.Stderr = log.Stream(nil), io.MultiWriter(stream, log.Stream(nil))
	ctx, cancel := context.WithTimeout(ctx, run.limit)
	defer cancel()
	ending, err := r.Supervisor.Run(ctx, spec)
	stream.Flush()
	switch {
	case err != nil:
		return unfinished(gates.Crash, "", err.Error())
	case run.overflow:
		return unfinished(gates.Typecheck, run.current, fmt.Sprintf("there are over %d errors", maxErrors))
	case run.done:
		return nil
	case ending.Ending() == proc.Cancelled:
		return unfinished(gates.Timeout, run.current, fmt.Sprintf("it was still running after %v", run.limit))
	case ending.Ending() == proc.Signalled:
		return unfinished(gates.Crash, run.current, "the engine "+ending.Describe())
	}
	return unfinished(gates.Typecheck, run.current, "the engine "+ending.Describe()+" before every file was loaded")
}

func unfinished(reason gates.Reason, file, why string) []gates.Finding {
	return []gates.Finding{{
		Reason: reason, File: file, Message: "the type-check did not finish: " + why,
		Hint: "Autoloads and static initialisers run during the type-check; one of them may hang, crash or quit.",
	}}
}

func (run *engineRun) job(r executor.Executor, userPath string) (executor.Job, error) {
	loader := loader4
	if r.Engine.Major == 3 {
		loader = loader3
	}
	script, list := filepath.Join(userPath, "loader.gd"), filepath.Join(userPath, "files.txt")
	run.loader = filepath.Base(userPath) + "/loader.gd"
	env := map[string]string{"GDGATE_CHECK_LIST": list}
	if err := os.WriteFile(script, r.WithScene(loader), 0o644); err != nil {
		return executor.Job{}, err
	}
	job := executor.Job{Suite: plan.Suite{Path: script, Env: env}, UserPath: userPath}
	if r.MainScene != "" {
		job.EngineArgs = []string{r.MainScene}
	}
	return job, os.WriteFile(list, []byte(strings.Join(run.files, "\n")), 0o644)
}

func (run *engineRun) readLine(line string, _ bool) {
	parts := marker.FindStringSubmatch(line)
	if parts == nil {
		return
	}
	switch number, _ := strconv.Atoi(parts[2]); {
	case parts[1] == "done":
		run.current, run.done = "", number == len(run.files)
	case parts[1] == "null":
		run.add(placed{Error: errorlog.Error{Kind: errorlog.EngineError, Message: "does not load"}, LoadedAsNull: true})
	case number < len(run.files):
		run.current = run.files[number]
	}
}

func (run *engineRun) readError(report errorlog.Error) { run.add(placed{Error: report}) }

func (run *engineRun) add(report placed) {
	switch {
	case report.Kind == errorlog.Warning || report.IsOfTheMachine():
	case len(run.errors) == maxErrors:
		run.overflow = true
	default:
		report.During, report.DidNotRun = run.current, report.CodeDidNotRun()
		// With the temporary folder inside the project, the loader would pass for a place in it.
		report.Backtrace = slices.DeleteFunc(report.Backtrace, func(frame errorlog.Frame) bool { return strings.HasSuffix(frame.File, run.loader) })
		report.At, report.Backtrace = placeOf(report.Error), nil
		run.errors = append(run.errors, report)
	}
}

// placeOf prefers a place in the project. Errors in planted files and shaders have only their own.
func placeOf(report errorlog.Error) errorlog.Frame {
	if place := report.Where(); place.File != "" {
		return place
	}
	if report.Kind == errorlog.EngineError {
		return errorlog.Frame{}
	}
	return report.At
}
