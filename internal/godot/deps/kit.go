package deps

import (
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
)

// The kit's add_scene loads the path that it is given. That load is counted where add_scene is called:
// counted in the kit, it would make every kit suite reach every file.
const (
	kitFolder = "addons/gdgate/"
	kitStage  = kitFolder + "internal/stage.gd"
)

// makers give a scene or a node, and never a path.
var makers = []string{"preload", "load", "new", "instantiate"}

// givesKitAnUnknownPath leaves a literal path to readText, which links every string.
func (g *Graph) givesKitAnUnknownPath(user string, use gdscript.Use) bool {
	if use.Name != "add_scene" || strings.HasPrefix(user, kitFolder) || !g.game.Has(kitStage) {
		return false
	}
	if call, ok := use.Arg(0).(*gdscript.Call); ok {
		switch function := call.Fun.(type) {
		case *gdscript.Ident:
			return !slices.Contains(makers, function.Name)
		case *gdscript.Selector:
			return !slices.Contains(makers, function.Name)
		}
	}
	_, literal := use.Arg(0).(*gdscript.String)
	return !literal
}
