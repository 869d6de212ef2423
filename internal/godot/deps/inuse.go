package deps

import (
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

var (
	// dataFormats are the text formats in which a game, or an import, may name a script or a scene.
	dataFormats = strings.Fields(".json .cfg .ini .csv .tsv .txt .xml .yaml .yml .toml .import .dialogue .dtl .dch .ink .yarn .tmx .ldtk")
	// opaqueFormats hold code or references that cannot be read here.
	opaqueFormats = []string{".scn", ".res", ".cs", ".gdextension", ".gdns"}
	// codeFinders come by a script without its path or its class name.
	codeFinders = []string{"get_global_class_list", "source_code", "set_source_code"}

	referenceInData = regexp.MustCompile(`(?:res|uid)://[^"'\r\n,;)\]<]+`)
)

// InUse returns a test for whether the game can come to load a file, from its settings, its data or the further starts.
// It differs from Graph.Reach in that code which only reads a file as text does not count.
// When in doubt the answer is yes: for every file, if the game has no main scene or loads a path of which nothing is known.
func InUse(game *project.Project, starts ...string) func(file string) bool {
	if game.MainScene() == "" {
		return func(string) bool { return true }
	}
	seen := map[string]bool{}
	queue := slices.Concat(starts, []string{project.File})
	for ; len(queue) > 0 && !seen[anything]; queue = queue[1:] {
		if name := queue[0]; !seen[name] {
			seen[name] = true
			queue = append(queue, loadedBy(game, name)...)
		}
	}
	return func(file string) bool { return seen[file] || seen[anything] || !MayBeUnused(game, file) }
}

// MayBeUnused is false of a file whose users cannot be traced: data, which any code may open, and addons, which the editor loads.
func MayBeUnused(game *project.Project, file string) bool {
	return project.IsCode(file) && game.Has(file) && !project.InAddons(file)
}

// loadedBy lists the files that one file can make the engine load.
func loadedBy(game *project.Project, name string) (files []string) {
	g := &Graph{game: game, users: map[string][]string{}}
	switch resource := game.Resources[name]; {
	case name == project.File:
		g.linkStarts()
	case game.Scripts[name] != nil:
		g.linkCode(game.Scripts[name])
	case resource != nil && resource.Err == nil:
		g.linkResource(name, resource)
	case resource != nil || slices.Contains(opaqueFormats, project.Ext(name)):
		g.link(name, anything)
	}
	for file := range g.users {
		files = append(files, file)
	}
	return files
}

// linkStarts links what the settings and the data name.
func (g *Graph) linkStarts() {
	g.readSettings()
	// A main scene that is gone says nothing of what the game would load.
	if !g.game.Has(g.game.Resolve("", g.game.MainScene())) {
		g.link(project.File, anything)
	}
	for _, file := range g.game.Files {
		switch ext := project.Ext(file.Path); {
		case ext == ".cs" && !project.InAddons(file.Path):
			g.link(project.File, anything)
		case slices.Contains(dataFormats, ext):
			text, _ := g.game.Read(file.Path) // what cannot be read names nothing
			for _, reference := range referenceInData.FindAllString(text, -1) {
				g.linkText(project.File, strings.TrimSpace(reference))
			}
		}
	}
}

func (g *Graph) linkResource(name string, resource *project.Resource) {
	for _, script := range resource.Scripts {
		g.linkCode(script)
	}
	for _, reference := range resource.References {
		g.linkText(name, reference.To)
	}
}

func (g *Graph) linkCode(script *project.Script) {
	user, tree := script.Path, script.Tree()
	if tree.Err != nil {
		g.link(user, anything)
		return
	}
	for _, load := range Loads(g.game, script) {
		files, known := load.Files(g.game)
		// A method of another class that is called load, such as ConfigFile's, reads data.
		readsData := load.Doubtful && load.By == "load"
		if !known && !readsData && !strings.HasPrefix(user, kitFolder) {
			g.link(user, anything)
		}
		for _, file := range files {
			g.link(user, file)
		}
	}
	tree.EachUse(func(use gdscript.Use) {
		if class := g.game.Classes[use.Name]; class != nil {
			g.link(user, class.Path)
		} else if slices.Contains(codeFinders, use.Name) {
			g.link(user, anything)
		}
	})
	gdscript.Inspect(tree.Class, func(n gdscript.Node) bool {
		if text, ok := n.(*gdscript.String); ok {
			g.readText(user, text.Value)
		}
		return true
	})
}
