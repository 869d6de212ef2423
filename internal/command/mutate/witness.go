package mutate

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"gdgate/gates"
	"gdgate/internal/command/baseline"
	"gdgate/internal/executor"
	"gdgate/internal/godot/debugger"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/session"
)

// witness is something that can notice a fault: a suite, a chain of suites that share a user://,
// or one of the project's controls, which notices by no longer ending as planted.
type witness struct {
	name    string
	suites  []plan.Suite
	control *plan.Control
	// like is the suite whose reach a control is taken to have.
	like *witness

	// confirmed is the count of its catches when it last passed on unmutated code.
	catches, confirmed atomic.Uint64

	mu sync.Mutex
	// took is how long each suite takes on unmutated code.
	took    []time.Duration
	reaches map[string]bool
	// ran is the lines that it runs, or nil if they could not be recorded.
	ran debugger.Record
	// opaque means that its output may not show that a script failed to compile.
	opaque bool
	// records is how it has fared, by script and by function.
	records map[scope]record
}

type (
	scope  struct{ script, function string }
	record struct{ tries, catches float64 }
)

// witnessesOf takes the times from the baseline, which was green.
func witnessesOf(suites []plan.Suite, controls []plan.Control, green *report.Run) []*witness {
	took := map[string]float64{}
	for _, suite := range green.Suites {
		took[suite.Name] = suite.Seconds
	}
	var all []*witness
	for _, chain := range plan.Chains(suites) {
		all = append(all, newWitness(chain, took))
	}
	for _, control := range green.Controls {
		took[control.Name] = max(took[control.Name], control.Seconds)
	}
	for _, control := range controls {
		w := newWitness([]plan.Suite{control.Suite}, took)
		w.name, w.control = "the control "+control.Name, &control
		if at := slices.IndexFunc(all, func(other *witness) bool { return other.control == nil && other.runs(control.Path) }); at >= 0 {
			w.like = all[at]
		}
		all = append(all, w)
	}
	return all
}

func newWitness(chain []plan.Suite, took map[string]float64) *witness {
	w := &witness{name: chain[len(chain)-1].Name, suites: chain, reaches: map[string]bool{}, records: map[scope]record{}}
	for _, suite := range chain {
		w.took = append(w.took, time.Duration(took[suite.Name]*float64(time.Second)))
		w.opaque = w.opaque || isCommand(suite) || len(suite.Rules.ExpectErrors) > 0
	}
	return w
}

func (w *witness) runs(file string) bool {
	return file != "" && slices.ContainsFunc(w.suites, func(suite plan.Suite) bool { return suite.Path == file })
}

func (w *witness) isSerial() bool {
	return slices.ContainsFunc(w.suites, func(suite plan.Suite) bool { return suite.Serial })
}

// canNotice and isOpaque are asked only once the survey has ended.
func (w *witness) canNotice(m mutant) bool {
	if w.ran != nil && m.needs > 0 {
		return w.ran[debugger.Place{Source: "res://" + m.script.Path, Line: m.needs}]
	}
	return w.reaches[m.script.Path] || w.like != nil && w.like.reaches[m.script.Path]
}

func (w *witness) isOpaque() bool { return w.opaque || cmp.Or(w.like, w).opaque }

// limitFor is how long a mutant may keep a suite that took this long without it.
func limitFor(took time.Duration) time.Duration {
	return (2*took + 2*time.Second).Round(100 * time.Millisecond)
}

// pace is how long a witness is heard.
type pace int

const (
	// patient leaves the suites their own time limits.
	patient pace = iota
	// hurried takes the limits from the baseline.
	hurried
	// untilRed is hurried, and also ends a suite at its first failure.
	untilRed
)

func (w *witness) jobs(private *session.Copy, how pace) []executor.Job {
	w.mu.Lock()
	defer w.mu.Unlock()
	jobs := make([]executor.Job, len(w.suites))
	for i, suite := range w.suites {
		if jobs[i] = private.Job(suite); how != patient {
			jobs[i].Timeout = min(jobs[i].Timeout, limitFor(w.took[i]))
		}
		if jobs[i].StopAtRed = how == untilRed && w.control == nil; w.control != nil {
			jobs[i].Planted, jobs[i].Watch = true, w.control.Match
		}
	}
	return jobs
}

// objections is empty if a job ended as it does on unmutated code.
func (w *witness) objections(result executor.Result) []gates.Finding {
	findings := result.Findings()
	if w.control == nil {
		return findings
	}
	others := slices.DeleteFunc(slices.Clone(findings), func(f gates.Finding) bool { return f.Reason == w.control.Reason })
	if _, broken := baseline.LoadFailure(findings); broken {
		return findings
	} else if len(others) == 0 && (len(findings) == 0 || w.control.Match != "" && !result.SawWatched) {
		return []gates.Finding{{Reason: w.control.Reason, Message: "it no longer fails as it must"}}
	}
	return others
}

func (w *witness) learn(m mutant, caught bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, at := range []scope{{script: m.script.Path}, {m.script.Path, m.function + "()"}} {
		r := w.records[at]
		if r.tries++; caught {
			r.catches++
		}
		w.records[at] = r
	}
}

// promise is the chance of a catch for each second spent: a first guess, corrected by how the
// witness has fared in this script, and then in this function.
func (w *witness) promise(game *project.Project, m mutant) float64 {
	w.mu.Lock()
	defer w.mu.Unlock()
	chance := w.guess(game, m.script)
	for _, at := range []scope{{script: m.script.Path}, {m.script.Path, m.function + "()"}} {
		chance = (w.records[at].catches + chance) / (w.records[at].tries + 1)
	}
	took := time.Millisecond
	for _, part := range w.took {
		took += part
	}
	return chance / took.Seconds()
}

func (w *witness) guess(game *project.Project, script *project.Script) float64 {
	file := path.Base(script.Path)
	suite := game.Scripts[w.suites[len(w.suites)-1].Path]
	switch {
	case w.control != nil:
		return 0.02
	case strings.Contains(strings.ToLower(w.name), strings.ToLower(strings.TrimSuffix(file, path.Ext(file)))):
		return 0.8
	case suite != nil && (strings.Contains(suite.Source, file) || script.ClassName != "" && strings.Contains(suite.Source, script.ClassName)):
		return 0.4
	}
	return 0.1
}

// likeliest lists the witnesses that can notice a mutant, the most promising first.
func likeliest(witnesses []*witness, game *project.Project, m mutant) []*witness {
	var reaching []*witness
	promise := map[*witness]float64{}
	for _, w := range witnesses {
		if w.canNotice(m) {
			reaching, promise[w] = append(reaching, w), w.promise(game, m)
		}
	}
	slices.SortStableFunc(reaching, func(a, b *witness) int { return cmp.Compare(promise[b], promise[a]) })
	return reaching
}

// isCommand marks a suite whose reach cannot be read from any source.
func isCommand(suite plan.Suite) bool { return suite.Path == "" }
