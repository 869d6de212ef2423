package scenetree

import (
	"path"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
)

// Trees holds the trees of all scenes.
type Trees struct {
	// Declarations has the place of each [node] section of a scene.
	Declarations map[string][]Declaration
	// Instances has the places at which a scene is instanced or inherited.
	Instances map[string][]Place
	// Hosts has the places at which a script, or an heir of it, is attached.
	Hosts map[*project.Script][]Place
	// Lost has the sections that change, or add to, a node which their base scene no longer has.
	Lost []LostNode

	game   *project.Project
	models Models
	roots  map[string]*Node
}

// Declaration is a [node] section and the node that it makes or changes.
type Declaration struct {
	Place
	*scene.Section
}

// LostNode is a child that Parent lacks, and the line of Parent's scene that names it.
type LostNode struct {
	Parent Place
	Name   string
	Line   int
}

// Models tells what is in the models and binary scenes, which only the engine can read.
type Models interface {
	// Rows has a line of tab-separated words for each node, animation and id. It has none for a file that was not read.
	Rows(file string) []string
	// Want says that a path leads into the file.
	Want(file string)
}

// New puts together every scene in text form. With no models, each of those may hold anything.
func New(game *project.Project, models Models) *Trees {
	t := &Trees{
		Declarations: map[string][]Declaration{}, Instances: map[string][]Place{}, Hosts: map[*project.Script][]Place{},
		game: game, models: models, roots: map[string]*Node{},
	}
	for _, file := range game.Files {
		if project.Ext(file.Path) == ".tscn" {
			t.root(file.Path)
		}
	}
	return t
}

// Top is the place of a scene's root. That is opaque for a scene that cannot be read, or that lies within itself.
func (t *Trees) Top(file string) Place { return Place{file, []*Node{t.root(file)}} }

// Autoload is the place of the autoload's node, or the zero Place.
func (t *Trees) Autoload(name string) Place {
	file := t.game.Autoloads()[name]
	if script := t.game.Scripts[file]; script != nil {
		// Whatever children it has, it makes itself.
		return Place{file, []*Node{{Name: name, Script: script, Class: t.game.NativeBase(script), Opaque: true}}}
	}
	if t.game.Resources[file] == nil {
		return Place{}
	}
	return t.Top(file)
}

func (t *Trees) root(name string) *Node {
	if t.roots[name] != nil {
		return t.roots[name]
	}
	t.roots[name] = &Node{Name: path.Base(name), Opaque: true, Foreign: true}
	if resource := t.game.Resources[name]; resource == nil && t.game.Has(name) {
		t.roots[name] = t.readModel(name)
	} else if resource != nil && resource.Err == nil {
		t.build(name, resource)
	}
	return t.roots[name]
}

func (t *Trees) readModel(name string) *Node {
	root := &Node{Name: path.Base(name), Opaque: true, Foreign: true, Model: name}
	if t.models == nil {
		return root
	}
	byPath, last := map[string]*Node{".": root}, root
	for _, row := range t.models.Rows(name) {
		switch words := strings.Split(row, "\t"); {
		case words[0] == "animation" && len(words) == 2:
			last.Animations = append(last.Animations, words[1])
		case words[0] == "id" && len(words) == 3:
			if root.modelIDs == nil {
				root.modelIDs = map[string]string{}
			}
			root.modelIDs[words[1]] = words[2]
		case len(words) == 5 && byPath[path.Dir(words[1])] != nil:
			last = root
			if words[1] != "." {
				last = &Node{Name: path.Base(words[1])}
				byPath[words[1]] = last
				byPath[path.Dir(words[1])].Children[last.Name] = last
			}
			last.Class = words[2]
			last.Foreign = strings.EqualFold(words[3], "true")
			last.Opaque = false
			last.Children = map[string]*Node{}
			if strings.EqualFold(words[4], "true") {
				root.markUnique(strings.Split(words[1], "/"))
			}
		}
	}
	return root
}

// enter is called when a path leads into a node whose children are not known.
func (t *Trees) enter(n *Node) {
	if n.Model != "" && t.models != nil {
		t.models.Want(n.Model)
	}
}
