package html

import (
	"fmt"
	"strings"

	"gdgate/internal/report"
)

// exploration is the plot of a search, and what it never reached.
type exploration struct {
	*report.Exploration
	// Points is the share of lines over time, in a box of 100 by 100.
	Points    string
	Last      report.Progress
	Unreached some[string]
}

func newExploration(e *report.Exploration) *exploration {
	if e == nil || len(e.Progress) == 0 {
		return nil
	}
	last, points := e.Progress[len(e.Progress)-1], []string{"0,100"}
	for _, p := range e.Progress {
		share := report.Share{Ran: p.Lines, Of: p.Of}
		points = append(points, fmt.Sprintf("%.1f,%.1f", 100*p.Seconds/max(last.Seconds, 0.001), 100-share.Percent()))
	}
	return &exploration{Exploration: e, Points: strings.Join(points, " "), Last: last, Unreached: takeList(e.UnreachedScenes)}
}
