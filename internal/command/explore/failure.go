package explore

import (
	"fmt"
	"regexp"
	"slices"

	"gdgate/gates"
)

const mostFailures = 50

// failure is one cause, and the shortest known route to it.
type failure struct {
	finding gates.Finding
	route   route
	// whole is the journey on which that route was met, for when the error's place in it was misjudged.
	whole route
	// replays means that the route has brought it back. quits means that the game ends itself on the way.
	replays, quits bool
}

var figures = regexp.MustCompile(`-?\d+`)

// causeOf is the same for one fault, whatever the index or the object with which it showed.
func causeOf(f gates.Finding) string {
	if f.Reason == gates.ScriptError && f.File != "" {
		return fmt.Sprint(f.File, ":", f.Line)
	}
	return fmt.Sprint(f.Reason, f.File, f.Line, figures.ReplaceAllString(f.Message, ""))
}

// noteFailures takes the errors that come in the same step as a script error for its consequences.
func (s *search) noteFailures(j *journey) {
	broken := map[int]bool{}
	for _, found := range j.findings {
		isEnding := found.Reason == gates.NoVerdict || found.Reason == gates.ExitCode
		if broken[found.stop] || isEnding && slices.ContainsFunc(j.findings, endsTheProcess) {
			continue
		}
		broken[found.stop] = found.Reason == gates.ScriptError
		met := failure{finding: found.Finding, route: j.upTo(found.stop), whole: j.route}
		met.finding.Repeats = 0
		switch known := s.causes[causeOf(found.Finding)]; {
		case known == nil && len(s.failures) < mostFailures:
			s.causes[causeOf(found.Finding)] = &met
			s.failures = append(s.failures, &met)
		case known != nil && len(met.route.Steps) < len(known.route.Steps):
			*known = met
		}
	}
}

func endsTheProcess(f placed) bool { return f.Reason == gates.Crash || f.Reason == gates.Timeout }
