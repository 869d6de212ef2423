package infer

import (
	"maps"
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
)

// index has the places from which values flow. What a file does not declare itself goes by its name.
type index struct {
	uses map[*project.Script][]gdscript.Use
	// own has the uses of each declaration by its bare name, in its own file. Of a local, it has only those that may change it.
	own map[spot][]site
	// named has the other uses of each name that some class declares, or that is watched. said has every such name.
	named map[string][]site
	said  map[string]bool
	// homes has the loop of each loop variable, and the declaration of each parameter's function.
	homes map[*gdscript.Decl]gdscript.Node
	// quoted has the names that stand in a string, or that a scene stores, through which anything may be set or called.
	quoted map[string]bool
	// setByName has the names that set() and its like are given.
	setByName map[string]bool
	// connections has the scenes' connections by the name of their method.
	connections map[string][]connection
	bodies      map[*gdscript.Func]*body
	tests       typeTests
	unread      string
}

// spot names a part of a script. It is quicker to look up than a Code.
type spot struct {
	script *project.Script
	gdscript.Span
}

// spotOfDecl differs from that of any expression.
func spotOfDecl(script *project.Script, decl *gdscript.Decl) spot {
	return spot{script, gdscript.Span{Start: decl.NameAt}}
}

// site is a use of a name. above is the node that holds the use's parent.
type site struct {
	script *project.Script
	*gdscript.Use
	above gdscript.Node
}

type connection struct {
	file string
	*scene.Section
}

// body is what a function does, without its lambdas.
type body struct {
	returns []*gdscript.Return
	waits   bool
}

// watched is the engine's names whose uses are looked at.
var watched = append([]string{"script", "name", "set_name", "get_singleton", "add_user_signal", "add_to_group"}, givesOutsiders...)

// newIndex is given the names that the project's classes declare.
func newIndex(game *project.Project, declarers map[string][]project.Type) *index {
	x := &index{
		uses: map[*project.Script][]gdscript.Use{}, own: map[spot][]site{}, said: map[string]bool{}, named: map[string][]site{},
		homes: map[*gdscript.Decl]gdscript.Node{}, quoted: map[string]bool{}, setByName: map[string]bool{},
		connections: map[string][]connection{},
		bodies:      map[*gdscript.Func]*body{}, tests: newTypeTests(),
	}
	for _, name := range slices.AppendSeq(slices.Clone(watched), maps.Keys(declarers)) {
		x.named[name] = nil
	}
	var unread strings.Builder
	var uses []gdscript.Use
	for _, script := range game.AllScripts() {
		uses = x.addScript(script, uses[:0])
		if script.Tree().Err != nil {
			unread.WriteString(script.Source)
		}
	}
	for _, file := range game.Files {
		if resource := game.Resources[file.Path]; resource != nil {
			x.addResource(file.Path, resource)
		} else if project.Ext(file.Path) == ".cs" {
			source, _ := game.Read(file.Path) // what cannot be read declares nothing
			unread.WriteString(source)
		}
	}
	x.unread = unread.String()
	return x
}

// addScript gathers the uses in a list that serves each script in turn, and returns that.
func (x *index) addScript(script *project.Script, uses []gdscript.Use) []gdscript.Use {
	tree := script.Tree()
	gdscript.Walk(tree.Class, func(n gdscript.Node, above []gdscript.Node) bool {
		if use, ok := tree.UseAt(n, above); ok {
			x.addSite(script, use, above[max(0, len(above)-2)])
			if use.IsMember() || use.Call != nil || use.Assigned != nil {
				uses = append(uses, use)
			}
		}
		switch n := n.(type) {
		case *gdscript.String:
			x.quote(n.Value)
		case *gdscript.For:
			x.homes[n.Var] = n
		case *gdscript.Decl:
			x.addDecl(tree, n)
		}
		return true
	})
	x.uses[script] = slices.Clone(uses)
	return uses
}

func (x *index) addSite(script *project.Script, use gdscript.Use, above gdscript.Node) {
	if use.Decl == nil {
		if sites, wanted := x.named[use.Name]; wanted {
			x.named[use.Name] = append(sites, site{script, new(use), above})
		}
		x.said[use.Name] = true
		if use.Through != "" && use.Assigned != nil {
			x.setByName[use.Name] = true
		}
		return
	}
	key := spotOfDecl(script, use.Decl)
	if use.Decl.Local && use.Assigned == nil && onlyReads(use, above) {
		return
	}
	x.own[key] = append(x.own[key], site{script, new(use), above})
}

func (x *index) addDecl(tree *gdscript.File, decl *gdscript.Decl) {
	if function, ok := decl.Value.(*gdscript.Func); ok && decl.Kind == gdscript.Function {
		for _, param := range function.Params {
			x.homes[param] = decl
		}
	}
	if !decl.Local && decl.Kind != gdscript.InnerClass {
		x.tests.add(tree, decl)
	}
}

// quote also takes each name in a path such as Node:position:x.
func (x *index) quote(text string) {
	const longestPath = 200
	if len(text) <= longestPath && !strings.Contains(text, " ") {
		for name := range strings.SplitSeq(text, ":") {
			x.quoted[name] = true
		}
	}
}

func (x *index) addResource(file string, resource *project.Resource) {
	for _, section := range resource.Sections {
		if section.Tag == "connection" {
			method := section.Attrs.Get("method").Text
			x.connections[method] = append(x.connections[method], connection{file, section})
		}
		for _, field := range section.Props {
			x.quoted[field.Key] = true
			field.Each(func(v scene.Value) {
				if v.Kind == scene.String {
					x.quote(v.Text)
				}
			})
		}
	}
}

// isReachedByName reports whether something that cannot be followed may set or call a member.
func (x *index) isReachedByName(name string) bool {
	return x.quoted[name] || strings.Contains(x.unread, name)
}

func (x *index) bodyOf(function *gdscript.Func) *body {
	if x.bodies[function] != nil {
		return x.bodies[function]
	}
	found := &body{}
	x.bodies[function] = found
	gdscript.Inspect(function, func(n gdscript.Node) bool {
		switch n := n.(type) {
		case *gdscript.Func:
			return n == function
		case *gdscript.Return:
			found.returns = append(found.returns, n)
		case *gdscript.Unary:
			found.waits = found.waits || n.Op.Is("await")
		case *gdscript.Call:
			found.waits = found.waits || gdscript.NameOf(n.Fun) == "yield"
		}
		return true
	})
	return found
}

// IsCoroutine reports whether a function has an await or a yield of its own.
func (x *index) IsCoroutine(function *gdscript.Func) bool { return x.bodyOf(function).waits }

// Unread is the text of the code that cannot be parsed, such as C#. It may declare, set or call any name in it.
func (x *index) Unread() string { return x.unread }
