package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gdgate/internal/report"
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

// BenchmarkMutateBesideAnother sets mutate against that of the gdgate at $GDGATE_OTHER, on the lab or $GDGATE_GAME.
// $GDGATE_MUTATE has further arguments, such as scripts. Both must miss the same mutants.
func BenchmarkMutateBesideAnother(b *testing.B) {
	other := os.Getenv("GDGATE_OTHER")
	if other == "" {
		b.Skip("set GDGATE_OTHER to the gdgate to compare with")
	}
	mutate := func(program string) (took cost, fates map[string]report.Fate) {
		dir, flags := copyOfGame(b)
		path := filepath.Join(b.TempDir(), "report.json")
		for _, args := range [][]string{{"check"}, slices.Concat([]string{"mutate", "--min-score", "0", "--json", path}, flags, strings.Fields(os.Getenv("GDGATE_MUTATE")))} {
			cmd := command(b, 3*time.Hour, dir, args...)
			cmd.Path = program
			took = costOf(b, cmd)
		}
		run, fates := readReport(b, path), map[string]report.Fate{}
		b.Log(run.Summary())
		for _, mutant := range run.Mutation.Mutants {
			fates[mutant.Place()+": "+mutant.After] = mutant.Fate
		}
		return took, fates
	}
	before, theirs := mutate(other)
	after, ours := mutate(program)
	missed := func(fate report.Fate) bool { return fate == report.Survived || fate == report.Unreached }
	shared := 0
	for mutant, fate := range theirs {
		if ours[mutant] == "" {
			continue
		}
		if shared++; missed(fate) != missed(ours[mutant]) {
			b.Errorf("%s\nwas %s, and is %s", mutant, fate, ours[mutant])
		}
	}
	b.ReportMetric(float64(shared), "mutants-in-both")
	b.ReportMetric(ratio(before.wall, after.wall), "x-faster")
	b.ReportMetric(ratio(before.cpu(), after.cpu()), "x-less-cpu")
}
