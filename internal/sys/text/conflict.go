package text

import "regexp"

var conflictMarker = regexp.MustCompile(`^(?:<{7}|={7}|>{7}|\|{7})(?:\s|$)`)

// IsConflictMarker reports whether a line is one of those that git leaves around a merge conflict.
func IsConflictMarker(line string) bool {
	const enough = 8
	return conflictMarker.MatchString(line[:min(len(line), enough)])
}
