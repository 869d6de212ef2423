package report

import (
	"fmt"
	"slices"
	"strings"

	"gdgate/internal/plan"
	"gdgate/internal/sys/text"
)

// FailsBeforeScope marks the report of `gdgate fails-before`. Its type-check and suites are those
// of today's code, and it never stands for a gate.
const FailsBeforeScope plan.Scope = "fails-before"

// Evidence is what a suite showed on the earlier code.
type Evidence string

// The kinds of evidence. Only the first two are red there.
const (
	Fails       Evidence = "fails"
	FailsToLoad Evidence = "fails-to-load"
	Passes      Evidence = "passes"
	// Unsteady means that it failed once and then passed.
	Unsteady Evidence = "unsteady"
	// NoEvidence means that it skipped, on either side, or did not run.
	NoEvidence Evidence = "not-run"
)

// FailsBefore is how today's new and changed suites fared on earlier code.
type FailsBefore struct {
	// Rev is as it was given, and Commit what it named.
	Rev    string `json:"rev"`
	Commit string `json:"commit"`
	// Strict means that failing to load is not enough.
	Strict bool `json:"strict,omitempty"`
	// Reverted is the files that were put back as they were.
	Reverted []string     `json:"reverted"`
	Suites   []Regression `json:"suites"`
}

// Regression is one suite on the earlier code.
type Regression struct {
	Name     string    `json:"name"`
	Evidence Evidence  `json:"evidence"`
	Findings []Finding `json:"findings,omitempty"`
	Seconds  float64   `json:"seconds"`
	Log      string    `json:"log,omitempty"`
}

// Proves reports whether a suite's evidence is enough.
func (f *FailsBefore) Proves(suite Regression) bool {
	return suite.Evidence == Fails || suite.Evidence == FailsToLoad && !f.Strict
}

func (f *FailsBefore) holds() bool {
	return f != nil && len(f.Suites) > 0 && !slices.ContainsFunc(f.Suites, func(suite Regression) bool { return !f.Proves(suite) })
}

// Summary names the suites that fall short, and counts the others.
func (f *FailsBefore) Summary() string {
	names := map[Evidence][]string{}
	for _, suite := range f.Suites {
		names[suite.Evidence] = append(names[suite.Evidence], suite.Name)
	}
	var parts []string
	for _, short := range []struct {
		evidence Evidence
		text     string
	}{{Passes, "green on both sides"}, {Unsteady, "red only by chance"}, {NoEvidence, "not judged"}} {
		if len(names[short.evidence]) > 0 {
			parts = append(parts, short.text+": "+Some(names[short.evidence]))
		}
	}
	parts = append(parts, fmt.Sprintf("%d of %s shown to fail at %s", len(names[Fails]), text.Plural(len(f.Suites), "suite"), f.Rev))
	if weak := len(names[FailsToLoad]); weak > 0 {
		parts = append(parts, fmt.Sprintf("%d only failed to load (weaker evidence)", weak))
	}
	return strings.Join(parts, "; ")
}
