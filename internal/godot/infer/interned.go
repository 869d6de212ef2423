package infer

import (
	"gdgate/internal/godot/classes"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
	"gdgate/internal/godot/scenetree"
)

// interned makes each thing that a Type points to only once, so that types can be compared with ==.
// It also keeps the answers that do not depend on the solver.
type interned struct {
	plains   map[string]Value
	selves   map[project.Type]Value
	members  map[spot]*Member
	natives  map[nativeKey]*Member
	elements map[Type]*Type
	bindings map[Binding]*Binding
	routes   map[Route]*Route

	lookups       map[lookupKey]Lookup
	routed        map[routedKey]Value
	groups        *groups
	attached      *attachments
	withOutsiders map[*project.Script]bool
	// changes has the places at which later scenes change the node of a section.
	changes map[*scene.Section][]scenetree.Place
	// rootedAt has the scenes whose root has a name, and givenNames the names that code gives to nodes.
	rootedAt   map[string][]string
	givenNames map[string]bool
}

type nativeKey struct {
	owner  string
	member *classes.Member
}

func newInterned() *interned {
	return &interned{
		plains: map[string]Value{}, selves: map[project.Type]Value{}, members: map[spot]*Member{}, natives: map[nativeKey]*Member{},
		elements: map[Type]*Type{}, bindings: map[Binding]*Binding{}, routes: map[Route]*Route{},
		lookups: map[lookupKey]Lookup{}, routed: map[routedKey]Value{},
	}
}

func intern[K comparable, V any](all map[K]*V, key K, value V) *V {
	if found := all[key]; found != nil {
		return found
	}
	kept := value
	all[key] = &kept
	return &kept
}

// memberOf is for a name that the class has.
func (i *interned) memberOf(class project.Type, name string) *Member {
	return i.memberFor(class.Script, class.Class.Member(name))
}

func (i *interned) memberFor(script *project.Script, decl *gdscript.Decl) *Member {
	if known := i.members[spotOfDecl(script, decl)]; known != nil {
		return known
	}
	member := Member{Name: decl.Name, Class: script.ClassAt(decl.NameAt), Decl: decl}
	if decl.Kind == gdscript.Function || decl.Kind == gdscript.Signal {
		member.Func, _ = decl.Value.(*gdscript.Func)
	}
	return intern(i.members, spotOfDecl(script, decl), member)
}

func (i *interned) nativeMember(owner, name string, native *classes.Member) *Member {
	return intern(i.natives, nativeKey{owner, native}, Member{Name: name, Owner: owner, Native: native})
}

func (i *interned) lambda(script *project.Script, function *gdscript.Func) *Member {
	return intern(i.members, spot{script, function.Span}, Member{Class: script.ClassAt(function.Start), Func: function})
}

func (i *interned) containerOf(name string, element Type) Type {
	return Type{Name: name, Element: intern(i.elements, element, element)}
}

// plain is the value of a built-in type or a class of the engine, with nothing more known.
func (i *interned) plain(name string) Value {
	value, known := i.plains[name]
	if !known {
		value = one(Type{Name: name})
		i.plains[name] = value
	}
	return value
}
