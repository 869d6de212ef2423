package debugger

import (
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"gdgate/internal/godot/project"
)

// Suite is a suite of a process. Path is its script in the project, if it shares the process with others.
type Suite struct{ Name, Path string }

// Process is the debugger of one engine. Its Stdout and Stderr pass on what the engine would have printed without it.
type Process struct {
	// Flags go on the engine's command line, and Stdin is its standard input.
	Flags          []string
	Stdin          *os.File
	Stdout, Stderr io.Writer
	// OnLine, if set, is told of each watched line while the engine stands before it.
	OnLine func(Place)

	recorder *Recorder
	console  *console
	warnings *warningFilter
	typist   *typist

	mu sync.Mutex
	// armed has the breakpoints that are set, and waiting those for the next stop.
	armed   Record
	waiting []Place
	entered map[string]bool
	ran     Record
	// owesStop is true for a script until it first stops. A scene may run no GDScript at all.
	owesStop bool
	// all names the suites, and running those that get the credit for a line. spent is the entries that they have used up.
	all, running []string
	spent        []Place
}

// Attach prepares to record the engine that argv starts. With no suites, as for a control, its lines count for nothing.
func (r *Recorder) Attach(argv []string, suites []Suite, stdout, stderr io.Writer) (*Process, error) {
	line, err := r.requiredPlaces(argv)
	if err != nil {
		return nil, err
	}
	p := &Process{recorder: r, armed: line.has, entered: map[string]bool{}, ran: Record{}, warnings: &warningFilter{out: stderr}}
	p.owesStop = slices.ContainsFunc(argv, func(word string) bool { return project.Ext(word) == ".gd" })
	for _, suite := range suites {
		p.all = append(p.all, suite.Name)
	}
	for _, place := range p.firstPlaces(suites) {
		if !line.add(place, r.room) {
			p.waiting = append(p.waiting, place)
		}
	}
	if p.Stdin, p.typist, err = newTypist(); err != nil {
		return nil, err
	}
	p.running, p.console = p.all, &console{out: stdout, stop: p.stop, send: p.typist.send}
	p.Stdout, p.Stderr, p.Flags = p.console, p.warnings, []string{"-d"}
	if len(line.words) > 0 {
		p.Flags = append(p.Flags, "-b", strings.Join(line.words, ","))
	}
	return p, nil
}

func (p *Process) firstPlaces(suites []Suite) (places []Place) {
	r, last := p.recorder, 0
	for _, source := range r.sources {
		t := r.targets[source]
		if places = append(places, placesIn(source, t.doors)...); r.threaded {
			for _, place := range placesIn(source, t.lines()) {
				if last = max(last, place.Line); p.isShared() || r.wants(place) {
					places = append(places, place)
				}
			}
		}
	}
	// The engine keeps its breakpoints by line. One that is never deleted keeps a line's entry from going while a thread reads it.
	for line := range last {
		places = append(places, Place{"-", line + 1})
	}
	// A stop in each test is the chance to set the breakpoints again for the next file.
	for _, suite := range suites {
		if script := r.game.Scripts[suite.Path]; script != nil && p.isShared() {
			places = append(places, placesIn("res://"+suite.Path, newTarget(r.game, script).entries)...)
		}
	}
	return places
}

func (p *Process) isShared() bool { return len(p.all) > 1 }

// Began gives what runs from now on to one of the suites. What ran before the first is given to all.
func (p *Process) Began(suite int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.isShared() {
		p.running, p.waiting, p.spent = p.all[suite:suite+1], append(p.waiting, p.spent...), nil
	}
}

// stop records a line, and returns the commands to give before the engine goes on.
func (p *Process) stop(at Place) (commands []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	wanted := p.waiting
	p.owesStop, p.waiting = false, nil
	hit := p.armed[at]
	if t := p.recorder.targets[at.Source]; hit && t != nil {
		wanted = append(wanted, p.enter(at, t)...)
	}
	for _, place := range wanted {
		if !p.armed[place] && canBeTyped(place.Source) {
			p.armed[place], commands = true, append(commands, "br "+place.String())
		}
	}
	if hit && canBeTyped(at.Source) {
		delete(p.armed, at)
		commands = append(commands, "delete "+at.String())
	}
	return commands
}

// enter returns the lines that can run now that this one has.
func (p *Process) enter(at Place, t *target) (next []Place) {
	r := p.recorder
	unseen := func(line int) bool { return !p.ran[Place{at.Source, line}] && r.wants(Place{at.Source, line}) }
	if p.OnLine != nil && !p.ran[at] && r.wants(at) {
		p.OnLine(at)
	}
	if p.ran[at] = true; len(p.all) > 0 {
		r.credit(at, p.running)
	}
	if _, isEntry := slices.BinarySearch(t.entries, at.Line); isEntry && p.isShared() {
		p.spent = append(p.spent, at)
	}
	if !p.entered[at.Source] {
		p.entered[at.Source] = true
		for _, line := range t.entries {
			if p.isShared() || unseen(line) || slices.ContainsFunc(t.bodies[line], unseen) {
				next = append(next, Place{at.Source, line})
			}
		}
	}
	for _, line := range t.bodies[at.Line] {
		if unseen(line) {
			next = append(next, Place{at.Source, line})
		}
	}
	return next
}

// Close is called once the engine has ended. An error means that more lines may have run than the record has.
func (p *Process) Close() (Record, error) {
	_ = p.Stdin.Close()
	p.typist.close()
	p.warnings.flush()
	err := p.console.close()
	if err == nil && p.owesStop {
		err = errors.New("the debugger never stopped, so no GDScript was seen to run")
	}
	return p.ran, err
}

// typist writes commands without ever making the reader of the engine's output wait, which would block both.
type typist struct {
	pipe *os.File
	wake chan struct{}
	done sync.WaitGroup

	mu    sync.Mutex
	queue []byte
}

func newTypist() (stdin *os.File, t *typist, err error) {
	t = &typist{wake: make(chan struct{}, 1)}
	if stdin, t.pipe, err = os.Pipe(); err != nil {
		return nil, nil, err
	}
	t.done.Go(func() {
		for range t.wake {
			t.mu.Lock()
			text := t.queue
			t.queue = nil
			t.mu.Unlock()
			_, _ = t.pipe.Write(text) // the console misses the answers to what is lost
		}
	})
	return stdin, t, nil
}

func (t *typist) send(text string) {
	t.mu.Lock()
	t.queue = append(t.queue, text...)
	t.mu.Unlock()
	select {
	case t.wake <- struct{}{}:
	default:
	}
}

func (t *typist) close() {
	close(t.wake)
	_ = t.pipe.Close()
	t.done.Wait()
}
