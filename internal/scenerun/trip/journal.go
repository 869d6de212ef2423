package trip

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"gdgate/gates"
	"gdgate/internal/godot/debugger"
	"gdgate/internal/godot/errorlog"
)

const mark, mostErrors = "gdgate trip: ", 1000

// Step is one thing that a player does.
type Step struct {
	// Data is the step as the kit's player takes it.
	Data json.RawMessage `json:"step"`
	// Move names the choice that it came from, if it was chosen on this trip.
	Move string `json:"move,omitempty"`
	// Words is how a player would say it, and Code is its line in a test.
	Words string `json:"words,omitempty"`
	Code  string `json:"code,omitempty"`
}

// Stop is a step and what came of it. The first stop of a journal is the game's start, and has no step.
type Stop struct {
	Step
	// Missed means that its target was not to be had.
	Missed bool `json:"missed"`
	// Seconds is the game's time at its end.
	Seconds float64  `json:"seconds"`
	States  []string `json:"states"`
	// Door is how much the things promise that its move brings up.
	Door float64 `json:"door"`
	// Yield is how often that move has got the game on.
	Yield float64 `json:"yield"`
	// Picture is its name among the artifacts, if one was asked for.
	Picture string `json:"picture"`
	// Lines has those that no earlier trip had run.
	Lines []debugger.Place `json:"-"`
}

// Journal is the record of a trip, read from the engine's standard error.
type Journal struct {
	*errorlog.Stream
	Stops []Stop
	// Ended is false if the game quit or crashed before the trip was over.
	Ended bool
	// quitInHand means that the game quit in a way that a test would outlive.
	quitInHand bool

	mu      sync.Mutex
	errorAt map[string]int
	atExit  map[string]bool
}

// NewJournal starts the record of one process.
func NewJournal() *Journal {
	j := &Journal{Stops: []Stop{{}}, errorAt: map[string]int{}, atExit: map[string]bool{}}
	j.Stream = errorlog.NewStream(j.read, j.noteError)
	return j
}

// IsOfJournal tells the lines that are for gdgate from those that are for a person.
func IsOfJournal(line string) bool { return strings.HasPrefix(line, mark) }

func (j *Journal) read(line string, _ bool) {
	var event struct {
		Stop
		End  bool `json:"end"`
		Quit bool `json:"quit"`
	}
	_, text, isOurs := strings.Cut(line, mark)
	if !isOurs || json.Unmarshal([]byte(text), &event) != nil {
		return
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	last := &j.Stops[len(j.Stops)-1]
	last.States = append(last.States, event.States...)
	switch {
	case event.Data != nil:
		j.Stops = append(j.Stops, Stop{Step: event.Step, Seconds: last.Seconds})
	case event.End:
		j.Ended, last.Seconds = true, event.Seconds
	case event.Quit:
		j.quitInHand = true
	case event.Picture != "":
		last.Picture = event.Picture
	case event.Seconds > 0:
		last.Missed, last.Seconds = event.Missed, event.Seconds
		last.Door, last.Yield = event.Door, event.Yield
	}
}

func (j *Journal) noteError(e errorlog.Error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if _, seen := j.errorAt[e.Message]; !seen && len(j.errorAt) < mostErrors {
		j.errorAt[e.Message], j.atExit[e.Message] = len(j.Stops)-1, j.Ended
	}
}

// Ran gives a line to the step that is under way.
func (j *Journal) Ran(line debugger.Place) {
	j.mu.Lock()
	defer j.mu.Unlock()
	last := &j.Stops[len(j.Stops)-1]
	last.Lines = append(last.Lines, line)
}

// StopOf is the stop at which a finding first came. For one that is no error, such as a crash, that is the last.
func (j *Journal) StopOf(finding gates.Finding) int {
	if at, isError := j.errorAt[finding.Message]; isError {
		return at
	}
	return len(j.Stops) - 1
}

// CameAtExit reports whether an error first came as the game was closed.
func (j *Journal) CameAtExit(finding gates.Finding) bool { return j.atExit[finding.Message] }

// Scenes lists the paths of those that were first instanced at a stop.
func (s Stop) Scenes() (scenes []string) {
	for _, name := range s.States {
		if scene, isScene := strings.CutPrefix(name, "scene:res://"); isScene {
			scenes = append(scenes, scene)
		}
	}
	return scenes
}

// Explain words the findings of a trip for someone who wrote no suite.
func Explain(findings []gates.Finding) []gates.Finding {
	findings = slices.Clone(findings)
	for i := range findings {
		switch finding := &findings[i]; {
		case strings.Contains(finding.Message, Frozen):
			*finding = FrozenFinding()
		case finding.Reason == gates.NoVerdict:
			finding.Message, finding.Hint = "the engine stopped in mid-play", ""
		case finding.Reason == gates.Timeout:
			finding.Message, finding.Hint = "the game hangs", ""
		case finding.Reason == gates.ScriptError:
			finding.Hint = "" // it is about checks that a suite lost
		}
	}
	return findings
}

// FrozenFinding takes the place of the error that says Frozen, whose line is gdgate's and not the game's.
func FrozenFinding() gates.Finding {
	return gates.Finding{
		Reason: gates.ScriptError, Message: Frozen,
		Hint: "Set get_tree().paused to false on the way here, or give a menu the process mode Always.",
	}
}
