package terminal

import (
	"fmt"
	"slices"
	"strings"

	"gdgate/internal/report"
)

const (
	maxCallers = 8
	maxShared  = 5
	maxBroken  = 20
)

// untold leaves out the findings that were shown under another suite, and names such a suite.
func (p *Printer) untold(suite string, findings []report.Finding) (fresh []report.Finding, toldUnder string) {
	if p.Verbose {
		return findings, ""
	}
	for _, finding := range findings {
		if cause, _ := finding.Cause(); p.told[cause] == "" || p.told[cause] == suite {
			fresh = append(fresh, finding)
		} else if toldUnder == "" {
			toldUnder = p.told[cause]
		}
	}
	return fresh, toldUnder
}

// tell shows findings, and remembers those that there was room for.
func (p *Printer) tell(suite string, findings []report.Finding, most int, style Style, label string) {
	p.findings(findings, most, style, label)
	if p.told == nil {
		p.told = map[report.Cause]string{}
	}
	for _, finding := range findings[:min(most, len(findings))] {
		if cause, known := finding.Cause(); known {
			p.told[cause] = suite
		}
	}
}

// suiteFindings returns false if all that there is to say of the suite has been said of another.
func (p *Printer) suiteFindings(suite report.Suite) (hasNews bool) {
	findings := suite.Findings
	if !p.Verbose {
		findings = report.WithoutEchoes(findings)
	}
	fresh, toldUnder := p.untold(suite.Name, findings)
	if toldUnder != "" && len(fresh) == 0 {
		p.Line(Plain, "", indent+"same cause as "+toldUnder+inTests(suite))
	} else {
		p.tests(suite)
		if toldUnder != "" {
			p.Linef("%ssame cause as %s, and also:", indent, toldUnder)
		}
		p.tell(suite.Name, fresh, maxFindings, Plain, "")
	}
	warnings, _ := p.untold(suite.Name, suite.Warnings)
	p.tell(suite.Name, warnings, maxWarnings, Doubt, "warning: ")
	return toldUnder == "" || len(fresh) > 0
}

func inTests(suite report.Suite) string {
	var failed []string
	for _, test := range suite.Tests {
		if test.Result == report.Fail {
			failed = append(failed, test.Name)
		}
	}
	if len(failed) == 0 {
		return ""
	}
	return "; it fails " + report.Some(failed)
}

// sharedCauses comes last, when it is known which suites each one broke.
func (p *Printer) sharedCauses(run *report.Run) {
	shared := run.SharedCauses()
	for _, cause := range shared[:min(maxShared, len(shared))] {
		what, names := cause.String(), strings.Join(cause.Suites[:min(maxBroken, len(cause.Suites))], ", ")
		if what == "" {
			what = fmt.Sprintf("%q", cause.Message)
		}
		if more := len(cause.Suites) - maxBroken; more > 0 {
			names += fmt.Sprintf(" and %d more", more)
		}
		p.Line(Bad, "cause", fmt.Sprintf(" %s broke %d suites: %s", what, len(cause.Suites), names))
	}
}

// callers shows the backtrace below the finding's own line. Of a long one it shows both ends.
func (p *Printer) callers(finding report.Finding) {
	frames := slices.Compact(slices.Clone(finding.Backtrace))
	if len(frames) > 0 && frames[0].String() == finding.Place() {
		frames = frames[1:]
	}
	for i, frame := range frames {
		switch cut := len(frames) > maxCallers && !p.Verbose; {
		case !cut || i < maxCallers/2 || i >= len(frames)-maxCallers/2:
			p.Linef("%scalled from %s in %s()", indent, frame.Place, frame.Function)
		case i == maxCallers/2:
			p.Linef("%s…", indent)
		}
	}
}

// tail shows the end of a failed suite's output, unless the findings have all of it.
func (p *Printer) tail(suite report.Suite) {
	isNews := func(line string) bool {
		return !slices.ContainsFunc(suite.Findings, func(f report.Finding) bool { return f.Message == line })
	}
	if !p.Live && !p.Quiet && slices.ContainsFunc(suite.Tail, isNews) {
		p.Linef("%sits last lines:", indent)
		p.quote(suite.Tail)
	}
}
