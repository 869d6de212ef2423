package report

import (
	"regexp"
	"slices"
	"unicode"

	"gdgate/gates"
	"gdgate/internal/godot/errorlog"
)

// Cause is what makes findings of different suites the same.
type Cause struct {
	Reason  gates.Reason
	Message string
	Place
}

// Cause is not known for a finding, such as a time-out, that two suites can have for different reasons.
func (f Finding) Cause() (cause Cause, known bool) {
	cause = Cause{f.Reason, f.Message, Place{File: f.File, Line: f.Line}}
	return cause, f.File != "" || f.Reason == gates.ScriptError || f.Reason == gates.EngineError
}

// SharedCause is a cause, and the suites that it broke.
type SharedCause struct {
	Cause
	Suites []string
}

// SharedCauses lists what broke several suites. Of causes that broke the very same ones, it keeps the first.
func (r *Run) SharedCauses() (shared []SharedCause) {
	var causes []Cause
	broke := map[Cause][]string{}
	for _, suite := range r.Suites {
		for _, finding := range suite.Findings {
			if cause, known := finding.Cause(); known && !slices.Contains(broke[cause], suite.Name) {
				if broke[cause] = append(broke[cause], suite.Name); len(broke[cause]) == 2 {
					causes = append(causes, cause)
				}
			}
		}
	}
	for _, cause := range causes {
		if !slices.ContainsFunc(shared, func(s SharedCause) bool { return slices.Equal(s.Suites, broke[cause]) }) {
			shared = append(shared, SharedCause{cause, broke[cause]})
		}
	}
	return shared
}

// WithoutEchoes leaves out what only follows from a script that did not compile, if the reason for that is there.
func WithoutEchoes(findings []Finding) []Finding {
	isEcho := func(f Finding) bool {
		return f.Reason == gates.NoVerdict || f.Reason == gates.ExitCode || errorlog.MeansConsequence(f.Message)
	}
	if !slices.ContainsFunc(findings, func(f Finding) bool { return errorlog.MeansCompileError(f.Message) && !isEcho(f) }) {
		return findings
	}
	return FoldUnknownNames(slices.DeleteFunc(slices.Clone(findings), isEcho))
}

var (
	word     = regexp.MustCompile(`[\pL\pN_]+`)
	declared = regexp.MustCompile(`\b(?:var|const)\s+([\pL\pN_]+)\s*:\s*=`)
)

// FoldUnknownNames makes one finding of all the uses of a name that is not declared, and of the
// variables whose type was to come from it. Only a capitalised name is taken to be the same in every file.
func FoldUnknownNames(findings []Finding) (folded []Finding) {
	type scoped struct{ file, name string }
	first, untyped := map[scoped]int{}, map[scoped]int{}
	for _, finding := range findings {
		at := len(folded)
		if name := errorlog.UnknownName(finding.Message); name != "" {
			key := scoped{finding.File, name}
			if unicode.IsUpper([]rune(name)[0]) {
				key.file = ""
			}
			if known, seen := first[key]; seen {
				at = known
			}
			first[key] = at
		} else if errorlog.MeansTypeNotInferred(finding.Message) {
			for _, used := range word.FindAllString(finding.Source, -1) {
				if known, seen := untyped[scoped{finding.File, used}]; seen {
					at = known
				}
			}
		}
		if parts := declared.FindStringSubmatch(finding.Source); parts != nil && (at < len(folded) || errorlog.UnknownName(finding.Message) != "") {
			untyped[scoped{finding.File, parts[1]}] = at
		}
		if place := (Place{File: finding.File, Line: finding.Line, Column: finding.Column}); at == len(folded) {
			folded = append(folded, finding)
		} else if place.String() != folded[at].Place() {
			folded[at].Also = append(folded[at].Also, place)
		}
	}
	return folded
}
