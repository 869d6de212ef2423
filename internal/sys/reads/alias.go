package reads

import (
	"cmp"
	"path/filepath"
	"time"
)

// alias is the folder for which a copy stands, as it was at some time.
type alias struct {
	original string
	copied   time.Time
}

// Alias counts each use of a path in a copy as one of the original. A nil log notes nothing.
func (l *Log) Alias(copyDir, original string, copied time.Time) {
	if l == nil {
		return
	}
	resolved, _ := filepath.EvalSymlinks(copyDir)
	l.aliases.Store(copyDir, alias{original, copied})
	l.aliases.Store(cmp.Or(resolved, copyDir), alias{original, copied})
}

// original also gives the time at which the path was copied, or the zero time if it lies in no copy.
func (l *Log) original(path string) (original string, copied time.Time) {
	original = path
	l.aliases.Range(func(copyDir, value any) bool {
		if Within(path, copyDir.(string)) {
			original, copied = value.(alias).original+path[len(copyDir.(string)):], value.(alias).copied
		}
		return copied.IsZero()
	})
	return original, copied
}

// isNewer reports whether a file has been written since it was copied, so that the process saw something else.
func isNewer(status Status, copied time.Time) bool {
	return !copied.IsZero() && status.IsFile() && status.Stamp.Changed > copied.UnixNano()
}
