package controls

import (
	"regexp"
	"slices"

	"gdgate/gates"
	"gdgate/internal/plan"
)

// verdictsOf lists each distinct `verdict` pattern that the run will use.
func verdictsOf(p *plan.Resolved) []*regexp.Regexp {
	var found Proof
	for _, suite := range append([]plan.Suite{{Rules: p.Rules}}, p.ToProve()...) {
		if !found.coversVerdict(suite.Rules.Verdict) {
			found.verdicts = append(found.verdicts, suite.Rules.Verdict)
		}
	}
	return found.verdicts
}

func (p Proof) coversVerdict(verdict *regexp.Regexp) bool {
	return verdict == nil || slices.ContainsFunc(p.verdicts, func(proved *regexp.Regexp) bool { return proved.String() == verdict.String() })
}

// verdictControl proves that a pattern takes no single check for the end of a suite.
func verdictControl(verdict *regexp.Regexp) builtIn {
	return builtIn{
		name: "checks without a verdict, under verdict = '" + verdict.String() + "'", file: "no_verdict.gd", played: true,
		rules: gates.Rules{Verdict: verdict}, want: gates.NoVerdict, shows: "the second check",
		cause: "The `verdict` pattern is too loose: it matches the line `  ok   the first check`, or the second. Make it match only the suite's last line.",
	}
}
