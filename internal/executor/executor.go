// Package executor runs one suite as a process and has the gates judge it. Controls and real suites
// take this same path.
package executor

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"gdgate/gates"
	"gdgate/internal/executor/display"
	"gdgate/internal/godot"
	"gdgate/internal/godot/debugger"
	"gdgate/internal/godot/errorlog"
	"gdgate/internal/plan"
	"gdgate/internal/report/warnings"
	"gdgate/internal/scenerun/export"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/pool"
	"gdgate/internal/sys/proc"
	"gdgate/internal/sys/reads"
	"gdgate/internal/sys/state"
)

// Executor is the set-up of a run.
type Executor struct {
	Supervisor *proc.Supervisor
	Pool       *pool.Pool
	// Engine and ProjectDir are zero when there is no Godot project.
	Engine     godot.Engine
	ProjectDir string
	// Root is where commands run.
	Root string
	// Out is the folder for logs/ and artifacts/.
	Out      string
	Timeout  time.Duration
	Warnings *warnings.Policy
	// Early, if set, is told of the checks' findings that are certain before all checks have ended.
	Early   func(red, shown []gates.Finding)
	Display *display.Display
	// StandInScene gives gdgate's own scripts an empty current scene, for autoloads that need one.
	StandInScene bool
	// MainScene is started in the type-check, for autoloads that need the real one.
	// NeedMainScene has the lines at which they fail without it.
	MainScene     string
	NeedMainScene []errorlog.Frame
	// Background is what the project prints in every run, with no suite.
	Background Lines
	// Recorder, if set, has the debugger attached to the engine of every job.
	Recorder *debugger.Recorder
	// Memory, if set, spares work that has been done before. Reads, if set, is told what every process uses.
	Memory Memory
	Reads  *reads.Log
	// Packs makes and keeps the project's exports.
	Packs *Packs
	Confinement

	// exported is set while a pack runs in place of the project. With onTemplate, the debug template runs it.
	exported   *export.Game
	onTemplate bool
}

// Job is one run of one suite.
type Job struct {
	plan.Suite
	// UserPath is the folder for user://. If it is "", the job gets an empty one of its own.
	UserPath string
	// Seed is passed on as GDGATE_SEED unless it is "".
	Seed string
	// Planted marks a control, whose log has a name of its own. Only Strict makes its warnings red, whatever the project says.
	Planted, Strict bool
	// Confined is for a command that is to be confined, as a smoke run always is.
	Confined bool
	// Watch is text to look for in the output.
	Watch string
	// Own, if set, matches all that the job's script prints. The rest is the project's, and is not judged.
	Own *regexp.Regexp
	// StopAtRed ends the process once it has failed; that of a batch, after the first file that has.
	StopAtRed bool
	// Recorded means that the caller needs the lines that it runs, and Unrecorded that they must not count.
	Recorded, Unrecorded bool
	// Live, if set, is told each line of output as it comes.
	Live func(suite, line string)
	// Reads, if set, is told what the job uses.
	Reads *reads.Log
	Batch
	// standalone means that it is started by someone else, who sees to its display.
	standalone bool
	// loading is set for the start of a pack that only loads its files.
	loading *export.Loading
}

// logName is for one of the job's suites, and names its artifacts folder too.
func (j Job) logName(suite plan.Suite) string {
	if j.Planted {
		return filepath.Join("controls", state.Slug(suite.Name))
	}
	return state.Slug(suite.Name)
}

// LogPath is where the log of a job with this name goes.
func (r Executor) LogPath(name string) string { return filepath.Join(r.Out, "logs", name+".log") }

// Run runs a job to its end. The caller has made room for it in the pool.
func (r Executor) Run(ctx context.Context, job Job) Result {
	if job.Missing != "" {
		return Result{beyond: []gates.Finding{{Reason: gates.MissingSuite, Message: job.Missing}}}
	}
	return driverOf(job.Suite).run(ctx, r, job)
}

// runProcess runs a job that has a process to itself, and whose output the gates read.
func (r Executor) runProcess(ctx context.Context, job Job) Result {
	name := job.logName(job.Suite)
	artifacts := filepath.Join(r.Out, "artifacts", name)
	spec, cleanUp, err := r.Prepare(job, artifacts)
	if err != nil {
		return Result{Err: err}
	}
	defer cleanUp()

	result := Result{Log: r.LogPath(name)}
	log := files.CreateLog(result.Log)
	watch := func(line string) {
		if job.Live != nil {
			job.Live(job.Name, line)
		}
		result.SawWatched = result.SawWatched || strings.Contains(line, job.Watch)
		if job.Own != nil && !job.Own.MatchString(line) {
			result.Background.add(line)
		}
	}
	read := driverOf(job.Suite).follow(r, job, &spec, artifacts)
	transcript := gates.NewTranscript(rulesOf(job, read))
	transcript.Discount(r.logsOf(job, read))
	ofNoScene, ofNoNetwork := r.errorsOfNoScene(job), r.OfflineErrors(spec)
	// A suite that declares errors may be counting on these.
	transcript.PassOver(func(e errorlog.Error) bool {
		ofDriver := read.passesOver != nil && read.passesOver(e)
		return ofDriver || ofNoScene(e) || len(job.Rules.ExpectErrors) == 0 && ofNoNetwork(e)
	})
	stdout, stderr := transcript.Streams()
	spec.Stdout, spec.Stderr = io.MultiWriter(stdout, log.Stream(watch)), io.MultiWriter(stderr, log.Stream(watch))
	if read.stderr != nil {
		spec.Stderr = io.MultiWriter(spec.Stderr, read.stderr)
	}

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if job.StopAtRed {
		look := afterEachWrite(func() {
			if transcript.Failed() {
				stop(errStopped)
			}
		})
		spec.Stdout, spec.Stderr = io.MultiWriter(spec.Stdout, look), io.MultiWriter(spec.Stderr, look)
	}
	attached, err := r.attach(job, &spec)
	if err != nil {
		return Result{Err: errors.Join(err, log.Close())}
	}
	if attached != nil {
		attached.OnLine = read.ran
	}
	progress := func() (int, int) {
		log.Flush()
		return transcript.Progress()
	}
	if read.outlivesErrors {
		progress = nil
	}
	ending := r.supervise(ctx, r.Limit(job.Suite), spec, &result, progress)
	detach(attached, &result)
	result.Outcome = transcript.Judge(ending)
	warned := result.Outcome.Warnings()
	if read.dropsWarning != nil {
		warned = slices.DeleteFunc(warned, read.dropsWarning)
	}
	result.warned = r.policyFor(job).Sort(warned)
	result.beyond = explainNoWindow(job, result.Outcome)
	for _, conclude := range read.conclude {
		conclude(&result)
	}
	result.judgeRecord(result)
	result.LogErr = log.Close(Describe(result.Findings())...)
	result.Artifacts = collect(artifacts)
	return result
}

// rulesOf holds some tests of a suite to nothing that only the whole can meet.
func rulesOf(job Job, read reading) gates.Rules {
	rules := job.Rules
	rules.OfGame = read.ofGame
	if len(job.Only) > 0 {
		rules.Partial, rules.Verdict = true, nil
	}
	return rules
}

func (r Executor) policyFor(job Job) *warnings.Policy {
	if job.Planted {
		return warnings.ForControls(job.Strict)
	}
	return r.Warnings
}

type afterEachWrite func()

func (f afterEachWrite) Write(data []byte) (int, error) {
	f()
	return len(data), nil
}

// Limit is the time that a suite may take.
func (r Executor) Limit(suite plan.Suite) time.Duration {
	if suite.Timeout > 0 {
		return suite.Timeout
	}
	return r.Timeout
}

var errTimedOut, errStopped = errors.New("timed out"), errors.New("stopped")

// supervise ends the process at the limit and, unless progress is nil, once it stalls after a script error.
func (r Executor) supervise(
	parent context.Context, limit time.Duration, spec proc.Spec, result *Result, progress func() (int, int),
) gates.Ending {
	ctx, cancel := context.WithCancelCause(parent)
	defer time.AfterFunc(limit, func() { cancel(errTimedOut) }).Stop()
	watched := make(chan struct{})
	go func() {
		defer close(watched)
		if progress != nil && awaitStall(ctx, progress) {
			cancel(errStopped)
		}
	}()
	result.Process, result.Err = r.Supervisor.Run(ctx, spec)
	cancel(nil)
	<-watched
	switch process, cause := result.Process, context.Cause(ctx); {
	case result.Err != nil:
		return gates.Ending{}
	case process.Ending() == proc.Cancelled && errors.Is(cause, errTimedOut):
		return gates.TimedOut(limit)
	case process.Ending() == proc.Cancelled && errors.Is(cause, errStopped):
		return gates.Stopped()
	case process.Ending() == proc.Cancelled:
		result.Interrupted = true
		return gates.Ending{}
	case process.Ending() == proc.Signalled:
		return gates.Killed(process.Signal)
	default:
		return gates.Exited(process.Code, process.Leftovers...)
	}
}

// collect lists what a suite left in its folder, and removes the folder if that is nothing.
func collect(dir string) []string {
	var files []string
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			files = append(files, path)
		}
		return nil
	})
	if len(files) == 0 {
		_ = os.RemoveAll(dir)
	}
	return files
}
