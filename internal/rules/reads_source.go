package rules

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/pack"
	"gdgate/internal/godot/project"
)

var _ = register(Rule{
	ID: "reads-source", Group: gates.Export, Grade: gates.Break,
	Title: "A scene, script or imported asset is read as a plain file",
	Fault: "An export packs these in another form, under another name. `load` still finds them, but `FileAccess` and " +
		"`Image.load_from_file` do not, whatever the filters say. A `.csv` file counts, since Godot imports it as a translation.",
	Repair: "Use `load` and `ResourceLoader.exists`. For data, choose *Keep File* in the Import dock.",
	Planted: startsPlanted + `-- bonus.tscn --
[node name="Bonus" type="Node"]
-- game.gd --
extends Node

var has_bonus = FileAccess.file_exists("res://bonus.tscn") #! file_exists does not find bonus.tscn
`,
	Healthy: `
-- game.gd --
extends Node

var has_bonus = ResourceLoader.exists("res://bonus.tscn")
`,
	Run: findSourceReads,
})

var readsFile = regexp.MustCompile(
	`^(?:file_exists|get_file_as_\w+|get_md5|get_sha256|get_size|load|load_from_file|load_(?:dynamic|bitmap)_font|append_from_file)$`)

func findSourceReads(p *Pass) {
	mayRead := func(name string) bool { return readsFile.MatchString(name) || opensFile.MatchString(name) }
	p.engineCalls(mayRead, func(script *project.Script, use gdscript.Use) {
		if script.Tree().IsGlobal(use.Receiver, "ResourceLoader") || opensToWrite(script, use) {
			return
		}
		for _, path := range p.projectPaths(script, use.Arg(0)) {
			files := path.files(p.Game)
			isFound := func(file string) bool { return p.addedEnding(file) == "" }
			if len(files) == 0 || slices.ContainsFunc(files, isFound) || hasOtherWay(script, use.Call) {
				continue
			}
			why, hint := "converted", "Use load(), or ResourceLoader.exists() to ask for it."
			if p.addedEnding(files[0]) == pack.Imported {
				why, hint = "imported", hint+` To ship the file as it is, choose "Keep File" in the Import dock; a filter does not help.`
			}
			message := fmt.Sprintf("%s does not find %s in an exported game, which has only its %s form", use.Name, files[0], why)
			p.reportIfShipped(message, hint, placeOf(path, infer.Code{Script: script, Expr: use.Call})...)
		}
	})
}

// hasOtherWay reports whether the function around a read also tries the file as an exported game has it.
func hasOtherWay(script *project.Script, call *gdscript.Call) bool {
	source := script.Tree().Text(memberAround(script, call))
	return slices.ContainsFunc([]string{"ResourceLoader.exists", pack.Remapped + `"`, pack.Imported + `"`}, func(way string) bool {
		return strings.Contains(source, way)
	})
}
