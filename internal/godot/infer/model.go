// Package infer says what an expression may be: unknown, or one of a few types, each with its scene node where that is known.
// It follows assignments, returns, arguments, signals, type tests, autoloads and the scenes that hold a script.
package infer

import (
	"gdgate/internal/godot/classes"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scenetree"
)

// Past these limits a value is unknown. docs/reference/checks.md states them.
const (
	// MaxTypes is how many types a value may have.
	MaxTypes = 8
	// MaxSources is how many assignments, calls, returns or elements may flow into one value.
	MaxSources = 64
	// MaxDepth is how many operators, calls and dots of an expression are followed.
	MaxDepth = 200
)

// Model knows one project. It works things out when it is asked, so only one goroutine may use it at a time.
type Model struct {
	Game    *project.Project
	Classes *classes.Table
	Trees   *scenetree.Trees

	*index
	*solver
	*hierarchy
	*interned
	// values has each expression's value once nothing can change it.
	values map[spot]Value
	// declared is the model that goes by declarations alone. That one has none.
	declared *Model
	depth    int
}

// New reads the project. With an empty table, only the project's own classes are known.
func New(game *project.Project, table *classes.Table) *Model {
	m := &Model{Game: game, Classes: table, Trees: scenetree.New(game, nil), values: map[spot]Value{}}
	m.hierarchy = newHierarchy(game)
	m.index = newIndex(game, m.declarers)
	m.interned = newInterned()
	m.indexScenes()
	declared := *m
	declared.values = map[spot]Value{}
	declared.solver = newSolver()
	m.solver = newSolver()
	m.declared = &declared
	return m
}

// Of says what an expression of a script may be.
func (m *Model) Of(script *project.Script, e gdscript.Expr) Value {
	value := m.value(script, e)
	// Each round can come upon further slots.
	for len(m.waiting) > 0 && m.current == nil {
		m.solve()
		value = m.value(script, e)
	}
	value.pending = false
	return value
}

// Declared is the type that the compiler knows an expression to have. An untyped variable has that of its first value,
// if nothing assigns to it.
func (m *Model) Declared(script *project.Script, e gdscript.Expr) Value {
	if !m.follows() {
		return m.value(script, e)
	}
	return m.declared.Of(script, e)
}

// Receiver is the object on which a use looks its name up.
func (m *Model) Receiver(script *project.Script, use gdscript.Use) Value {
	if use.Receiver == nil {
		return m.self(script, use.At)
	}
	return m.Of(script, use.Receiver)
}

// Uses lists the members that a script uses, the calls that it makes and the names that it assigns to.
func (m *Model) Uses(script *project.Script) []gdscript.Use { return m.uses[script] }

// Text is the string that an expression always gives, or "".
func (m *Model) Text(script *project.Script, e gdscript.Expr) string {
	if text, whole := m.Game.StringValue(script, e); whole || e == nil {
		return text
	}
	if types := m.Of(script, e).Types; len(types) == 1 {
		if text, ok := types[0].Literal.Expr.(*gdscript.String); ok {
			return text.Value
		}
	}
	return ""
}

// Arms lists the arms of a conditional expression, at any depth. Any other expression is its own only arm.
func Arms(e gdscript.Expr) (arms []gdscript.Expr) {
	for {
		choice, ok := gdscript.Unparen(e).(*gdscript.Ternary)
		if !ok {
			return append(arms, gdscript.Unparen(e))
		}
		arms = append(arms, Arms(choice.Then)...)
		e = choice.Else
	}
}

// follows is false of the model that goes by declarations alone.
func (m *Model) follows() bool { return m.declared != nil }

func (m *Model) isGodot3() bool { return m.Game.Major() == 3 }
