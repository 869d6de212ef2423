package e2e

import (
	"testing"
	"time"

	"gdgate/internal/test/env"
)

func (c cost) cpu() time.Duration { return c.own + c.children }

// compareCover takes turns, so that a change in the machine's load falls on both alike.
func compareCover(b *testing.B, dir string, rounds int, flags ...string) (covered cost) {
	timeGdgate(b, dir, flags...)
	var plain cost
	for range rounds {
		without, with := timeGdgate(b, dir, flags...), timeGdgate(b, dir, append([]string{"cover"}, flags...)...)
		plain.wall, plain.own = plain.wall+without.wall, plain.own+without.cpu()
		covered.wall, covered.own = covered.wall+with.wall, covered.own+with.cpu()
	}
	b.ReportMetric(ratio(covered.wall, plain.wall), "x-plain-time")
	b.ReportMetric(ratio(covered.cpu(), plain.cpu()), "x-plain-cpu")
	return cost{wall: covered.wall / time.Duration(rounds), own: covered.own / time.Duration(rounds)}
}

// BenchmarkCover sets `gdgate cover` against a plain run: on BenchmarkGate's project, on one with ten
// times its scripts and suites, and on the lab or $GDGATE_GAME.
func BenchmarkCover(b *testing.B) {
	env.Godot(b)
	var small cost
	b.Run("generated", func(b *testing.B) { small = compareCover(b, benchProject(b, 1), 3) })
	b.Run("ten-times", func(b *testing.B) {
		if large := compareCover(b, benchProject(b, 10), 1); small.wall > 0 {
			b.ReportMetric(ratio(large.wall, small.wall), "x-small-time")
			b.ReportMetric(ratio(large.cpu(), small.cpu()), "x-small-cpu")
		}
	})
	b.Run("game", func(b *testing.B) {
		dir, flags := copyOfGame(b)
		compareCover(b, dir, 3, flags...)
	})
}
