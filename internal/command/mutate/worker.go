package mutate

import (
	"context"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"time"

	"gdgate/gates"
	"gdgate/internal/command/baseline"
	"gdgate/internal/executor"
	"gdgate/internal/godot/debugger"
	"gdgate/internal/godot/errorlog"
	"gdgate/internal/report"
	"gdgate/internal/session"
	"gdgate/internal/workspace/replica"
)

// worker judges mutants one after another, in a copy of its own.
type worker struct {
	*mutationRun
	private *session.Copy
}

// testimony is how a witness ended.
type testimony struct {
	// objections is empty if it noticed nothing. by and log are of the suite that objected.
	objections []gates.Finding
	by, log    string
	// offPin names a suite that passed, but not as gdgate.lock has it.
	offPin string
	took   []time.Duration
	ran    debugger.Record
}

func (t testimony) onlyTimedOut() bool {
	return len(t.objections) > 0 && !slices.ContainsFunc(t.objections, func(f gates.Finding) bool { return f.Reason != gates.Timeout })
}

// plant makes the copy hold these sources, by script, and nothing else that earlier runs left.
func (k *worker) plant(sources map[string]string) error {
	if err := k.private.Reset(); err != nil {
		return err
	}
	for name, source := range sources {
		if err := replica.Write(k.private.Path(k.game.Abs(name)), []byte(source)); err != nil {
			return err
		}
	}
	return nil
}

func (k *worker) hear(ctx context.Context, w *witness, how pace) (t testimony, err error) {
	if w.isSerial() {
		k.alone.Lock()
		defer k.alone.Unlock()
	} else {
		k.alone.RLock()
		defer k.alone.RUnlock()
	}
	t.ran = debugger.Record{}
	err = k.private.Run(ctx, w.jobs(k.private, how), func(i int, result executor.Result) bool {
		suite := w.suites[i]
		t.objections, t.by, t.log, t.took = w.objections(result), suite.Name, result.Log, append(t.took, result.Process.Wall)
		maps.Copy(t.ran, result.Ran)
		if w.control != nil {
			t.by = w.name
		}
		if pin := suite.Rules; result.Passed() && (result.Checks() < pin.PinnedChecks || pin.PinnedVerdict != "" && result.Verdict() != pin.PinnedVerdict) {
			t.offPin = suite.Name
		}
		return len(t.objections) == 0
	})
	return t, err
}

// judge tries the witnesses until one notices, and fills in the entry only once its fate is sure.
func (k *worker) judge(ctx context.Context, m mutant, entry *report.Mutant) error {
	if err := k.plant(map[string]string{m.script.Path: m.source()}); err != nil {
		return err
	}
	note := ""
	for _, w := range likeliest(k.witnesses, k.game, m) {
		t, err := k.hear(ctx, w, untilRed)
		if err != nil {
			return err
		}
		if len(t.objections) > 0 {
			return k.weigh(ctx, m, w, t, entry)
		}
		if w.learn(m, false); t.offPin != "" {
			note = "no check fails; only the pin of " + t.offPin + " in gdgate.lock would notice"
		}
	}
	entry.Fate, entry.Note = report.Survived, note
	return nil
}

// weigh settles what an objection is worth.
func (k *worker) weigh(ctx context.Context, m mutant, w *witness, t testimony, entry *report.Mutant) error {
	failure, unviable := baseline.LoadFailure(t.objections)
	if unviable = unviable && !isMissingFile(t.objections); !unviable && w.isOpaque() {
		findings := k.private.Typecheck(ctx, m.script.Path)
		if failure, unviable = baseline.LoadFailure(findings); ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	if unviable {
		entry.Fate, entry.Why = report.Unviable, failure.Message
		return nil
	}
	w.learn(m, true)
	// After the first catch, and then ever more seldom, the witness must pass without the fault.
	if count := w.catches.Add(1); t.onlyTimedOut() || count == 1 || count >= 4 && bits.OnesCount64(count) == 1 {
		slowed, err := k.confirm(ctx, w)
		if err != nil {
			return err
		} else if slowed && t.onlyTimedOut() {
			return k.judge(ctx, m, entry)
		}
	}
	entry.Fate, entry.By, entry.Why = report.Caught, t.by, fmt.Sprintf("%s: %s", t.objections[0].Reason, t.objections[0].Message)
	if t.onlyTimedOut() {
		entry.Fate = report.TimedOut
	}
	return nil
}

// isMissingFile is true if all that failed to load was asked for at run time, which a mutant that compiles can bring about.
func isMissingFile(findings []gates.Finding) bool {
	return !slices.ContainsFunc(findings, func(f gates.Finding) bool { return errorlog.MeansCompileError(f.Message) })
}

// unsteadyError means that a witness objected to the unmutated copy, so its catches prove nothing.
type unsteadyError struct{ testimony }

func (e unsteadyError) Error() string {
	return e.by + " ended as " + executor.Describe(e.objections)[0]
}

// confirm runs a witness on the unmutated copy. Slowed means that the machine has become so much
// slower that the time limit was unfair; it has then been raised.
func (k *worker) confirm(ctx context.Context, w *witness) (slowed bool, err error) {
	if err := k.plant(nil); err != nil {
		return false, err
	}
	catches := w.catches.Load()
	t, err := k.hear(ctx, w, patient)
	if err != nil {
		return false, err
	} else if len(t.objections) > 0 {
		return false, unsteadyError{t}
	}
	w.confirmed.Store(catches)
	w.mu.Lock()
	defer w.mu.Unlock()
	for i, took := range t.took {
		if limitFor(took) > limitFor(w.took[i])*5/4 {
			w.took[i], slowed = took, true
		}
	}
	return slowed, nil
}
