package text

import "regexp"

var conflictMarker = regexp.MustCompile(`^(?:<{7}|={7}|>{7}|\|{7})(?:\s|$)`)

// IsConflictMarker reports whether a line is one of those that git leaves around a merge conflict.
func IsConflictMarker(line string) bool { return conflictMarker.MatchString(line) }
