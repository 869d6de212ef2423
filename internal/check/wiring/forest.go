package wiring

import (
	"maps"
	"path"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
)

// node is a node as the engine would make it. A scene shares the nodes of those that it instances
// until it changes them, so a node knows no parent.
type node struct {
	name, class string
	script      *project.Script
	// foreign means that it may have a script which cannot be read, and opaque that it may have any children.
	foreign, opaque bool
	children        map[string]*node
	// layers is the sections that give it values, from the base scene's to the latest.
	layers []layer
	// uniques has the way from the root of a scene to each of its %Names.
	uniques map[string][]string
	// model is the file that the engine must be asked about, and animations what it said of a player in one.
	model      string
	animations []string
	// modelIDs has the way from the root of a model to the node with each id. It is nil if the ids are not known.
	modelIDs map[string]string
	// madeBy is the scene that may change this copy.
	madeBy string
}

type layer struct {
	file string
	*scene.Section
}

func (l layer) isRoot() bool { return l.Attrs.Get("parent").Kind == 0 }

// makesNode is false of a section that only changes a node of another scene.
func (l layer) makesNode() bool {
	return l.Attrs.Get("type").Kind != 0 || l.Attrs.Get("instance").Kind != 0 || l.Attrs.Get("instance_placeholder").Kind != 0
}

// isRootOf reports whether the node is the root of that scene, or of an heir of it.
func (n *node) isRootOf(file string) bool {
	return slices.ContainsFunc(n.layers, func(l layer) bool { return l.file == file && l.isRoot() })
}

// value is the latest that any layer gives to a property.
func (n *node) value(key string) (scene.Value, layer) {
	for _, l := range slices.Backward(n.layers) {
		if v := l.Props.Get(key); v.Kind != 0 {
			return v, l
		}
	}
	return scene.Value{}, layer{}
}

// path is the NodePath that a property holds, or "".
func (n *node) path(key string) string {
	value, _ := n.value(key)
	nodePath, _ := value.Arg("NodePath")
	return nodePath
}

// place is a node within a scene. The zero place is unknown.
type place struct {
	scene string
	// trail leads from the scene's root to the node.
	trail []*node
}

func (p place) node() *node { return p.trail[len(p.trail)-1] }

func (p place) top() place { return place{p.scene, p.trail[:1]} }

func (p place) down(child *node) place { return place{p.scene, append(slices.Clip(p.trail), child)} }

func (p place) steps() (names []string) {
	for _, n := range p.trail[1:] {
		names = append(names, n.name)
	}
	return names
}

func (p place) path(more ...string) string { return strings.Join(append(p.steps(), more...), "/") }

// label names the node for a message.
func (p place) label() string {
	if len(p.trail) == 1 {
		return p.node().name
	}
	return p.path()
}

// forest is the trees of all scenes.
type forest struct {
	game   *project.Project
	engine *oracle
	lost   func(at spot, parent place, name string)

	roots map[string]*node
	// declarations has the place of each [node] section of a scene.
	declarations map[string][]declaration
	// instances has the places at which a scene is instanced or inherited, and hosts those at which a script or an heir of it is attached.
	instances map[string][]place
	hosts     map[*project.Script][]place
}

type declaration struct {
	place
	*scene.Section
}

func newForest(game *project.Project, engine *oracle, lost func(spot, place, string)) *forest {
	f := &forest{
		game: game, engine: engine, lost: lost, roots: map[string]*node{}, declarations: map[string][]declaration{},
		instances: map[string][]place{}, hosts: map[*project.Script][]place{},
	}
	for _, file := range game.Files {
		if project.Ext(file.Path) == ".tscn" {
			f.root(file.Path)
		}
	}
	return f
}

// root is opaque for a scene that cannot be read, or that lies within itself.
func (f *forest) root(name string) *node {
	if f.roots[name] != nil {
		return f.roots[name]
	}
	f.roots[name] = &node{name: path.Base(name), opaque: true, foreign: true}
	if resource := f.game.Resources[name]; resource == nil && f.game.Has(name) {
		f.roots[name] = f.readModel(name)
	} else if resource != nil && resource.Err == nil {
		f.build(name, resource)
	}
	return f.roots[name]
}

// readModel takes the engine's rows, if it has been asked. It is asked only once a path leads into the model.
func (f *forest) readModel(name string) *node {
	root := &node{name: path.Base(name), opaque: true, foreign: true, model: name}
	if !f.engine.consulted {
		return root
	}
	byPath, last := map[string]*node{".": root}, root
	for _, row := range f.engine.ask(nodesOf, "", "res://"+name) {
		switch words := strings.Split(row, "\t"); {
		case words[0] == "animation" && len(words) == 2:
			last.animations = append(last.animations, words[1])
		case words[0] == "id" && len(words) == 3:
			if root.modelIDs == nil {
				root.modelIDs = map[string]string{}
			}
			root.modelIDs[words[1]] = words[2]
		case len(words) == 5 && byPath[path.Dir(words[1])] != nil:
			if last = root; words[1] != "." {
				last = &node{name: path.Base(words[1])}
				byPath[words[1]], byPath[path.Dir(words[1])].children[last.name] = last, last
			}
			last.class, last.foreign, last.opaque, last.children = words[2], strings.EqualFold(words[3], "true"), false, map[string]*node{}
			if strings.EqualFold(words[4], "true") {
				root.markUnique(strings.Split(words[1], "/"))
			}
		}
	}
	return root
}

// enter is called when a path leads into a node whose children are not known.
func (f *forest) enter(n *node) {
	if n.model != "" {
		f.engine.ask(nodesOf, "", "res://"+n.model)
	}
}

// copyFor returns a node that the scene may change.
func (n *node) copyFor(scene string) *node {
	if n.madeBy == scene {
		return n
	}
	own := *n
	own.madeBy, own.children, own.uniques, own.layers = scene, maps.Clone(n.children), maps.Clone(n.uniques), slices.Clip(n.layers)
	if own.children == nil {
		own.children = map[string]*node{}
	}
	return &own
}

// target is the file that an ExtResource stands for. As in the engine, a uid that is known wins over the path.
func target(game *project.Project, file string, value scene.Value) string {
	external := game.Resources[file].External(value)
	if external == nil {
		return ""
	}
	byPath := game.Resolve(file, external.Attrs.Get("path").Text)
	if uid := external.Attrs.Get("uid").Text; uid != "" {
		if byUID := game.Resolve(file, uid); game.Has(byUID) && (game.Resources[byPath] == nil || game.Resources[byPath].UID != uid) {
			return byUID
		}
	}
	return byPath
}

// scriptOf reads the value of a script property. Foreign means that there is one, but it cannot be read.
func scriptOf(game *project.Project, file string, value scene.Value) (script *project.Script, foreign bool) {
	if script = game.Scripts[target(game, file, value)]; script == nil {
		script = game.Resources[file].ScriptIn[game.Resources[file].Internal(value)]
	}
	return script, script == nil && value.Kind == scene.Call
}
