package deps

import (
	"maps"
	"slices"

	"gdgate/internal/godot/project"
)

// Entries lists the scenes and resources at which loading starts, in an order that the game could use: the main scene,
// then what is named from there on, and last the scenes that nothing loads. The rest is loaded as a part of these.
// The order matters because files that preload each other may load from one end only.
func Entries(game *project.Project) []string {
	w := entryWalk{
		needs:  (&Graph{game: game, autoloads: game.Autoloads(), compiling: true}).readAll(),
		loaded: map[string]bool{anything: true},
	}
	w.needed, w.named = w.needs.forwards(), New(game).forwards()
	for _, name := range slices.Sorted(maps.Values(game.Autoloads())) {
		w.load(name)
	}
	w.enter(game.Resolve(project.File, game.MainScene()))
	w.drain()
	for _, file := range game.Files {
		if isScene(file.Path) && len(w.needs.users[file.Path]) == 0 {
			w.enter(file.Path)
			w.drain()
		}
	}
	return w.entries
}

// entryWalk plays through what a game loads.
type entryWalk struct {
	needs *Graph
	// needed maps a file to those that are loaded with it, and named to those that its code may load later.
	needed, named map[string][]string
	loaded        map[string]bool
	// scenes and others wait for their turn. Scenes go first, since a game comes to its other files by way of them.
	scenes, others []string
	entries        []string
}

func (w *entryWalk) drain() {
	for len(w.scenes)+len(w.others) > 0 {
		queue := &w.scenes
		if len(w.scenes) == 0 {
			queue = &w.others
		}
		next := (*queue)[0]
		*queue = (*queue)[1:]
		w.enter(next)
	}
}

func (w *entryWalk) enter(name string) {
	if !w.loaded[name] && project.IsCode(name) && project.Ext(name) != ".gd" {
		w.entries = append(w.entries, name)
	}
	w.load(name)
}

func (w *entryWalk) load(name string) {
	if w.loaded[name] {
		return
	}
	w.loaded[name] = true
	for _, needed := range w.needed[name] {
		w.load(needed)
	}
	for _, named := range w.named[name] {
		if isScene(named) {
			w.scenes = append(w.scenes, named)
		} else {
			w.others = append(w.others, named)
		}
	}
}

// forwards maps each file to those that it may load, sorted by path.
func (g *Graph) forwards() map[string][]string {
	used := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(g.users)) {
		for _, user := range g.users[name] {
			used[user] = append(used[user], name)
		}
	}
	return used
}

func isScene(name string) bool { return project.Ext(name) == ".tscn" || project.Ext(name) == ".scn" }
