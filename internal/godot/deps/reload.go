package deps

import (
	"slices"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
)

// LoadsDifferently has the files whose mere loading can end otherwise once the given scripts and resources
// have changed: those that are built on them, and those that run code as they load, if that code can reach them.
func LoadsDifferently(game *project.Project, changed ...string) map[string]bool {
	if len(changed) == 0 {
		return nil
	}
	seeds := append(slices.Clone(changed), anything)
	for name := range closure((&Graph{game: game, autoloads: game.Autoloads()}).readAll().users, seeds...) {
		if runsAsItLoads(game, name) {
			seeds = append(seeds, name)
		}
	}
	return closure((&Graph{game: game, autoloads: game.Autoloads(), compiling: true}).readAll().users, seeds...)
}

func runsAsItLoads(game *project.Project, name string) bool {
	if script := game.Scripts[name]; script != nil {
		return hasStaticCode(script)
	}
	resource := game.Resources[name]
	// A node's script waits for the node to be made, but a resource is made at once.
	return resource != nil && (slices.ContainsFunc(resource.Scripts, hasStaticCode) ||
		slices.ContainsFunc(resource.Sections, func(section *scene.Section) bool {
			return section.Tag != "node" && section.Props.Get("script").Text != ""
		}))
}

func hasStaticCode(script *project.Script) (found bool) {
	gdscript.Walk(script.Tree().Class, func(n gdscript.Node, above []gdscript.Node) bool {
		switch n.(type) {
		case *gdscript.Call, *gdscript.Selector:
			found = found || slices.ContainsFunc(above, func(outer gdscript.Node) bool {
				decl, ok := outer.(*gdscript.Decl)
				return ok && decl.Static && (decl.Kind != gdscript.Function || decl.Name == "_static_init")
			})
		}
		return !found
	})
	return found
}
