// Package shipped tells which files an exported game loads, which of their code runs there, and which files that code needs.
package shipped

import (
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

// Scope is the export that is to be traced. The zero value stands for any export, which holds every file.
type Scope struct {
	Build Build
	// Lacks and LacksSetting, if set, tell what the pack does not have.
	Lacks, LacksSetting func(name string) bool
	// IsTest, if set, tells the files of tests. The game may compile them, but does not run them.
	IsTest func(name string) bool
	// Maybe has further files that the game may load.
	Maybe []string
}

// Game is what a release build can come to do.
type Game struct {
	Project *project.Project
	// Needs is in the order in which the game comes to them.
	Needs []Need
	// Loaded has the scripts, scenes, resources and shaders that it is sure to be able to load, in that order too.
	Loaded []string

	build Build
	// loadedFor has the first need of each file that it may load.
	loadedFor map[string]Need
	// running has the files and the members whose code may run, and says of each whether that is sure.
	running        map[string]bool
	runningMembers map[*gdscript.Decl]bool
	// named has the names and the strings in that code.
	named map[string]bool
	// skipped has the code of each loaded script that stands behind a test which the build fails.
	skipped map[*project.Script][]gdscript.Span
}

// Way is how a file is needed.
type Way int

// The ways, from the least certain.
const (
	// Named is a path in a variable, a table or an argument.
	Named Way = iota + 1
	// Opened is a path that is given to the engine, to load or to read.
	Opened
	// Compiled means that the file which needs it does not load without it.
	Compiled
)

// Need is a place that names a file.
type Need struct {
	From string
	Line int
	Way  Way
	// Files has one file, or all that a Pattern matches. Only a setting can need one that does not exist.
	Files []string
	// Pattern is "" unless a folder is named, or a part of the path is chosen at run time.
	Pattern string
	// By is the class or the setting through which the file is named, or "".
	By string
	// Asked means that the game asks whether the file is there.
	Asked bool
	// Doubtful means that the game may never come to the place.
	Doubtful bool
}

// Trace follows a game from its settings.
func Trace(game *project.Project, scope Scope) *Game {
	g := &Game{
		Project: game, build: scope.Build, loadedFor: map[string]Need{}, running: map[string]bool{},
		runningMembers: map[*gdscript.Decl]bool{}, named: map[string]bool{}, skipped: map[*project.Script][]gdscript.Span{},
	}
	newTracer(g, scope).trace()
	return g
}

// Loads returns the first need of a file that the game may load.
func (g *Game) Loads(file string) (need Need, loads bool) {
	need, loads = g.loadedFor[file]
	return need, loads
}

// Shows reports whether the game is sure to be able to use a file, and not only to load it with another.
func (g *Game) Shows(file string) bool { return g.running[file] }

// Names reports whether code that may run has one of the names or strings.
func (g *Game) Names(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return g.named[name] })
}

// Runs reports whether the game may run a piece of code, and whether it is sure to load and name it.
func (g *Game) Runs(script *project.Script, code gdscript.Node) (may, sure bool) {
	at := code.Range().Start
	if slices.ContainsFunc(g.skipped[script], func(span gdscript.Span) bool { return holds(span, at) }) {
		return false, false
	}
	for _, member := range script.Tree().ClassAt(at).Members {
		if holds(member.Span, at) {
			sure, may = g.runningMembers[member]
		}
	}
	return may, sure
}

// IsSpared reports whether the build skips a line that a debug build on another platform may run,
// as it does one behind OS.is_debug_build().
func (g *Game) IsSpared(file string, line int) bool {
	script := g.Project.Scripts[strings.TrimPrefix(file, "res://")]
	if script == nil {
		return false
	}
	inDebug := Build{Own: g.build.Own, KnowsOwn: g.build.KnowsOwn, mayDebug: true}.skippedIn(g.Project, script)
	return slices.ContainsFunc(g.skipped[script], func(span gdscript.Span) bool {
		holdsLine := script.Tree().Line(span.Start) <= line && line <= script.Tree().Line(span.End-1)
		return holdsLine && !slices.Contains(inDebug, span)
	})
}

func holds(span gdscript.Span, at int32) bool { return span.Start <= at && at < span.End }
