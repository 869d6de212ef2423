package scenetree

import "strings"

// Miss is why a path led to no node. The zero Miss means that nothing can be said.
type Miss struct {
	// Outside means that the path leaves the scene by its root.
	Outside bool
	// At is the node that certainly has no child, or with Unique no %Name, of that Name in the saved scene.
	At     Place
	Name   string
	Unique bool
}

// Walk follows a relative node path. The place is zero unless it is certain.
func (t *Trees) Walk(from Place, nodePath string) (Place, Miss) {
	nodePath, _, _ = strings.Cut(nodePath, ":")
	if strings.HasPrefix(nodePath, "/") {
		return Place{}, Miss{}
	}
	at, miss := from, Miss{}
	for step := range strings.SplitSeq(nodePath, "/") {
		if !at.Known() {
			break
		}
		at, miss = t.step(at, step)
	}
	return at, miss
}

func (t *Trees) step(from Place, step string) (Place, Miss) {
	switch n := from.Node(); {
	case step == "" || step == ".":
		return from, Miss{}
	case step == ".." && len(from.Trail) == 1:
		return Place{}, Miss{Outside: true}
	case step == "..":
		return Place{from.Scene, from.Trail[:len(from.Trail)-1]}, Miss{}
	case step[0] == '%':
		return t.unique(from, step[1:])
	case n.Children[step] != nil:
		return from.down(n.Children[step]), Miss{}
	}
	t.enter(from.Node())
	// The engine's own hidden children have names that start so.
	if from.Node().Opaque || step[0] == '_' || step[0] == '@' {
		return Place{}, Miss{}
	}
	return Place{}, Miss{At: from, Name: step}
}

// unique looks for a %Name as the engine does: among the nodes that a node owns, and then among those of its owner.
func (t *Trees) unique(from Place, name string) (Place, Miss) {
	scopes := []Place{from}
	if owner := from.Owner(); owner.Known() {
		scopes = append(scopes, owner)
	}
	for _, scope := range scopes {
		if way := scope.Node().Uniques[name]; way != nil {
			return scope.descend(strings.Join(way, "/")), Miss{}
		}
		if scope.Node().Opaque {
			t.enter(scope.Node())
			return Place{}, Miss{}
		}
	}
	return Place{}, Miss{At: from, Name: name, Unique: true}
}

// markInOwner records a node's %Name where the engine does.
func markInOwner(at Place) {
	owner := at.Owner()
	if !owner.Known() {
		owner = at.Top()
	}
	owner.Node().markUnique(at.steps()[len(owner.Trail)-1:])
}
