package executor

import (
	"slices"

	"gdgate/gates"
	"gdgate/internal/report/warnings"
)

// mostPinnedErrors is below the count at which a transcript folds further errors into one, under which anything could pass.
const mostPinnedErrors = 50

// pinnedError is an error that a pin excuses, wherever in its file it is raised.
type pinnedError struct {
	reason        gates.Reason
	file, message string
}

func pinnedErrorOf(finding gates.Finding) pinnedError {
	return pinnedError{finding.Reason, finding.File, finding.Message}
}

// excusePinnedErrors takes the pinned errors out of a smoke run. One that did not run to its end keeps them all.
func (r *Result) excusePinnedErrors(scene string, policy *warnings.Policy) {
	findings := r.Findings()
	if r.Verdict() == "" || len(findings) > mostPinnedErrors {
		return
	}
	for _, finding := range findings {
		key := pinnedErrorOf(finding)
		isError := finding.Reason == gates.ScriptError || finding.Reason == gates.EngineError
		if !isError || slices.Contains(r.pinned, key) {
			continue
		}
		if excuse, pinned := policy.ExcuseSmokeError(finding, scene); pinned {
			r.pinned = append(r.pinned, key)
			r.warned.Excused = append(r.warned.Excused, excuse)
		}
	}
}

func (r Result) isPinned(finding gates.Finding) bool {
	return slices.Contains(r.pinned, pinnedErrorOf(finding))
}
