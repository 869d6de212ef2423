package explore

import (
	"slices"

	"gdgate/gates"
	"gdgate/internal/godot/errorlog"
	"gdgate/internal/scenerun/trip"
)

const mostFailures = 50

// failure is one cause, and the shortest known route to it.
type failure struct {
	finding gates.Finding
	route   trip.Route
	// whole is the journey on which that route was met, for when the error's place in it was misjudged.
	whole trip.Route
	// replays means that the route has brought it back. endsTests is as in trip.Journey.
	replays, endsTests bool
	// pictured is its route as it was played in a window, or nil.
	pictured *journey
}

// noteFailures takes the errors that come in the same step as a script error for its consequences, and likewise the echoes of a file that did not load.
func (s *search) noteFailures(j *trip.Journey) {
	broken, unloaded := map[int]bool{}, map[int]bool{}
	for _, found := range j.Findings {
		isEnding := found.Reason == gates.NoVerdict || found.Reason == gates.ExitCode
		isEcho := unloaded[found.Stop] && errorlog.MeansConsequence(found.Message)
		if broken[found.Stop] || isEcho || isEnding && slices.ContainsFunc(j.Findings, endsTheProcess) {
			continue
		}
		broken[found.Stop] = found.Reason == gates.ScriptError
		unloaded[found.Stop] = errorlog.MeansFileDidNotLoad(found.Message)
		met := failure{finding: found.Finding, route: j.UpTo(found.Stop), whole: j.Route}
		met.finding.Repeats = 0
		switch known := s.causes[trip.CauseOf(found.Finding)]; {
		case known == nil && len(s.failures) < mostFailures:
			s.causes[trip.CauseOf(found.Finding)] = &met
			s.failures = append(s.failures, &met)
		case known != nil && len(met.route.Steps) < len(known.route.Steps):
			*known = met
		}
	}
}

func endsTheProcess(f trip.Placed) bool { return f.Reason == gates.Crash || f.Reason == gates.Timeout }
