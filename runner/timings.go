package runner

import (
	"cmp"
	"math"
	"slices"
	"time"

	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/session"
	"gdgate/internal/sys/pool"
	"gdgate/internal/sys/state"
)

const (
	timingsRecord = session.TimingsRecord
	// leastSleep is the seconds that a suite must wait before that is worth planning for.
	leastSleep = 0.75
)

// timing is how a suite last spent its seconds.
type timing struct {
	Wall, CPU, Asleep float64
	// Advised means that fixed_fps has been suggested for it.
	Advised bool `json:",omitempty"`
}

func (t timing) mostlySleeps() bool { return t.Asleep >= leastSleep && t.Asleep > t.Wall/2 }

type timings struct {
	suites map[string]timing
	// startCPU is the cost of starting the engine. stretch is how much longer than its CPU time
	// that took in this run: on a busy machine, waiting for a core must not pass for sleep.
	startCPU, stretch float64
}

func loadTimings(dir *state.Dir) timings {
	t := timings{suites: state.Load[map[string]timing](dir, timingsRecord), stretch: 1}
	if t.suites == nil {
		t.suites = map[string]timing{}
	}
	return t
}

func (t *timings) noteStart(wall, cpu time.Duration) {
	// A process that takes next to no time says nothing about the load.
	if t.startCPU = cpu.Seconds(); cpu > 50*time.Millisecond {
		t.stretch = max(1, wall.Seconds()/cpu.Seconds())
	}
}

func (t *timings) note(entry report.Suite) {
	asleep := max(0, entry.Seconds-entry.CPUSeconds*t.stretch)
	// With no CPU time to its name, the work is done in a process that was not counted, as on Windows.
	if entry.CPUSeconds < t.startCPU/2 || entry.File != "" && t.startCPU < 0.02 {
		asleep = 0
	}
	t.suites[entry.Name] = timing{Wall: entry.Seconds, CPU: entry.CPUSeconds, Asleep: asleep, Advised: t.suites[entry.Name].Advised}
}

func (t *timings) save(dir *state.Dir, planned []plan.Suite) {
	kept := map[string]timing{}
	for _, suite := range planned {
		if known, ok := t.suites[suite.Name]; ok {
			kept[suite.Name] = known
		}
	}
	dir.Store(timingsRecord, kept)
}

// seconds is how long a chain is expected to take. One that has never passed may be the longest of all.
func (t *timings) seconds(chain []plan.Suite) float64 {
	total := 0.0
	for _, suite := range chain {
		known, ok := t.suites[suite.Name]
		if !ok {
			return math.Inf(1)
		}
		total += known.Wall
	}
	return total
}

// order puts the longest chains first, and last those that must run alone, since each empties the pool.
func (t *timings) order(chains [][]plan.Suite) [][]plan.Suite {
	rank := func(chain []plan.Suite) float64 {
		if isSerial(chain) {
			return -1
		}
		return t.seconds(chain)
	}
	slices.SortStableFunc(chains, func(a, b []plan.Suite) int { return cmp.Compare(rank(b), rank(a)) })
	return chains
}

func isSerial(chain []plan.Suite) bool {
	return slices.ContainsFunc(chain, func(suite plan.Suite) bool { return suite.Serial })
}

// demand lets a suite that mostly sleeps give its core back, once it has had its CPU time.
func (t *timings) demand(chain []plan.Suite, rounds int) pool.Demand {
	known := t.suites[chain[0].Name]
	if isSerial(chain) || len(chain) > 1 || rounds > 1 || !known.mostlySleeps() || known.Wall <= 0 {
		return pool.Demand{Alone: isSerial(chain)}
	}
	burst := time.Duration(known.CPU*float64(time.Second)) + time.Millisecond
	return pool.Demand{Burst: burst, Share: min(1, max(0, known.CPU-t.startCPU)/known.Wall)}
}

// suggestFixedFPS speaks once of each suite that mostly waits on timers. It changes nothing,
// because a fixed frame rate can change a result.
func (r *run) suggestFixedFPS() {
	var names []string
	saved := 0.0
	for _, suite := range r.Plan.Chosen {
		if known := r.timings.suites[suite.Name]; known.mostlySleeps() && !known.Advised && suite.Path != "" && suite.FixedFPS == 0 && !suite.Display {
			names, saved, known.Advised = append(names, suite.Name), saved+known.Asleep, true
			r.timings.suites[suite.Name] = known
		}
	}
	if len(names) > 0 {
		r.note("mostly asleep: %s. With `fixed_fps = 60` in its [[suite]], a suite's timers do not wait, which would save up to %.1fs in all; see that it still passes",
			report.Some(names), saved)
	}
}
