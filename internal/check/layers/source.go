package layers

import (
	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/rules"
)

// source is a script as the rules read it.
type source struct {
	*project.Script
	tree *gdscript.File
}

// line is the place of a line of the script's own source.
func (s source) line(number int) gates.Place { return rules.AtLine(s.Path, s.LinesAbove+number) }

// mention is a use of a name that is not the script's own, written out or handed to the engine as a string.
type mention struct {
	// name is "" for a class or singleton that is chosen at run time.
	name string
	// member means that it is looked up on an object, and owner is the name of that object, if it has one.
	member bool
	owner  string
	// fetched means that it is a class or singleton that is asked for by a string.
	fetched bool
	at      gates.Place
	use     gdscript.Use
}

// unparsed fails a script that the rules cannot read to its end.
func unparsed(layer plan.Layer, s source) []breach {
	if s.tree.Err == nil || !layer.Confined && !layer.Pure && len(layer.Ban) == 0 && layer.ColorRegistry == "" {
		return nil
	}
	what := "cannot hold this script to its rules, since it does not parse: " + s.tree.Err.Message
	return []breach{{rules.LayerSyntax, s.line(s.tree.Err.Line), what, "Correct the script."}}
}

func (s source) eachMention(visit func(mention)) {
	s.tree.EachUse(func(use gdscript.Use) {
		// A function of the script's own does not hide a global one.
		if use.Name == "" || use.Decl != nil && use.Decl.Kind != gdscript.Function {
			return
		}
		m := mention{name: use.Name, member: use.IsMember(), owner: gdscript.NameOf(use.Receiver), use: use}
		m.at = rules.AtToken(s.Script, use.At)
		if readsData(use) && m.owner != "Engine" && m.name != "get_singleton" {
			return
		}
		visit(m)
		if !m.fetches() {
			return
		}
		fetched := mention{fetched: true, at: m.at}
		if name, whole := s.tree.StringValue(use.Arg(0)); whole {
			// ClassDB fetched by name could be asked for any class, out of sight.
			if name == "ClassDB" || name == "Engine" {
				visit(fetched)
			}
			fetched.name = name
		}
		visit(fetched)
	})
}

// readsData spots a string that is most often the key of a dictionary.
func readsData(use gdscript.Use) bool {
	switch use.Through {
	case "get", "set", "get_indexed", "set_indexed", "set_deferred", "[]":
		return true
	}
	return false
}

// fetches reports whether the mention gets a class or singleton by its name, or passes on the means to.
func (m mention) fetches() bool {
	_, beforeDot := m.use.Parent.(*gdscript.Selector)
	return m.name == "get_singleton" || m.owner == "ClassDB" || m.name == "ClassDB" && !m.member && !beforeDot
}

// isStored reports whether the mention is the whole value that a variable is given.
func (m mention) isStored() bool {
	switch parent := m.use.Parent.(type) {
	case *gdscript.Decl:
		return parent.Value == m.use.Node
	case *gdscript.Assign:
		return parent.Value == m.use.Node
	}
	return false
}
