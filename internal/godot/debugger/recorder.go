// Package debugger records which lines of GDScript run, by the engine's own breakpoints. No file is changed.
//
// An engine started with -d prints where it has stopped, and waits for commands on its standard input.
// Each line has a breakpoint, which is deleted when it is first reached.
package debugger

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"gdgate/internal/godot"
	"gdgate/internal/godot/project"
)

// Place is a line of a script, which goes by the name that the engine has for it.
type Place struct {
	Source string
	Line   int
}

func (p Place) String() string { return fmt.Sprintf("%s:%d", p.Source, p.Line) }

// Record is the lines that ran.
type Record map[Place]bool

// Recorder is the scripts to watch, and what the suites of a run have been seen to run of them.
type Recorder struct {
	// Whole asks for every line of each process. Otherwise a process is spared the lines that another has run.
	Whole bool

	game    *project.Project
	targets map[string]*target
	sources []string
	// early is where any process of the project may begin.
	early []Place
	// threaded projects get all breakpoints at once: the engine's table of them cannot grow while another thread reads it.
	threaded bool
	// room is how many bytes of breakpoints fit on a command line.
	room int
	// system is runtime.GOOS.
	system string

	mu      sync.Mutex
	ran     Record
	reaches map[string]map[string]bool
}

var usesThreads = regexp.MustCompile(`\bThread\b|WorkerThreadPool|load_threaded_request|process_thread_group`)

// NewRecorder watches these scripts of the project, all of which must parse.
func NewRecorder(game *project.Project, scripts []*project.Script) *Recorder {
	r := &Recorder{game: game, targets: map[string]*target{}, room: commandLineRoom(), ran: Record{}, reaches: map[string]map[string]bool{}}
	r.system = runtime.GOOS
	for _, script := range scripts {
		r.targets[SourceOf(game, script)] = newTarget(game, script)
	}
	r.sources, r.early = slices.Sorted(maps.Keys(r.targets)), r.earlyPlaces()
	for _, script := range game.AllScripts() {
		r.threaded = r.threaded || !project.InTestFramework(script.Path) && strings.Contains(script.Source, "hread") && usesThreads.MatchString(script.Source)
	}
	for _, resource := range game.Resources {
		for _, section := range resource.Sections {
			r.threaded = r.threaded || section.Props.Get("process_thread_group").Kind != 0
		}
	}
	return r
}

// Only returns a new recorder for one script outside the project, which is watched in the same way.
func (r *Recorder) Only(script *project.Script) *Recorder {
	return &Recorder{
		game: r.game, targets: map[string]*target{script.Path: newTarget(r.game, script)}, sources: []string{script.Path},
		early: r.early, threaded: r.threaded, room: r.room, ran: Record{}, reaches: map[string]map[string]bool{},
	}
}

// SourceOf is the engine's name for a script of the project.
func SourceOf(game *project.Project, script *project.Script) string {
	if resource := game.Resources[script.Path]; resource != nil {
		for section, builtIn := range resource.ScriptIn {
			if builtIn == script && section.Tag == "sub_resource" {
				return "res://" + script.Path + "::" + section.Attrs.Get("id").Text
			}
		}
	}
	if filepath.IsAbs(script.Path) {
		return script.Path // one of gdgate's own, in the temporary folder
	}
	return "res://" + script.Path
}

// Refusal says why lines cannot be recorded with this engine and project, or is nil.
func (r *Recorder) Refusal(engine godot.Engine) error {
	if engine.Major < 4 || engine.Major == 4 && engine.Minor < 2 {
		return fmt.Errorf("coverage needs Godot 4.2 or later, whose debugger stops in every thread, but the engine is Godot %s; run plain `gdgate` on this one", engine.Version)
	}
	if r.system == "windows" && engine.Major == 4 && engine.Minor < 4 {
		return fmt.Errorf("on Windows, coverage needs Godot 4.4 or later, whose debugger takes commands from a pipe, "+
			"but the engine is Godot %s; run plain `gdgate` on this one", engine.Version)
	}
	if flush := r.game.Settings.Get("application/run/flush_stdout_on_print.debug"); flush.Value == "false" {
		return fmt.Errorf("%s:%d: coverage cannot hear Godot's debugger while %s is false; remove that line", flush.File, flush.Line, flush.Key)
	}
	_, err := r.requiredPlaces(nil)
	return err
}

// Slow lists the scripts whose lines stop the engine each time that they run, and not just the first.
func (r *Recorder) Slow() []string {
	return slices.DeleteFunc(slices.Clone(r.sources), canBeTyped)
}

// canBeTyped is false for a name that the debugger's commands would cut short.
func canBeTyped(source string) bool { return !strings.Contains(source, " ") }

// Ran reports whether some suite ran a line.
func (r *Recorder) Ran(place Place) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.ran[place]
}

// Suites names those that ran some line of a script.
func (r *Recorder) Suites(source string) []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Sorted(maps.Keys(r.reaches[source]))
}

func (r *Recorder) credit(place Place, suites []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.ran[place] = true; r.reaches[place.Source] == nil {
		r.reaches[place.Source] = map[string]bool{}
	}
	for _, suite := range suites {
		r.reaches[place.Source][suite] = true
	}
}

// wants reports whether a process still has to be watched for a line.
func (r *Recorder) wants(place Place) bool { return r.Whole || !r.Ran(place) }

func placesIn(source string, lines []int) []Place {
	places := make([]Place, len(lines))
	for i, line := range lines {
		places[i] = Place{source, line}
	}
	return places
}
