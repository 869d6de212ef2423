package smoke

import (
	"fmt"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/errorlog"
	"gdgate/internal/plan"
	"gdgate/internal/scenerun/trip"
	"gdgate/internal/sys/text"
)

const (
	inputMark              = "gdgate input: "
	inputsShown            = 8
	mostErrors, inputWidth = 1000, 200
)

// Inputs reads the driver's inputs from standard error, and keeps those that led up to each error.
type Inputs struct {
	*errorlog.Stream
	// Route, once it is known to bring the first finding back, is told in place of the last inputs.
	Route *trip.Route

	last   []string
	before map[string][]string
}

// NewInputs starts the record of one run.
func NewInputs() *Inputs {
	in := &Inputs{before: map[string][]string{}}
	in.Stream = errorlog.NewStream(func(line string, _ bool) {
		if _, input, is := strings.Cut(line, inputMark); is {
			in.last = slices.Concat(in.last[max(0, len(in.last)+1-inputsShown):], []string{text.Shorten(input, inputWidth)})
		}
	}, func(e errorlog.Error) {
		if _, seen := in.before[e.Message]; !seen && len(in.before) < mostErrors {
			in.before[e.Message] = in.last
		}
	})
	return in
}

// Explain words the findings of a smoke run for someone who wrote no suite, and adds to the first how it came about.
func (in *Inputs) Explain(run plan.Smoke, seed string, findings []gates.Finding) []gates.Finding {
	if len(findings) == 0 {
		return nil
	}
	in.Flush()
	inputs, isError := in.before[findings[0].Message]
	if !isError {
		inputs = in.last
	}
	findings = slices.Clone(findings)
	for i := range findings {
		if strings.Contains(findings[i].Message, trip.Frozen) {
			findings[i] = trip.FrozenFinding()
			continue
		}
		switch finding := &findings[i]; finding.Reason { //nolint:exhaustive // the rest read well as they are
		case gates.NoVerdict:
			finding.Message, finding.Hint = "the engine stopped before the scene had run to its end", ""
		case gates.ScriptError:
			finding.Hint = "" // it is about checks that a suite lost
		case gates.Timeout:
			finding.Hint = "The game hangs, or is slow: give it a shorter duration or a longer timeout."
		}
	}
	hints := []string{findings[0].Hint}
	switch {
	case in.Route != nil:
		hints = append(hints, in.Route.Hint())
	case len(inputs) > 0:
		hints = append(hints, fmt.Sprintf("With seed %s, the last inputs were:\n  %s", seed, strings.Join(inputs, "\n  ")))
	case run.Play:
		hints = append(hints, fmt.Sprintf("With seed %s, this came before any input.", seed))
	}
	if !run.Main && len(inputs) == 0 && in.Route == nil {
		hints = append(hints, "If this scene works only as a part of another, put it in `exclude` of a [[smoke]] in "+plan.ConfigFile+".")
	}
	findings[0].Hint = strings.TrimSpace(strings.Join(hints, "\n"))
	return findings
}

// AtSecondStart says of explained findings that they came after the game had saved.
func AtSecondStart(findings []gates.Finding) []gates.Finding {
	if len(findings) > 0 {
		findings[0].Hint = strings.TrimSpace("This came at the second start, with what the first had saved in user://.\n" + findings[0].Hint)
	}
	return findings
}
