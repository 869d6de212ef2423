package rules

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/pack"
	"gdgate/internal/godot/project"
)

var _ = register(Rule{
	ID: "listed-ending", Group: gates.Export, Grade: gates.Break,
	Title: "A folder's files are chosen by an ending that the export changes",
	Fault: "In an exported game `DirAccess` lists `ace.tres` as `ace.tres.remap`, and `sky.png` as `sky.png.import`. " +
		"The game finds nothing, and prints no error.",
	Repair: "List the folder with `ResourceLoader.list_directory`, from Godot 4.4, or take the added ending off first.",
	Planted: startsPlanted + `-- levels/one.tscn --
[node name="One" type="Node"]
-- game.gd --
extends Node

func _ready():
	for file in DirAccess.get_files_at("res://levels"):
		if file.ends_with(".tscn"): #! lists levels/one.tscn as one.tscn.remap
			print(file)
`,
	Healthy: `
-- game.gd --
extends Node

func _ready():
	for file in DirAccess.get_files_at("res://levels"):
		if file.trim_suffix(".remap").ends_with(".tscn"):
			print(file)
`,
	Run: findListedEndings,
})

func findListedEndings(p *Pass) {
	opensFolder := func(name string) bool { return name == "get_files_at" || name == "open" }
	p.engineCalls(opensFolder, func(script *project.Script, use gdscript.Use) {
		function := memberAround(script, use.Call)
		source := script.Tree().Text(function)
		if len(use.Call.Args) != 1 || !strings.Contains(source, "get_files") && !strings.Contains(source, "get_next") {
			return
		}
		for _, folder := range p.projectPaths(script, use.Arg(0)) {
			p.judgeListing(script, infer.Code{Script: script, Expr: function}, folder)
			// A function that is given its folder may leave the choice to its caller.
			if caller := memberAround(folder.Script, folder.Expr); caller != function {
				p.judgeListing(script, infer.Code{Script: folder.Script, Expr: caller}, folder)
			}
		}
	})
}

// judgeListing looks for the tests in one function, and in those of its script that it names. lister is the script that lists.
func (p *Pass) judgeListing(lister *project.Script, function infer.Code, folder projectPath) {
	script := function.Script
	tests := p.endingTests(script, function.Expr)
	gdscript.Inspect(function.Expr, func(n gdscript.Node) bool {
		if name, isName := n.(*gdscript.Ident); isName && name.Decl != nil && isNameTest(name.Decl) {
			tests = append(tests, p.endingTests(script, name.Decl)...)
		}
		return true
	})
	// A test that only passes over the .import files matters if nothing else chooses.
	if chooses := slices.DeleteFunc(slices.Clone(tests), endingTest.skipsImports); len(chooses) > 0 {
		tests = chooses
	}
	start := folder.start
	if folder.whole {
		start = strings.TrimPrefix(p.Game.Resolve("", start)+"/", "/")
	}
	for _, test := range tests {
		for _, file := range p.Game.Under(start) {
			name := file.Path
			isChosen := strings.HasSuffix(strings.ToLower(name), test.ending) || test.skipsImports() && p.Game.Has(name+pack.Imported)
			if !isChosen || project.IsSidecar(name) {
				continue
			}
			if added := p.addedEnding(name); added != "" && !p.allowsFor(script, added) && !p.allowsFor(lister, added) {
				listed := path.Base(name) + added
				message := fmt.Sprintf("an exported game lists %s as %s, so this test of its ending goes wrong", name, listed)
				hint := fmt.Sprintf("Use ResourceLoader.list_directory(), or call trim_suffix(%q) on each name first.", added)
				p.reportIfShipped(message, hint, infer.Code{Script: script, Expr: test.text}, folder.Code)
				return
			}
		}
	}
}

// isNameTest reports whether a declaration is of a function that takes one value, and only returns another.
func isNameTest(decl *gdscript.Decl) bool {
	function, isFunction := decl.Value.(*gdscript.Func)
	if !isFunction || len(function.Params) != 1 || function.Body == nil || len(function.Body.Stmts) != 1 {
		return false
	}
	_, returns := function.Body.Stmts[0].(*gdscript.Return)
	return returns
}

// endingTest is a place that asks how a name ends.
type endingTest struct {
	// ending is in lower case, and text the code that gives it.
	ending string
	text   gdscript.Expr
	// skips means that the code passes over such names.
	skips bool
}

func (t endingTest) skipsImports() bool { return t.skips && t.ending == pack.Imported }

func (p *Pass) endingTests(script *project.Script, code gdscript.Node) (tests []endingTest) {
	gdscript.Walk(code, func(n gdscript.Node, above []gdscript.Node) bool {
		for _, text := range endingsAskedBy(script, n) {
			for _, source := range p.Model().Sources(script, text) {
				if ending := strings.TrimLeft(p.Model().Text(source.Script, source.Expr), "*."); ending != "" {
					tests = append(tests, endingTest{"." + strings.ToLower(ending), text, passesOver(n, above)})
				}
			}
		}
		return true
	})
	return tests
}

func endingsAskedBy(script *project.Script, n gdscript.Node) []gdscript.Expr {
	isExtension := func(e gdscript.Expr) bool {
		return strings.Contains(script.Tree().Text(script.Tree().Origin(e)), ".get_extension()")
	}
	elementsOf := func(e gdscript.Expr) []gdscript.Expr {
		if list, isList := script.Tree().Origin(e).(*gdscript.Array); isList {
			return list.Elements
		}
		return []gdscript.Expr{e}
	}
	switch n := n.(type) {
	case *gdscript.Call:
		method, isMethod := n.Fun.(*gdscript.Selector)
		switch {
		case !isMethod || len(n.Args) != 1 || strings.Contains(script.Tree().Text(method.X), ".get_basename()"):
		case method.Name == "ends_with" || method.Name == "match" || method.Name == "matchn":
			return n.Args
		case method.Name == "has" && isExtension(n.Args[0]):
			return elementsOf(method.X)
		}
	case *gdscript.Binary:
		if n.Op.Is("==", "!=", "in", "not in") && isExtension(n.X) {
			return elementsOf(n.Y)
		}
	case *gdscript.Match:
		var patterns []gdscript.Expr
		for _, arm := range n.Arms {
			patterns = append(patterns, arm.Patterns...)
		}
		if isExtension(n.Subject) {
			return patterns
		}
	}
	return nil
}

// passesOver reports whether a test is negated, or leads straight to the next name. With both, it chooses after all.
func passesOver(test gdscript.Node, above []gdscript.Node) bool {
	comparison, isComparison := test.(*gdscript.Binary)
	skips := isComparison && comparison.Op.Is("!=", "not in")
	for _, holder := range slices.Backward(above) {
		switch holder := holder.(type) {
		case *gdscript.Unary:
			skips = !skips
		case *gdscript.Branch:
			var last *gdscript.Keyword
			if count := len(holder.Body.Stmts); count > 0 {
				last, _ = holder.Body.Stmts[count-1].(*gdscript.Keyword)
			}
			return skips != (last != nil && last.Word == "continue")
		case *gdscript.Block:
			return skips
		}
	}
	return skips
}

// allowsFor reports whether a script names an added ending for more than passing over such files.
func (p *Pass) allowsFor(script *project.Script, added string) bool {
	named := 0
	for _, n := range p.Nodes(script) {
		if text, isText := n.(*gdscript.String); isText && strings.HasSuffix("."+text.Value, added) {
			named++
		}
	}
	for _, test := range p.endingTests(script, script.Tree().Class) {
		if test.skips && test.ending == added {
			named--
		}
	}
	return named > 0
}
