package executor

import (
	"context"
	"io"

	"gdgate/gates"
	"gdgate/internal/godot/debugger"
	"gdgate/internal/godot/errorlog"
	"gdgate/internal/plan"
	"gdgate/internal/sys/proc"
)

// driver runs one kind of suite. Nothing else in this package, or after it, asks which kind a suite is of.
// A driver embeds scriptDriver, and replaces only what its kind does in another way.
type driver interface {
	// controls names those that must have been rejected before the suite may run, besides the ones that every run proves.
	controls(suite plan.Suite) []Control
	// launch returns the process, and may amend the job to match. private is the variables that give it its own user://.
	launch(r Executor, job *Job, private []string) (proc.Spec, error)
	// follow readies a process that is about to start, and says how its output is to be read.
	follow(r Executor, job Job, spec *proc.Spec, artifacts string) reading
	// run takes a job to its end, and standalone gives the process that it would start, with all its files in dir.
	run(ctx context.Context, r Executor, job Job) Result
	standalone(r Executor, job Job, dir string) (proc.Spec, error)
}

// reading is what a kind of suite changes in how one process is judged. The zero value changes nothing.
type reading struct {
	// ofGame is as in gates.Rules.
	ofGame bool
	// isLog, if set, tells the lines that are never a result.
	isLog func(line string) bool
	// stderr, if set, is given a copy of that stream.
	stderr io.Writer
	// ran, if set, is told each line that the debugger sees run.
	ran func(debugger.Place)
	// outlivesErrors keeps the process from being stopped when it stalls after a script error.
	outlivesErrors bool
	// dropsWarning, if set, tells the warnings that say nothing about this kind of suite.
	dropsWarning func(gates.Finding) bool
	// passesOver, if set, tells the errors that come only from the way in which gdgate runs the suite.
	passesOver func(errorlog.Error) bool
	// conclude adds to the result once the gates have judged it, and explains its findings.
	conclude []func(*Result)
}

func driverOf(suite plan.Suite) driver {
	var d driver = scriptDriver{}
	switch {
	case suite.Framework != nil:
		d = frameworkDriver{}
	case suite.Smoke != nil && suite.Smoke.Trip != "":
		d = tripDriver{}
	case suite.Smoke != nil:
		d = smokeDriver{}
	case suite.Shot != nil:
		return screenshotDriver{}
	case len(suite.Command) > 0:
		d = commandDriver{}
	case suite.Kit != nil:
		d = kitDriver{}
	}
	if suite.Export != nil {
		return packDriver{d}
	}
	if suite.Comparison != nil {
		return comparisonDriver{d}
	}
	return d
}

// Control names the planted suites that prove one driver. That of a test framework is the framework's name.
type Control string

// ControlsFor lists the controls that a suite's driver needs.
func ControlsFor(suite plan.Suite) []Control { return driverOf(suite).controls(suite) }
