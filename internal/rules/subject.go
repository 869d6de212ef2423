package rules

import (
	"slices"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
)

// Subject is a project that rules judge: the user's, or a planted one. It keeps what rules share, so they take turns on it.
// Its paths are those of project.Project.
type Subject struct {
	Game *project.Project
	// EngineIsOlder than the project, so that what it lacks may only be new.
	EngineIsOlder bool

	// Covers reports whether faults in a file are wanted. All files are read for what they define.
	Covers func(name string) bool
	// IsTest reports whether a file serves only tests.
	IsTest func(name string) bool
	// Reaches reports whether the game or its tests can load a file. A break in any other file is only a leftover.
	Reaches func(name string) bool

	model *infer.Model
	nodes map[*project.Script][]gdscript.Node
	uses  map[*project.Script][]gdscript.Use
	// gathered is used again for each script, since growing a list for each takes three times the memory.
	gathered   []gdscript.Use
	usesByName map[string][]scriptUse
	questions  map[*project.Script][]question
	keys       map[infer.Code]keys
	invoked    *[]invocation
	stored     *[]store
	// traced is nil until release is asked for.
	traced *release
}

// NewSubject covers the whole of a project, in which no file is a test and every file is reached.
func NewSubject(model *infer.Model) *Subject {
	return &Subject{
		Game:      model.Game,
		model:     model,
		questions: map[*project.Script][]question{},
		keys:      map[infer.Code]keys{},
		Covers:    func(string) bool { return true },
		IsTest:    func(string) bool { return false },
		Reaches:   func(string) bool { return true },
		nodes:     map[*project.Script][]gdscript.Node{},
		uses:      map[*project.Script][]gdscript.Use{},
	}
}

// Model says what the expressions of the project may be.
func (s *Subject) Model() *infer.Model { return s.model }

// Nodes lists every node of a script's tree, in the order of the source.
func (s *Subject) Nodes(script *project.Script) []gdscript.Node {
	nodes, known := s.nodes[script]
	if !known {
		gdscript.Inspect(script.Tree().Class, func(node gdscript.Node) bool {
			nodes = append(nodes, node)
			return true
		})
		s.nodes[script] = nodes
	}
	return nodes
}

// Uses lists every use of a name in a script.
func (s *Subject) Uses(script *project.Script) []gdscript.Use {
	uses, known := s.uses[script]
	if !known {
		s.gathered = s.gathered[:0]
		script.Tree().EachUse(func(use gdscript.Use) { s.gathered = append(s.gathered, use) })
		uses = slices.Clone(s.gathered)
		s.uses[script] = uses
	}
	return uses
}
