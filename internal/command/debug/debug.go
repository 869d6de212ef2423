// Package debug starts one suite outside the gates: under the engine's debugger, or as a line for a shell.
package debug

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"gdgate/internal/executor/display"
	"gdgate/internal/godot"
	"gdgate/internal/godot/guard"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/session"
	"gdgate/internal/sys/proc"
	"gdgate/internal/sys/state"
)

// Options is how the suite is started. The zero value is as in a run.
type Options struct {
	Window bool
	// Prompt attaches the engine's own debugger, and EditorPort, unless it is 0, the editor's.
	Prompt     bool
	EditorPort int
	Seed       string
}

// Process is a suite that is ready to start. It needs nothing more of gdgate.
type Process struct {
	proc.Spec
	// Prompts means that the engine's own debugger reads the standard input.
	Prompts bool
	// Stop, if it is closed, ends the process.
	Stop <-chan struct{}
}

// Prepare imports the project if it must. It holds no lock afterwards, so that other runs need not wait for a breakpoint.
func Prepare(ctx context.Context, p *plan.Resolved, options Options, tell func(string)) (Process, error) {
	suite, err := theSuite(p, options, tell)
	if err != nil {
		return Process{}, err
	}
	s, err := session.Open(ctx, p, tell)
	if err != nil {
		return Process{}, err
	}
	defer s.Close()
	if p.Project != nil {
		_, result, err := s.Import(ctx, p.Project, func(string) { tell("importing the project first") })
		if err = errors.Join(err, ctx.Err()); err != nil {
			return Process{}, err
		} else if result.Failure != nil {
			return Process{}, fmt.Errorf("the import failed: %s; see %s", result.Failure.Message, s.Paths.Path(result.Log))
		}
	}
	dir := s.State.Path("debug", state.Slug(suite.Name))
	if err := errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o755)); err != nil {
		return Process{}, fmt.Errorf("%w; make %s writable (deleting it is safe)", err, state.Folder)
	}
	suite.Display = suite.Display || options.Window
	suite.EngineArgs = slices.Concat(options.engineArgs(s.Executor.Engine), suite.EngineArgs)
	spec, err := s.Executor.Standalone(suite, options.Seed, dir)
	if options.Window {
		// The kit then plays an end-to-end test at a speed that can be watched.
		spec.Env = append(spec.Env, "GDGATE_WATCHED=1")
	}
	if spec.Limits != nil && options.EditorPort != 0 {
		spec.Limits.Network = true
		tell("the game can reach the network, since that is its way to the editor")
	}
	if suite.Display && !display.Exists() {
		if spec.Limits != nil {
			spec.Limits.Displays = []string{guard.XSockets}
		}
		spec.Argv, spec.Limits = slices.Concat([]string{"xvfb-run", "-a"}, spec.Limits.Wrap(spec.Argv)), nil
	}
	return Process{Spec: spec, Prompts: options.Prompt && suite.Path != ""}, err
}

func (o Options) engineArgs(engine godot.Engine) []string {
	switch address := fmt.Sprintf("127.0.0.1:%d", o.EditorPort); {
	case o.EditorPort != 0 && engine.Major == 3:
		return []string{"--remote-debug", address}
	case o.EditorPort != 0:
		return []string{"--remote-debug", "tcp://" + address}
	case o.Prompt:
		return []string{"-d"}
	}
	return nil
}

// theSuite returns the one suite that was chosen, without those that would fill its user:// first.
func theSuite(p *plan.Resolved, options Options, tell func(string)) (plan.Suite, error) {
	suite, names := p.Chosen[len(p.Chosen)-1], plan.NamesOf(p.Chosen)
	switch {
	case len(plan.Chains(p.Chosen)) > 1:
		return suite, fmt.Errorf("%d suites match: %s; give the whole name of one", len(names), report.Some(names))
	case suite.Missing != "":
		return suite, errors.New(suite.Missing)
	case suite.Path == "" && (options.Window || options.EditorPort != 0):
		return suite, fmt.Errorf("%s is a command, so gdgate does not start its engine; leave out --window and --editor", suite.Name)
	case options.Window && !display.Exists():
		return suite, errors.New("there is no display to open a window on; run this on a desktop, or leave out --window")
	case suite.Path == "" && options.Prompt:
		tell(suite.Name + " is a command, so it runs with no debugger")
	}
	if len(names) > 1 {
		tell(fmt.Sprintf("%s starts with an empty user://, which in a run is filled by %s", suite.Name, report.Some(names[:len(names)-1])))
	}
	return suite, nil
}
