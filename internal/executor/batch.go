package executor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gdgate/gates"
	"gdgate/internal/framework"
	"gdgate/internal/godot/debugger"
	"gdgate/internal/plan"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/proc"
)

// leastOverhead is what a framework may take to start or to end, however short the limit of a file.
const leastOverhead = 20 * time.Second

// Batch puts more files of a job's framework into its process.
type Batch struct {
	With []plan.Suite
	// Began, if set, is told the name of each file as it begins.
	Began func(name string)
}

// batchRun is one process of a framework.
type batchRun struct {
	Executor
	job     Job
	suites  []plan.Suite
	results []Result
	order   framework.Order
	// logs has one for each file and, if there are several, a last for what belongs to none.
	logs    []*files.Log
	writers []io.Writer
	// attached is nil unless lines are recorded.
	attached *debugger.Process

	cancel context.CancelCauseFunc
	began  time.Time
	timer  *time.Timer
	limit  time.Duration
}

var errRedFile = errors.New("a file is red")

func (b *batchRun) run(ctx context.Context) (err error) {
	if b.order.Dir, err = b.NewUserDir(); err != nil {
		return err
	}
	defer os.RemoveAll(b.order.Dir)
	for _, suite := range b.suites {
		b.order.Entries = append(b.order.Entries, b.entryFor(suite))
	}
	launch, err := b.order.Launch()
	if err != nil {
		return err
	}
	spec, cleanUp, err := b.prepareLaunch(launch)
	if err != nil {
		return err
	}
	defer cleanUp()

	reader := framework.NewReader(b.order, launch.Mark, framework.Watcher{Line: b.logLine, Began: b.fileBegan, Ended: b.fileEnded})
	spec.Stdout, spec.Stderr = reader.Streams()
	if b.attached, err = b.attach(b.job, &spec); err != nil {
		return err
	}
	b.openLogs()
	process, end := b.superviseFiles(ctx, spec, reader)
	detach(b.attached, &process)
	end.Report, _ = files.Read(launch.Report, files.SourceLimit)
	b.conclude(process, reader.Judge(end))
	return process.Err
}

func (b *batchRun) prepareLaunch(launch framework.Launch) (proc.Spec, func(), error) {
	job := b.job
	job.Path = launch.Script
	spec, cleanUp, err := b.Prepare(job, b.order.Entries[0].Artifacts)
	if err == nil {
		at := slices.Index(spec.Argv, job.EnginePath())
		spec.Argv[at-1] = framework.ScriptFlag
		spec.Argv = slices.Insert(spec.Argv, at+1, launch.Args...)
		spec.Env = append(spec.Env, launch.Env...)
		spec.LetWrite(b.order.Dir)
		for _, entry := range b.order.Entries {
			spec.LetWrite(entry.Artifacts)
		}
	}
	return spec, cleanUp, err
}

func (b *batchRun) openLogs() {
	var paths []string
	for i, suite := range b.suites {
		b.results[i].Log = b.LogPath(b.job.logName(suite))
		paths = append(paths, b.results[i].Log)
	}
	if len(paths) > 1 {
		paths = append(paths, b.processLog())
	}
	for _, path := range paths {
		log := files.CreateLog(path)
		b.logs, b.writers = append(b.logs, log), append(b.writers, log.Stream(nil))
	}
}

func (b *batchRun) processLog() string { return b.LogPath(b.job.logName(b.suites[0]) + ".process") }

func (b *batchRun) logLine(file int, text string) {
	if file == framework.Outside {
		file = len(b.logs) - 1
	}
	_, _ = io.WriteString(b.writers[file], text+"\n")
	if b.job.Live != nil && file < len(b.suites) {
		b.job.Live(b.suites[file].Name, text)
	} else if b.job.Live != nil {
		b.job.Live(b.job.Traits().Framework, text)
	}
	if file < len(b.results) && strings.Contains(text, b.job.Watch) {
		b.results[file].SawWatched = true
	}
}

// allow starts the clock anew, since the limit is for each file.
func (b *batchRun) allow(limit time.Duration) {
	b.limit = limit
	b.timer.Reset(limit)
}

func (b *batchRun) overhead() time.Duration { return max(b.Limit(b.job.Suite), leastOverhead) }

func (b *batchRun) fileBegan(file int) {
	b.allow(b.Limit(b.suites[file]))
	b.results[file].Waited = time.Since(b.began)
	if b.attached != nil {
		b.attached.Began(file)
	}
	if b.job.Began != nil {
		b.job.Began(b.suites[file].Name)
	}
}

func (b *batchRun) fileEnded(file int, red bool) {
	b.allow(b.overhead())
	if red && b.job.StopAtRed && file < len(b.suites)-1 {
		b.cancel(errRedFile)
	}
}

func (b *batchRun) superviseFiles(ctx context.Context, spec proc.Spec, reader *framework.Reader) (process Result, end framework.End) {
	ctx, b.cancel = context.WithCancelCause(ctx)
	defer b.cancel(nil)
	b.began, b.limit = time.Now(), b.overhead()
	b.timer = time.AfterFunc(b.limit, func() { b.cancel(errTimedOut) })
	defer b.timer.Stop()
	end.Ending = b.supervise(ctx, math.MaxInt64, spec, &process, func() (int, int) {
		for _, log := range b.logs {
			log.Flush()
		}
		return reader.Progress()
	})
	ended := process.Process
	if ended.Ending() == proc.Cancelled && process.Err == nil && errors.Is(context.Cause(ctx), errTimedOut) {
		end.Ending = gates.TimedOut(b.limit)
	}
	end.Over = process.Err == nil && !process.Interrupted
	end.Exited, end.Code, end.Leftovers = end.Over && ended.Ending().Exited(), ended.Code, ended.Leftovers
	return process, end
}

// conclude gives each file its own seconds, and a share of the CPU time to match.
func (b *batchRun) conclude(process Result, fileResults []framework.FileResult) {
	whole := process.Process
	for i, fileResult := range fileResults {
		result := &b.results[i]
		result.FileResult, result.Outcome, result.Process = &fileResult, fileResult.Outcome, whole
		result.Interrupted = !fileResult.Judged()
		if len(fileResults) > 1 {
			result.Process.Wall = time.Duration(fileResult.Seconds * float64(time.Second))
			if fileResult.BrokenOff && result.Waited > 0 {
				result.Process.Wall = max(0, whole.Wall-result.Waited)
			}
			result.Process.CPU = time.Duration(whole.CPU.Seconds() / max(whole.Wall.Seconds(), 0.001) * float64(result.Process.Wall))
		} else {
			result.Waited = 0
		}
		result.warned = b.policyFor(b.job).Sort(fileResult.Warnings)
		result.judgeRecord(process)
		closing := Describe(result.Findings())
		result.SawWatched = result.SawWatched || slices.ContainsFunc(closing, func(line string) bool { return strings.Contains(line, b.job.Watch) })
		if len(fileResults) > 1 {
			closing = append(closing, fmt.Sprintf("what its process said outside the files is in %s", filepath.Base(b.processLog())))
		}
		result.LogErr = b.logs[i].Close(closing...)
		result.Artifacts = collect(b.order.Entries[i].Artifacts)
	}
	if len(b.logs) > len(fileResults) {
		_ = b.logs[len(fileResults)].Close() // the files' own logs tell if logs cannot be written
	}
}

// Each returns the results of a batch of this many files, in order. A batch that could not be run has one for all.
func (r Result) Each(files int) []Result {
	if len(r.With) != files-1 {
		return slices.Repeat([]Result{{Err: r.Err}}, files)
	}
	return append([]Result{r}, r.With...)
}
