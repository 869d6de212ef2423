package e2e

import (
	"os"
	"slices"
	"testing"
	"time"

	"gdgate/internal/test/env"
)

// BenchmarkAgainstAnEarlierBuild takes turns with the gdgate that $GDGATE_EARLIER names, each in a project of its own.
func BenchmarkAgainstAnEarlierBuild(b *testing.B) {
	earlier := os.Getenv("GDGATE_EARLIER")
	if earlier == "" {
		b.Skip("set GDGATE_EARLIER to an earlier build of gdgate")
	}
	env.Godot(b)
	builds, dirs := []string{program, earlier}, []string{benchProject(b, 1), benchProject(b, 1)}
	variables := env.Environ(b.TempDir())
	run := func(build int, args ...string) time.Duration {
		cmd := command(b, time.Hour, dirs[build], args...)
		cmd.Path, cmd.Env = builds[build], variables
		return costOf(b, cmd).wall
	}
	for _, kind := range []struct {
		name   string
		args   []string
		rounds int
	}{{"gate", nil, 5}, {"cached", []string{"--cached"}, 21}, {"staged", []string{"--staged"}, 21}} {
		var took [2][]time.Duration
		for build, dir := range dirs {
			timeShell(b, dir, "git init -q && echo .godot >.gitignore && git add -A")
			run(build, kind.args...)
		}
		for range kind.rounds {
			for build, dir := range dirs {
				if kind.args == nil {
					editOneScript(b, dir)
				}
				took[build] = append(took[build], run(build, kind.args...))
			}
		}
		slices.Sort(took[0])
		slices.Sort(took[1])
		b.ReportMetric(ratio(took[0][kind.rounds/2], took[1][kind.rounds/2]), "x-time-"+kind.name)
	}
}
