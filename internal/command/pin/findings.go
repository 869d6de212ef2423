package pin

import (
	"maps"
	"path/filepath"
	"slices"

	"gdgate/gates"
	"gdgate/internal/plan"
	"gdgate/internal/plan/pins"
	"gdgate/internal/report"
)

// pinsUsedIn counts the places that pins excused in a run, and gives each pin's grade.
func pinsUsedIn(run *report.Run) (pins.Findings, map[pins.Finding]gates.Grade) {
	used, grades := pins.Findings{}, map[pins.Finding]gates.Grade{}
	lists := [][]report.Excuse{run.Typecheck.Excused}
	for _, suite := range run.Suites {
		lists = append(lists, suite.Excused)
	}
	for _, excuses := range lists {
		// Several smoke runs may meet one error, and each has the whole pin.
		inList := pins.Findings{}
		for _, excuse := range excuses {
			if excuse.By == report.ByPin {
				inList[excuse.Pin]++
				used[excuse.Pin] = max(used[excuse.Pin], inList[excuse.Pin])
				grades[excuse.Pin] = excuse.Grade
			}
		}
	}
	return used, grades
}

// UsedIn counts the places that pins excused in a run.
func UsedIn(run *report.Run) pins.Findings {
	used, _ := pinsUsedIn(run)
	return used
}

// findingsOf keeps the old pins of which this run says nothing: those of a kind that is off, or of a smoke run that was left out.
func findingsOf(run *report.Run, old pins.Findings, p *plan.Plan) pins.Findings {
	found := UsedIn(run)
	for finding, count := range old {
		leftOut := finding.Kind == pins.InSmokeRun && run.LeftOut > 0
		if leftOut || p.LevelOf(finding.AtAnyGrade().Kind) == plan.Off {
			found[finding] = max(found[finding], count)
		}
	}
	return found
}

// acceptedIn lists what the old pins would not have excused, with the breaks last, where they are seen.
func acceptedIn(run *report.Run, old pins.Findings) (accepted []Accepted) {
	used, grades := pinsUsedIn(run)
	var breaks []Accepted
	for _, finding := range used.Beyond(old) {
		switch {
		case used[finding] <= old[finding.AtAnyGrade()]:
		case grades[finding] == gates.Break:
			breaks = append(breaks, Accepted{finding, gates.Break})
		default:
			accepted = append(accepted, Accepted{finding, grades[finding]})
		}
	}
	return slices.Concat(accepted, breaks)
}

// Leftovers adds to gdgate.lock what a run with PinsLeftovers accepted, and counts its places. With none, it writes nothing.
func Leftovers(p *plan.Plan, run *report.Run) (places int, err error) {
	path := filepath.Join(p.Root, plan.LockFile)
	lock, err := pins.ReadLock(path)
	if err != nil {
		return 0, err
	}
	used := UsedIn(run)
	next := pins.Findings{}
	maps.Copy(next, lock.Findings)
	for _, finding := range used.Beyond(lock.Findings) {
		places += used[finding] - lock.Findings[finding]
		next[finding] = used[finding]
	}
	if places == 0 {
		return 0, nil
	}
	lock.Findings = next
	return places, write(path, lock)
}
