package text

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Measure says how far a name is from the wanted one, given the edits between them. Both are in lower case.
type Measure func(wanted, name string, edits float64) float64

// WholeName is for a name that was meant to be written in full. It is the share of letters that differ, from 0 to 1.
func WholeName(wanted, name string, edits float64) float64 {
	share := edits / float64(max(len(wanted), len(name), 1))
	holdsName := len(name) > 2 && strings.Contains(wanted, name)
	if holdsName || strings.Contains(name, wanted) {
		return share / 2
	}
	return share
}

// PartOfName is for a filter: the letters that only make a name longer count for little.
func PartOfName(wanted, name string, edits float64) float64 {
	return edits - 0.9*float64(max(0, len(name)-len(wanted)))
}

// Match is a name, and how far it is from the wanted one.
type Match struct {
	Name     string
	Distance float64
}

// Nearest lists each name once, with those that are most like the wanted one first.
func Nearest(wanted string, names []string, measure Measure) []Match {
	const longest = 200 // counting the edits takes the square of the length
	fold := func(name string) string { return strings.ToLower(name[:min(len(name), longest)]) }
	wanted = fold(wanted)
	matches := make([]Match, len(names))
	for i, name := range names {
		folded := fold(name)
		matches[i] = Match{name, measure(wanted, folded, float64(levenshtein.ComputeDistance(wanted, folded)))}
	}
	slices.SortFunc(matches, func(a, b Match) int { return cmp.Or(cmp.Compare(a.Distance, b.Distance), cmp.Compare(a.Name, b.Name)) })
	return slices.Compact(matches)
}
