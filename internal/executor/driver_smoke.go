package executor

import (
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"time"

	"gdgate/gates"
	"gdgate/internal/godot/errorlog"
	"gdgate/internal/plan"
	"gdgate/internal/scenerun/smoke"
	"gdgate/internal/scenerun/trip"
	"gdgate/internal/sys/proc"
)

// LateFailure is the control of smoke runs.
const LateFailure Control = "a scene that fails in a later frame"

// longestShortening bounds what a failure adds to a played run.
const longestShortening = 10 * time.Second

// smokeDriver runs a scene of the game for a while, under a script of gdgate's.
type smokeDriver struct{ scriptDriver }

func (smokeDriver) controls(plan.Suite) []Control { return []Control{LateFailure} }

func smokeSeed(job Job) string { return cmp.Or(job.Seed, smoke.DefaultSeed) }

func (smokeDriver) launch(r Executor, job *Job, private []string) (proc.Spec, error) {
	launched, env, err := smoke.Launch(job.Suite, job.UserPath, r.Engine.Major)
	if err != nil {
		return proc.Spec{}, err
	}
	job.Suite, job.Seed = launched, smokeSeed(*job)
	return r.engineProcess(*job, slices.Concat(private, env), job.EnginePath()), nil
}

// run starts a played game a second time if it has saved, since a player's next start reads what this one wrote.
func (smokeDriver) run(ctx context.Context, r Executor, job Job) Result {
	first := r.runProcess(ctx, job)
	again, isDue := smoke.SecondStart(job.Suite)
	if !isDue || job.UserPath == "" || !first.Passed() || !trip.HoldsSave(job.UserPath) {
		r.shorten(ctx, job, first)
		return first
	}
	secondJob := job
	secondJob.Suite = again
	second := r.runProcess(ctx, secondJob)
	if second.Passed() {
		first.Process.Wall += second.Process.Wall
		first.Process.CPU += second.Process.CPU
		first.warned.Excused = append(first.warned.Excused, second.warned.Excused...)
		return first
	}
	r.shorten(ctx, job, first, second)
	explain := second.explain
	second.explain = func(findings []gates.Finding) []gates.Finding { return smoke.AtSecondStart(explain(findings)) }
	return second
}

// shorten gives the last start the shortest route to its first finding that it can find. It never changes a result's colour.
func (r Executor) shorten(ctx context.Context, job Job, starts ...Result) {
	last := starts[len(starts)-1]
	isRead := !job.Planted && !job.StopAtRed && r.Private == ""
	if !isRead || last.inputs == nil || last.Interrupted {
		return
	}
	whole := journeyOf(starts)
	if len(whole.Findings) == 0 || whole.Findings[0].Stop == 0 || whole.Findings[0].Reason == gates.Timeout {
		return
	}
	cause, deadline := whole.Findings[0], time.Now().Add(longestShortening)
	play := func(route trip.Route) (trip.Route, bool) {
		_, made, fails := r.replay(ctx, job, route).Meets(cause.Finding, route)
		return made, fails
	}
	failing := whole.UpTo(cause.Stop)
	if made, fails := play(failing); fails {
		last.inputs.Route = new(trip.Shrink(failing, made, play, func() bool { return ctx.Err() == nil && time.Now().Before(deadline) }))
	}
}

// replay plays a route with the job's own seed, in a new user://.
func (r Executor) replay(ctx context.Context, played Job, route trip.Route) *trip.Journey {
	userPath, err := r.NewUserDir()
	if err != nil {
		return &trip.Journey{}
	}
	defer os.RemoveAll(userPath)
	var starts []Result
	for _, suite := range smoke.Replays(played.Suite, route) {
		starts = append(starts, r.runProcess(ctx, Job{Suite: suite, UserPath: userPath, Seed: played.Seed, Unrecorded: true}))
	}
	return journeyOf(starts)
}

func journeyOf(starts []Result) *trip.Journey {
	j := &trip.Journey{Route: trip.Route{Seed: trip.DefaultSeed}}
	for _, start := range starts {
		j.Add(start.Journal, start.Findings(), start.Verdict() != "")
	}
	return j
}

// follow records the inputs, to add them to the findings.
func (smokeDriver) follow(r Executor, job Job, _ *proc.Spec, _ string) reading {
	inputs, journal, policy := smoke.NewInputs(), trip.NewJournal(), r.policyFor(job)
	explain := func(result *Result) {
		journal.Flush()
		if len(journal.Stops) > 1 || journal.Ended {
			result.Journal, result.inputs = journal, inputs
		}
		result.explain = func(findings []gates.Finding) []gates.Finding {
			return inputs.Explain(*job.Smoke, smokeSeed(job), findings)
		}
		result.excusePinnedErrors(job.Path, policy)
	}
	return reading{
		ofGame: true,
		isLog:  func(line string) bool { return !smoke.IsOwn(line) },
		stderr: io.MultiWriter(inputs, journal),
		// A pin may excuse the error.
		outlivesErrors: policy.PinsSmokeErrors(),
		// The game is ended in mid-play, and the engine then reports every sound that is playing and every function that awaits.
		dropsWarning: func(f gates.Finding) bool { return errorlog.MeansLeak(f.Message) },
		conclude:     []func(*Result){explain},
	}
}
