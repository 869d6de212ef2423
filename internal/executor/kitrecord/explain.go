package kitrecord

import (
	"slices"
	"strings"

	"gdgate/gates"
)

// Explain names the test in each finding that has one, and gives a failed check its whole text.
// It puts them in the order in which they happened.
// It drops only what repeats a finding that stays: the kit's report of a script error, and its verdict.
func (r *Record) Explain(findings []gates.Finding) []gates.Finding {
	var explained []gates.Finding
	for _, finding := range r.inOrder(findings) {
		switch finding.Reason {
		case gates.FailVerdict:
			if finding.Message == r.verdict && len(explained) > 0 {
				continue
			}
			if f, found := r.first(func(f failure) bool { return f.isPrintedAs(finding) }); found {
				if slices.ContainsFunc(findings, f.isRaisedAs) {
					continue
				}
				finding.Message, finding.Hint = f.message(), strings.Join(f.details, "\n")
			}
		case gates.ScriptError:
			if f, found := r.first(func(f failure) bool { return f.isRaisedAs(finding) }); found && !strings.Contains(finding.Hint, f.owner+"(") && f.owner != "" {
				finding.Hint = strings.TrimSpace(finding.Hint + " It came during " + r.during(f.owner) + ".")
			}
		case gates.Timeout, gates.Crash:
			if r.running != nil {
				finding.Message += ", before the end of " + r.whatRuns()
				place := r.testFor(r.running.Name)
				finding.File, finding.Line = place.File, place.Line
				if step, stopped := failedStep(*r.running); stopped {
					finding.File, finding.Line = step.File, step.Line
				}
			}
		default:
		}
		explained = append(explained, finding)
	}
	return explained
}

// inOrder puts the findings that the record knows in the order in which they happened. The others keep their places.
func (r *Record) inOrder(findings []gates.Finding) []gates.Finding {
	type dated struct {
		gates.Finding
		turn int
	}
	var known []dated
	var places []int
	for i, finding := range findings {
		if turn, found := r.turnOf(finding); found {
			known, places = append(known, dated{finding, turn}), append(places, i)
		}
	}
	slices.SortStableFunc(known, func(a, b dated) int { return a.turn - b.turn })
	ordered := slices.Clone(findings)
	for i, place := range places {
		ordered[place] = known[i].Finding
	}
	return ordered
}

func (r *Record) turnOf(finding gates.Finding) (int, bool) {
	if finding.Reason == gates.FailVerdict {
		f, found := r.first(func(f failure) bool { return f.isPrintedAs(finding) })
		return f.turn, found
	}
	start := strings.TrimSuffix(finding.Message, "…")
	for _, raised := range r.raised {
		if start != "" && strings.HasPrefix(raised.text, start) {
			return raised.turn, true
		}
	}
	return 0, false
}

func (r *Record) first(matches func(failure) bool) (failure, bool) {
	if at := slices.IndexFunc(r.failures, matches); at >= 0 {
		return r.failures[at], true
	}
	return failure{}, false
}

func (f failure) message() string {
	if f.owner == "" || strings.HasPrefix(f.text, f.owner+" ") {
		return f.text
	}
	return f.owner + ": " + f.text
}

// isPrintedAs allows for the gates having shortened the line.
func (f failure) isPrintedAs(finding gates.Finding) bool {
	if f.file != finding.File || f.line != finding.Line {
		return false
	}
	printed := "FAIL: " + strings.Join(append([]string{f.text}, f.details...), "; ")
	start, shortened := strings.CutSuffix(finding.Message, "…")
	return strings.TrimSpace(printed) == finding.Message || shortened && strings.HasPrefix(printed, start)
}

func (f failure) isRaisedAs(finding gates.Finding) bool {
	return f.scriptError != "" && finding.Reason == gates.ScriptError && f.file == finding.File && f.line == finding.Line
}
