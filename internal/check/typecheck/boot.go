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

// maxErrors bounds what one boot keeps. A boot that reaches it counts as unfinished.
const maxErrors = 50_000

// boot is one engine process that loads a list of files.
type boot struct {
	name  string
	files []string
	// forCalls turns the warnings about doubtful calls into errors.
	forCalls bool
	limit    time.Duration
	// questions are put to the engine's ClassDB, and confirmed has the index of each to which it says yes.
	questions []string
	confirmed []int
	keep      func(errorlog.Error) bool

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
	during    string
	didNotRun bool
}

var marker = regexp.MustCompile(`@gdgate-check (loading|null|has|done) (\d+)$`)

const didNotLoad = "does not load"

// run returns a finding if the boot did not load every file.
func (b *boot) run(ctx context.Context, r executor.Executor) []gates.Finding {
	home, err := r.NewHome()
	if err != nil {
		return unfinished(gates.Crash, "", err.Error())
	}
	defer os.RemoveAll(home)
	job, err := b.job(r, home)
	if err != nil {
		return unfinished(gates.Crash, "", err.Error())
	}
	spec, _, err := r.Prepare(job, "")
	if err != nil {
		return unfinished(gates.Crash, "", err.Error())
	}
	log := files.CreateLog(r.LogPath(b.name))
	defer log.Close()
	stream := errorlog.NewStream(b.readLine, b.readError)
	spec.Stdout, spec.Stderr = log.Stream(nil), io.MultiWriter(stream, log.Stream(nil))
	ctx, cancel := context.WithTimeout(ctx, b.limit)
	defer cancel()
	ending, err := r.Supervisor.Run(ctx, spec)
	stream.Flush()
	switch {
	case err != nil:
		return unfinished(gates.Crash, "", err.Error())
	case b.overflow:
		return unfinished(gates.Typecheck, b.current, fmt.Sprintf("there are over %d errors", maxErrors))
	case b.done:
		return nil
	case ending.Ending() == proc.Cancelled:
		return unfinished(gates.Timeout, b.current, fmt.Sprintf("it was still running after %v", b.limit))
	case ending.Ending() == proc.Signalled:
		return unfinished(gates.Crash, b.current, "the engine "+ending.Describe())
	}
	return unfinished(gates.Typecheck, b.current, "the engine "+ending.Describe()+" before every file was loaded")
}

func unfinished(reason gates.Reason, file, why string) []gates.Finding {
	return []gates.Finding{{
		Reason: reason, File: file, Message: "the type-check did not finish: " + why,
		Hint: "Autoloads and static initialisers run during the type-check; one of them may hang, crash or quit.",
	}}
}

func (b *boot) job(r executor.Executor, home string) (executor.Job, error) {
	loader := loader4
	if r.Engine.Major == 3 {
		loader = loader3
	}
	script, list := filepath.Join(home, "loader.gd"), filepath.Join(home, "files.txt")
	b.loader = filepath.Base(home) + "/loader.gd"
	env := map[string]string{"GDGATE_CHECK_LIST": list, "GDGATE_CHECK_CALLS": "", "GDGATE_CHECK_METHODS": strings.Join(b.questions, ",")}
	if b.forCalls {
		env["GDGATE_CHECK_CALLS"] = "1"
	}
	if err := os.WriteFile(script, r.WithScene(loader), 0o644); err != nil {
		return executor.Job{}, err
	}
	return executor.Job{Suite: plan.Suite{Path: script, Env: env}, Home: home}, os.WriteFile(list, []byte(strings.Join(b.files, "\n")), 0o644)
}

func (b *boot) readLine(line string, _ bool) {
	parts := marker.FindStringSubmatch(line)
	if parts == nil {
		return
	}
	switch number, _ := strconv.Atoi(parts[2]); {
	case parts[1] == "done":
		b.current, b.done = "", number == len(b.files)
	case parts[1] == "has":
		b.confirmed = append(b.confirmed, number)
	case parts[1] == "null":
		b.readError(errorlog.Error{Kind: errorlog.EngineError, Message: didNotLoad})
	case number < len(b.files):
		b.current = b.files[number]
	}
}

func (b *boot) readError(report errorlog.Error) {
	switch {
	case report.Kind == errorlog.Warning || report.IsOfTheMachine() || b.keep != nil && !b.keep(report):
	case len(b.errors) == maxErrors:
		b.overflow = true
	default:
		didNotRun := report.CodeDidNotRun()
		// With the temporary folder inside the project, the loader would pass for a place in it.
		report.Backtrace = slices.DeleteFunc(report.Backtrace, func(frame errorlog.Frame) bool { return strings.HasSuffix(frame.File, b.loader) })
		report.At, report.Backtrace = placeOf(report), nil
		b.errors = append(b.errors, placed{report, b.current, didNotRun})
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
