package cache

import (
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/godot"
	"gdgate/internal/sys/tree"
)

// breadth is how much of the environment some work depends on, besides the variables that its files name.
type breadth uint8

const (
	// steeringOnly is for the engine alone.
	steeringOnly breadth = iota
	// allButJob is for other programs, which read variables of their own, such as PYTHONPATH.
	allButJob
	// everything is for a script that works out a variable's name as it runs.
	everything
)

var (
	// steering matches the variables that choose which programs, libraries and settings any process finds.
	steering = regexp.MustCompile(`(?i)^(?:PATH|HOME|XDG_CONFIG_HOME|LANG|LANGUAGE|TZ|GDGATE_SEED|` +
		`(?:LC|LD|DYLD|GODOT|DOTNET|MESA|LIBGL)_.*)$`)
	// ofTheJob matches the variables that tell one job of a CI service from the next.
	ofTheJob = regexp.MustCompile(`^(?:(?:GITHUB|RUNNER|ACTIONS|CI)_.*|INVOCATION_ID|JOURNAL_STREAM|SYSTEMD_EXEC_PID|HOSTNAME)$`)
)

func (b breadth) covers(name string) bool {
	switch {
	case steering.MatchString(name):
		return true
	case b == steeringOnly, slices.Contains(ownVariables, name):
		return false
	}
	return b == everything || !ofTheJob.MatchString(name)
}

// sumsOfVariables has one sum for each breadth.
func (c *Cache) sumsOfVariables() (sums [everything + 1]tree.Sum) {
	entries := slices.Sorted(slices.Values(godot.Environ()))
	for b := range everything + 1 {
		var covered []string
		for _, entry := range entries {
			if name, _, _ := strings.Cut(entry, "="); b.covers(name) || slices.Contains(c.plan.CacheEnv, name) {
				covered = append(covered, entry)
			}
		}
		sums[b] = tree.SumOf(c.places.portable(strings.Join(covered, "\x00")))
	}
	return sums
}
