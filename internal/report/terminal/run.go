package terminal

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/report"
	"gdgate/internal/rules"
	"gdgate/internal/sys/text"
)

const (
	indent = "      "
	// Findings beyond these are in the log and the reports, and are shown with -v.
	maxFindings = 10
	maxWarnings = 3
	maxPlaces   = 5
)

// Printer shows one run as it goes.
type Printer struct {
	*Screen
	Verbose bool
	// Quiet leaves only what is red, and the last line. Live means that the suites' output has been shown.
	Quiet, Live bool
	// Base is the folder to which the report's paths are relative.
	Base string
	// Again is the command that runs this project again, to which a suite's name is added.
	Again string
	// Next says how to go on from a red result, or is "".
	Next string
	// told has the suite under which each cause was shown.
	told map[report.Cause]string
}

// Note shows something that is neither a pass nor a failure.
func (p *Printer) Note(text string) {
	if !p.Quiet {
		p.Line(Doubt, "note", "  "+text)
	}
}

func (p *Printer) row(style Style, lead, text string, seconds float64) {
	if p.Quiet && !slices.Equal(style, Bad) {
		return
	}
	p.Line(style, lead, fmt.Sprintf("%-*s %5.1fs", 62-len(lead), text, seconds))
}

// Imported shows the import.
func (p *Printer) Imported(done report.Import) {
	p.Ended()
	p.row(Plain, "import", "     "+done.Why, done.Seconds)
	if len(done.Written) > 0 {
		p.Note(fmt.Sprintf("the import wrote %s into the project: %s", text.Plural(len(done.Written), "file"), report.Some(done.Written)))
	}
}

// Early shows nothing, since Checked shows all findings in their order.
func (*Printer) Early(_, _ []report.Finding) {}

// Checked shows the built-in controls and the type-check.
func (p *Printer) Checked(run *report.Run) {
	p.Ended()
	if len(run.Findings) > 0 {
		p.Line(Bad, "FAIL", "  the project cannot be run as it is")
		p.findings(run.Findings, maxFindings, Plain, "")
	} else {
		p.controls(run.Controls, ofItself)
	}
	check, parts := run.Typecheck.Split()
	if check.Result == report.NotRun || run.Result() == report.Untrusted && len(check.Findings) > 0 && !p.Verbose {
		return
	}
	unseen := slices.DeleteFunc(slices.Clone(check.Findings), func(f report.Finding) bool {
		return slices.ContainsFunc(run.Findings, func(shown report.Finding) bool { return reflect.DeepEqual(shown, f) })
	})
	if check.Result == report.Pass {
		p.row(Plain, "typecheck", "  "+check.Summary(), check.Seconds)
	} else if len(unseen) > 0 {
		p.row(Bad, "FAIL", "  typecheck of "+check.Summary(), check.Seconds)
		p.byGroup(unseen)
		if !p.Quiet {
			p.Line(Faint, indent+"log: "+check.Log, "")
		}
	}
	for _, part := range parts {
		if part.Result == report.Fail {
			p.Line(Bad, "FAIL", "  "+string(part.Reason))
		}
		if part.Reason == report.Leftovers {
			p.leftovers(part.Findings)
		} else {
			p.findings(part.Findings, maxFindings, Plain, "")
		}
	}
	p.findings(check.Warnings, maxWarnings, Doubt, "warning: ")
	for _, part := range parts {
		p.findings(part.Warnings, maxWarnings, Doubt, "warning: ")
	}
	if p.Verbose {
		p.excuses(check.Excused)
	}
}

// byGroup shows the type-check's own findings, and then those of the rules that fail with it, each under its group.
func (p *Printer) byGroup(findings []report.Finding) {
	grouped := map[gates.Reason][]report.Finding{}
	for _, finding := range findings {
		group := finding.Reason
		if finding.Rule == "" || rules.FindGroup(group) == nil {
			group = gates.Typecheck
		}
		grouped[group] = append(grouped[group], finding)
	}
	for _, group := range rules.Groups {
		if len(grouped[group.Reason]) > 0 && group.Reason != gates.Typecheck {
			p.Line(Bad, "FAIL", "  "+string(group.Reason))
		}
		p.findings(grouped[group.Reason], maxFindings, Plain, "")
	}
}

// Proved shows the project's own controls.
func (p *Printer) Proved(controls []report.Control) {
	p.Ended()
	p.controls(controls, ofOwnFaults)
}

// What a row of controls says before its count. In Godot a control is a widget or a key, so users read "self-test".
const ofItself, ofOwnFaults = "gdgate tested itself", "your [[control]] tests"

func (p *Printer) controls(controls []report.Control, subject string) {
	good, reused, longest, style := 0, 0, 0.0, Plain
	for _, control := range controls {
		if control.Reused {
			reused++
		} else {
			longest = max(longest, control.Seconds)
		}
		if control.AsPlanted {
			good++
		} else {
			style = Bad
		}
	}
	text := fmt.Sprintf("  %s: %d of %d right", subject, good, len(controls))
	if reused > 0 {
		text += fmt.Sprintf(", %d reused", reused)
	}
	p.row(style, "self-test", text, longest)
	for _, control := range controls {
		if !control.AsPlanted {
			p.Linef("%s%s: must end as %s, but got: %s", indent, control.Name, control.Want, control.Got)
			p.Linef("%s    %s", indent, control.Cause)
			if control.Log != "" {
				p.Line(Faint, indent+"    log: "+control.Log, "")
			}
		} else if p.Verbose {
			p.Line(Faint, indent+control.Name+": "+control.Got, "")
		}
	}
}

// SuiteEnded shows a suite: the cause first, then where, then what to do.
func (p *Printer) SuiteEnded(suite report.Suite) {
	// The last line counts the reused suites, so that the rows are of those that ran.
	if p.Ended(suite.Name); p.Quiet && suite.Result != report.Fail || suite.Reused && !p.Verbose && suite.Skipped == "" && len(suite.Warnings) == 0 {
		return
	}
	style, lead, detail := Good, "pass", ""
	switch {
	case suite.Result == report.Fail:
		style, lead = Bad, "FAIL"
	case suite.Result == report.Skip:
		style, lead = Doubt, "skip"
	case suite.Checks > 0:
		detail = countOf(suite)
	}
	if suite.Runs > 0 {
		detail = strings.TrimPrefix(detail+", "+text.Plural(suite.Runs, "run"), ", ")
	}
	if suite.Reused {
		detail = strings.TrimPrefix(detail+", reused", ", ")
	}
	p.row(style, lead, fmt.Sprintf("  %-38s %s", suite.Name, detail), suite.Seconds)
	if suite.Skipped != "" && suite.Result != report.Fail {
		p.Line(Doubt, indent+"skipped: ", suite.Skipped)
	}
	if suite.Reached != nil && suite.Result == report.Pass {
		p.Line(Faint, indent+suite.Reached.String(), "")
	}
	p.pack(suite)
	defer p.pictures(suite)
	// A seed is the suite's own, so the line that has it is never said twice.
	if hasNews := p.suiteFindings(suite); p.Quiet || !hasNews && suite.Seed == "" {
		return
	}
	if p.Verbose {
		p.excuses(suite.Excused)
	}
	if p.Verbose && !p.Live && suite.Log != "" {
		log, _ := os.ReadFile(filepath.Join(p.Base, suite.Log))
		p.quote(strings.Split(strings.TrimSuffix(string(log), "\n"), "\n"))
	} else {
		p.tail(suite)
	}
	if suite.Result == report.Fail && suite.Log != "" {
		again := p.Again + " " + suite.Filter()
		p.Line(Faint, indent+"again: "+again+"      log: "+suite.Log, "")
	}
}

func (p *Printer) quote(lines []string) {
	for _, line := range lines {
		p.Line(Faint, indent+"  | ", line)
	}
}

func (p *Printer) findings(findings []report.Finding, most int, style Style, label string) {
	if p.Quiet && label != "" {
		return
	}
	places := maxPlaces
	if p.Verbose {
		most, places = len(findings), math.MaxInt
	}
	lastHint := ""
	for _, finding := range findings[:min(most, len(findings))] {
		p.Line(style, indent+label, finding.String())
		if label != "" && !finding.StandsApart() && !p.Verbose {
			continue
		}
		if finding.Source != "" {
			p.Line(Faint, fmt.Sprintf("%s%6d | ", indent, finding.Line), strings.ReplaceAll(finding.Source, "\t", "    "))
		}
		p.callers(finding)
		if also := finding.AlsoAt(places); also != "" {
			p.Linef("%s%s", indent, also)
		}
		if finding.Hint != lastHint {
			for line := range strings.Lines(finding.Hint) {
				p.Linef("%s%s", indent, strings.TrimSuffix(line, "\n"))
			}
		}
		lastHint = finding.Hint
	}
	if len(findings) > most {
		p.Line(style, indent+label, fmt.Sprintf("and %d more; -v shows them all", len(findings)-most))
	}
}

func (p *Printer) excuses(excuses []report.Excuse) {
	for _, e := range excuses {
		at := report.Place{File: e.File, Line: e.Line}
		p.Line(Faint, fmt.Sprintf("%sexcused by a %s: %s: %s: %s", indent, e.By, at, cmp.Or(e.Rule, e.Kind), e.Message), "")
	}
}

// Result writes the last line.
func (p *Printer) Result(run *report.Run) {
	p.Ended()
	style := Bad
	if run.Result() == report.Green {
		style = Good
	}
	p.sharedCauses(run)
	p.allPictures(run)
	if !p.Quiet {
		p.Linef("")
	}
	summary := run.Summary()
	if p.Next != "" {
		summary += "; " + p.Next
	}
	p.Line(style, run.Word(), "  "+summary)
}

// Refusal writes the last line of a run that could not be made, under the details if there are any.
func (s *Screen) Refusal(err error) {
	s.Ended()
	lines := strings.Split(err.Error(), "\n")
	for _, line := range lines[:len(lines)-1] {
		s.Linef("%s", line)
	}
	s.Line(Bad, "REFUSED", "  "+lines[len(lines)-1])
}

// Phase replaces whatever the line of progress shows.
func (p *Printer) Phase(name string) {
	p.Ended()
	p.Began(name)
}

// LateControls shows those controls, proved after the baseline, that did not end as planted.
func (p *Printer) LateControls(run *report.Run) {
	p.Ended()
	if !report.AllAsPlanted(run.Controls) {
		p.controls(run.Controls, ofItself)
	}
}
