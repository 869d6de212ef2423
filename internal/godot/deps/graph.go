// Package deps tells what a script loads, and which files a process can come to use. When in doubt, it can use them all.
package deps

import (
	"maps"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
)

// anything stands for a file that is chosen at run time.
const anything = "*"

// Graph has an edge from each file to every file that it may load.
type Graph struct {
	game *project.Project
	// users is the edges backwards: it maps a file to those that may load it.
	users map[string][]string
	// autoloads, if set, are linked where they are named. Otherwise every process loads them.
	autoloads map[string]string
	// compiling keeps only the edges that the engine follows to load a file, with none of its code run.
	compiling bool
	// used is the edges forwards. It is made when first needed.
	used map[string][]string
}

// New reads every script, scene and resource of the project.
func New(game *project.Project) *Graph {
	g := (&Graph{game: game}).readAll()
	g.readSettings()
	return g
}

func (g *Graph) readAll() *Graph {
	g.users = map[string][]string{}
	for _, file := range g.game.Files {
		g.readFile(file.Path)
	}
	return g
}

// closure is the files, and all that the edges lead to from them.
func closure(edges map[string][]string, files ...string) map[string]bool {
	found := map[string]bool{}
	for queue := slices.Clone(files); len(queue) > 0; queue = queue[1:] {
		if name := queue[0]; !found[name] {
			found[name] = true
			queue = append(queue, edges[name]...)
		}
	}
	return found
}

func (g *Graph) readFile(name string) {
	if script := g.game.Scripts[name]; script != nil {
		g.readScript(script, 0)
	}
	resource := g.game.Resources[name]
	if slices.Contains([]string{".scn", ".res", ".cs", ".gdextension"}, project.Ext(name)) || resource != nil && resource.Err != nil {
		g.link(name, anything)
	}
	if resource != nil {
		for _, script := range resource.Scripts {
			g.readScript(script, 0)
		}
		for _, reference := range resource.References {
			g.linkText(name, reference.To)
		}
	}
}

// Named lists the files, and all that they name by path, class or autoload, and so on. It leaves out what is chosen at run time.
func Named(game *project.Project, files ...string) []string {
	seen, autoloads := map[string]bool{anything: true}, game.Autoloads()
	var named []string
	for queue := slices.Clone(files); len(queue) > 0; queue = queue[1:] {
		name := queue[0]
		if seen[name] {
			continue
		}
		seen[name], named = true, append(named, name)
		g := &Graph{game: game, users: map[string][]string{}, autoloads: autoloads}
		g.readFile(name)
		queue = slices.AppendSeq(queue, maps.Keys(g.users))
	}
	return named
}

// readSettings links what every process loads, such as autoloads. The main scene is not among them.
func (g *Graph) readSettings() {
	for _, setting := range g.game.Settings {
		if strings.HasPrefix(setting.Key, "_global_script") || strings.HasPrefix(setting.Key, "editor") {
			continue
		}
		user := project.File
		if strings.HasPrefix(setting.Key, mainSceneKey) {
			user = mainSceneKey
		}
		for _, text := range setting.Strings() {
			text = strings.TrimPrefix(text, "*")
			if _, isAutoload := setting.Autoload(); isAutoload || strings.Contains(text, "://") {
				g.linkText(user, text)
			}
		}
	}
	g.link(project.File, "default_bus_layout.tres")
	for _, file := range g.game.Files {
		if project.Ext(file.Path) == ".gdextension" {
			g.link(project.File, file.Path)
		}
	}
}

const mainSceneKey = "application/run/main_scene"

func (g *Graph) link(user, used string) {
	if users := g.users[used]; len(users) == 0 || users[len(users)-1] != user {
		g.users[used] = append(users, user)
	}
}

// linkText links what a text may name: a file, or all files that start with its fixed part.
// A relative path may be meant from the user's folder or from res://.
func (g *Graph) linkText(user, text string) {
	found := false
	for _, target := range []string{g.game.Resolve(user, text), g.game.Resolve("", text)} {
		if g.game.Has(target) {
			g.link(user, target)
			found = true
		}
	}
	if !found && strings.HasPrefix(text, "res://") {
		prefix := strings.TrimPrefix(text, "res://")
		if at := strings.IndexAny(prefix, "%{*"); at >= 0 {
			prefix = prefix[:at]
		}
		for _, file := range g.game.Under(prefix) {
			if project.IsCode(file.Path) {
				g.link(user, file.Path)
			}
		}
	}
}

// Reaching returns a test for whether the engine can use any of the files, when it is started on
// a script or scene with these further arguments.
func (g *Graph) Reaching(files ...string) func(path string, engineArgs ...string) bool {
	var reaches map[string]bool
	if len(files) > 0 {
		reaches = closure(g.users, append(slices.Clone(files), anything)...)
	}
	return func(path string, engineArgs ...string) bool {
		return reaches[path] || reaches[project.File] || path != "" && len(files) > 0 && !g.game.Has(path) ||
			slices.ContainsFunc(engineArgs, func(arg string) bool { return reaches[g.game.Resolve("", arg)] })
	}
}

// Reach returns a test for whether the engine can use a file, when it is started with these paths and arguments.
func (g *Graph) Reach(starts ...string) func(file string) bool {
	if g.used == nil {
		g.used = g.forwards()
	}
	from := []string{project.File}
	for _, start := range starts {
		if from = append(from, g.game.Resolve("", start)); project.IsCode(start) && !g.game.Has(from[len(from)-1]) {
			from = append(from, anything)
		}
	}
	reached := closure(g.used, from...)
	return func(file string) bool { return reached[file] || reached[anything] }
}

// CanTrace reports whether every use of a file is in the graph. Data can be opened under any name,
// a shader can be included, and a file that is gone has no edges left.
func CanTrace(game *project.Project, name string) bool {
	return game.Scripts[name] != nil || game.Resources[name] != nil
}
