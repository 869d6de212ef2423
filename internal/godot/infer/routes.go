package infer

import (
	"cmp"
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
	"gdgate/internal/godot/scenetree"
)

// Route is the way to a node. It holds wherever the script is attached, so each such place can be tried on its own.
type Route struct {
	Start Start
	// From is the route that this one goes on from. It is nil at the start.
	From *Route
	// Name is a node path, or with Stored the property that holds one. At the start, it is the autoload or the scene's file.
	Name   string
	Stored bool
}

// Start is where a route starts.
type Start uint8

// The starts of a route.
const (
	FromSelf Start = iota + 1
	FromAutoload
	// FromScene is the root of a new instance.
	FromScene
	FromCurrentScene
	// FromRoot is the root window, whose children have paths under /root.
	FromRoot
)

// mostHosts bounds the places of a script that are tried for one route.
const mostHosts = 4 * MaxSources

type routedKey struct {
	script *project.Script
	route  *Route
}

var anyNode = Type{Name: "Node"}

func (i *interned) route(route Route) *Route { return intern(i.routes, route, route) }

// rebased turns a route from another object's self into one that goes by way of that object.
func (i *interned) rebased(route, object *Route) *Route {
	switch {
	case route == nil || route.Start != FromSelf:
		return route
	case object == nil || route.From == nil:
		return object
	}
	return i.route(Route{Start: object.Start, From: i.rebased(route.From, object), Name: route.Name, Stored: route.Stored})
}

// nodeOfTree is for the properties of the SceneTree at which a route starts.
func (m *Model) nodeOfTree(script *project.Script, tree Value, property string) (node Value, isKnown bool) {
	switch {
	case property == "current_scene" && tree.Is("SceneTree"):
		return m.NodeAtEnd(script, m.route(Route{Start: FromCurrentScene})), true
	case property == "root" && tree.Is("SceneTree"):
		return Value{Types: m.eachMember(tree.Solid()[0], property, Read, m.valueOfMember).Types, Route: m.route(Route{Start: FromRoot})}, true
	}
	return Value{}, false
}

// Absolute returns a node path as one that holds from any node, if the route is that of the root.
func (r *Route) Absolute(nodePath string) (absolute string, isRoot bool) {
	if r == nil || r.Start != FromRoot || r.From != nil || strings.HasPrefix(nodePath, "/") {
		return nodePath, false
	}
	return "/root/" + nodePath, true
}

// nodeAt is the node at a path from another. An empty path is one that is not known.
func (m *Model) nodeAt(script *project.Script, from Value, nodePath string) Value {
	switch {
	case from.pending:
		return from
	case nodePath == "" || from.Route == nil || !m.follows():
		return one(anyNode)
	}
	nodePath, _ = from.Route.Absolute(nodePath)
	return m.NodeAtEnd(script, m.route(Route{Start: from.Route.Start, From: from.Route, Name: nodePath}))
}

// NodeAtEnd is the node at the end of a route, in each place where the script is attached.
func (m *Model) NodeAtEnd(script *project.Script, route *Route) Value {
	key := routedKey{script, route}
	if route.Start != FromSelf {
		key.script = nil
	}
	value, done := m.routed[key]
	if !done {
		value = m.valueOfPlaces(m.Places(script, route))
		value.Route = route
		m.routed[key] = value
	}
	return value
}

func (m *Model) valueOfPlaces(places []scenetree.Place, all bool) Value {
	value := pending
	for _, at := range places {
		value = value.join(one(m.TypeOfNode(at.Node())))
	}
	if !all || !value.Known() {
		return one(anyNode)
	}
	return value
}

// Places lists the nodes to which a route of a script leads, as each scene has them. all is false if it may lead to others.
// A scene that lacks the node adds none.
func (m *Model) Places(script *project.Script, route *Route) (places []scenetree.Place, all bool) {
	if route.From == nil {
		return m.starts(script, route)
	}
	from, all := m.Places(script, route.From)
	if name, rest, isAbsolute := autoloadIn(route); isAbsolute {
		from, all = m.starts(script, &Route{Start: FromAutoload, Name: name})
		route = &Route{Name: rest}
	}
	for _, start := range from {
		nodePath := route.PathFrom(start)
		if nodePath == "" {
			continue
		}
		at, miss := m.Trees.Walk(start, nodePath)
		mayBeMoved := strings.Contains(nodePath, "..") && (m.IsCalled("reparent") || m.IsCalled("remove_child"))
		all = all && (at.Known() || miss.At.Known()) && !mayBeMoved
		if at.Known() {
			all = all && (len(at.Trail) == 1 || !m.givenNames[at.Node().Name])
			places = m.withVariants(places, at)
		}
	}
	if len(places) > mostHosts {
		return nil, false
	}
	return places, all
}

// autoloadIn splits a path such as /root/Game/Hud.
func autoloadIn(route *Route) (name, rest string, isAbsolute bool) {
	below, isAbsolute := strings.CutPrefix(route.Name, "/root/")
	name, rest, _ = strings.Cut(below, "/")
	return name, cmp.Or(rest, "."), isAbsolute
}

// PathFrom is the node path of a route's last step, from the node before it. It is "" if that stores none.
func (r *Route) PathFrom(at scenetree.Place) string {
	if !r.Stored {
		return r.Name
	}
	if !at.Known() {
		return ""
	}
	return at.Node().StoredPath(r.Name)
}

func (m *Model) starts(script *project.Script, route *Route) (places []scenetree.Place, all bool) {
	switch route.Start {
	case FromScene:
		return []scenetree.Place{m.Trees.Top(route.Name)}, true
	case FromAutoload:
		if at := m.Trees.Autoload(route.Name); at.Known() {
			return []scenetree.Place{at}, true
		}
	case FromSelf:
		for _, host := range m.Trees.Hosts[script] {
			places = append(append(places, host), m.laterForms(host)...)
			if len(places) > mostHosts {
				return nil, false
			}
		}
		return places, len(places) > 0
	}
	return nil, false
}

// laterForms lists the places at which a scene that instances or inherits the node's own changes it.
func (m *Model) laterForms(at scenetree.Place) []scenetree.Place {
	layers := at.Node().Layers
	if len(layers) == 0 {
		return nil
	}
	return m.changes[layers[len(layers)-1].Section]
}

// withVariants adds a node as it is, as later scenes change it, and as the scenes that code may put in its stead.
func (m *Model) withVariants(places []scenetree.Place, at scenetree.Place) []scenetree.Place {
	n := at.Node()
	if len(places) > mostHosts || slices.ContainsFunc(places, func(has scenetree.Place) bool { return has.Node() == n }) {
		return places
	}
	places = append(append(places, at), m.laterForms(at)...)
	if isInstance := len(at.Trail) > 1 && len(n.Layers) > 0 && n.Layers[0].IsRoot(); isInstance {
		for _, file := range m.rootedAt[n.Name] {
			if !slices.ContainsFunc(n.Layers, func(l scenetree.Layer) bool { return l.File == file }) {
				places = append(places, m.Trees.Top(file))
			}
		}
	}
	return places
}

// NodeIn is the node at a path in a scene, as that scene has it.
func (m *Model) NodeIn(file, nodePath string) Value {
	at, _ := m.Trees.Walk(m.Trees.Top(file), nodePath)
	if !at.Known() {
		return Value{}
	}
	return one(m.TypeOfNode(at.Node()))
}

// TypeOfNode is exact, unless the node's class or script cannot be read.
func (m *Model) TypeOfNode(n *scenetree.Node) Type {
	t := Type{Name: cmp.Or(n.Class, "Node"), Exact: n.Class != "" && !n.Foreign}
	if n.Script != nil {
		t.Class = n.Script.Class()
		t.Name = cmp.Or(n.Class, m.Instance(t.Class).Name)
	}
	return t
}

func (m *Model) indexScenes() {
	m.changes = map[*scene.Section][]scenetree.Place{}
	m.rootedAt = map[string][]string{}
	for _, file := range m.Game.Files {
		for _, declared := range m.Trees.Declarations[file.Path] {
			if len(declared.Trail) == 1 {
				m.rootedAt[declared.Node().Name] = append(m.rootedAt[declared.Node().Name], file.Path)
			}
			for _, earlier := range declared.Node().Layers {
				if earlier.File != file.Path {
					m.changes[earlier.Section] = append(m.changes[earlier.Section], declared.Place)
				}
			}
		}
	}
	m.givenNames = map[string]bool{}
	for _, at := range slices.Concat(m.named["name"], m.named["set_name"]) {
		if text, ok := cmp.Or(at.Assigned, at.Arg(0)).(*gdscript.String); ok {
			m.givenNames[text.Value] = true
		}
	}
}
