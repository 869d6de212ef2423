package report

import (
	"fmt"
	"strings"

	"gdgate/internal/plan"
	"gdgate/internal/sys/text"
)

// Some names the first few of a list, and counts the rest.
func Some(names []string) string {
	const few = 3
	if len(names) <= few {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:few], ", "), len(names)-few)
}

// listed gives "a", "a and b" or "a, b and c".
func listed(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// Summary says what the type-check covered.
func (t Typecheck) Summary() string {
	var parts []string
	if t.Scripts+t.Resources > 0 {
		parts = append(parts, text.Plural(t.Scripts, "script"))
	}
	if t.Resources == 1 {
		parts = append(parts, "1 scene or resource")
	} else if t.Resources > 1 {
		parts = append(parts, fmt.Sprintf("%d scenes and resources", t.Resources))
	}
	if t.Command != "" {
		parts = append(parts, "`"+t.Command+"`")
	}
	if len(parts) == 0 {
		parts = append(parts, "nothing to check")
	}
	if t.PassedOver > 0 {
		parts = append(parts, fmt.Sprintf("%d passed over", t.PassedOver))
	}
	if t.Reused > 0 {
		parts = append(parts, fmt.Sprintf("%d reused", t.Reused))
	}
	return strings.Join(parts, ", ")
}

// Word is how the last line starts: the result in capitals, and PARTIAL if something was left out.
func (r *Run) Word() string {
	word := strings.ToUpper(string(r.Result()))
	if r.Partial() && r.Result() == Green {
		word += " PARTIAL"
	}
	return word
}

// Summary is the rest of the last line.
func (r *Run) Summary() string {
	if r.Cause != "" {
		return r.Cause
	}
	line := r.outcome()
	if r.BelowMinimum() && r.Count(Fail) == 0 {
		line += ", but only " + r.Coverage.Summary()
	} else if r.Coverage != nil && !r.Sharded {
		line += ", and " + r.Coverage.Summary()
	}
	if r.Cached {
		line += fmt.Sprintf(", cached: nothing has changed for them since %s", r.Started.Local().Format("2 Jan 15:04"))
	} else if len(r.Gaps) == 0 {
		line += fmt.Sprintf(" in %.1fs", r.Seconds)
	}
	warnings, excused := len(r.Typecheck.Warnings), len(r.Typecheck.Excused)
	for _, suite := range r.Suites {
		warnings, excused = warnings+len(suite.Warnings), excused+len(suite.Excused)
	}
	for _, extra := range []struct {
		count int
		line  string
	}{
		{r.CountReused(), fmt.Sprintf("%d reused", r.CountReused())},
		{r.Count(Skip), fmt.Sprintf("%d skipped", r.Count(Skip))},
		{r.Count(NotRun), text.Plural(r.Count(NotRun), "suite") + " not run"},
		{r.LeftOut, text.Plural(r.LeftOut, "suite") + " left out"},
		{r.Typecheck.Elsewhere, text.Plural(r.Typecheck.Elsewhere, "finding") + " in other files left out"},
		{warnings, text.Plural(warnings, "warning")},
		{excused, text.Plural(excused, "finding") + " excused"},
	} {
		if extra.count > 0 {
			line += "; " + extra.line
		}
	}
	if r.skippedCSharp() {
		line += "; what uses C# was not checked"
	}
	return line
}

func (r *Run) outcome() string {
	failed, checks := 0, 0
	for _, control := range r.Controls {
		if !control.AsPlanted {
			failed++
		}
	}
	for _, suite := range r.Suites {
		checks += suite.Checks
	}
	loading, parts := r.Typecheck.Split()
	var counts []string
	for _, part := range parts {
		if part.Result == Fail {
			counts = append(counts, text.Plural(len(part.Findings), part.noun))
		}
	}
	broken, andBroken := listed(counts), ""
	if broken != "" {
		andBroken = ", and " + broken
	}
	switch result := r.Result(); {
	case result == Interrupted:
		return "stopped before a result"
	case len(r.Gaps) > 0:
		return "the shards' reports do not add up to one whole run"
	case r.Exploration != nil && (r.Count(Fail) > 0 || result == Green):
		return r.Exploration.Summary() + andBroken
	case len(r.Findings) > 0:
		return "the project cannot be run as it is: " + text.Plural(len(r.Findings), "finding")
	case result == Untrusted:
		return fmt.Sprintf("%d of %s went wrong", failed, text.Plural(len(r.Controls), "self-test"))
	case r.Mutation != nil:
		return r.Mutation.Summary()
	case r.FailsBefore != nil:
		return r.FailsBefore.Summary()
	case r.Scope == plan.ControlsOnly:
		return "gdgate passed " + text.Plural(len(r.Controls), "self-test")
	case loading.Result != Pass:
		return "the type-check failed with " + text.Plural(len(loading.Findings), "finding") + andBroken
	case broken != "" && r.Count(Fail) == 0:
		return broken
	case len(r.Files) > 0:
		return "nothing is broken in or by " + Some(r.Files)
	case r.Scope == plan.CheckOnly:
		return "the type-check passed"
	case r.Count(Fail) > 0:
		return fmt.Sprintf("%d of %s failed", r.Count(Fail), text.Plural(len(r.Suites), "suite")) + andBroken
	case result == Red && r.Count(Pass) == 0:
		return "no suite passed"
	case checks > 0:
		return fmt.Sprintf("%s passed with %s", text.Plural(r.Count(Pass), "suite"), text.Plural(checks, "check"))
	}
	return text.Plural(r.Count(Pass), "suite") + " passed"
}
