package infer

import (
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
)

// index has the places from which values flow. What a file does not declare itself goes by its name.
type index struct {
	uses map[*project.Script][]gdscript.Use
	// own has the uses of each declaration by its bare name, in its own file. named has the other uses of each name.
	own   map[Code][]site
	named map[string][]site
	// homes has the loop of each loop variable, and the declaration of each parameter's function.
	homes map[*gdscript.Decl]gdscript.Node
	// quoted has the names that stand in a string, or that a scene stores, through which anything may be set or called.
	quoted map[string]bool
	// connections has the scenes' connections by the name of their method.
	connections map[string][]connection
	bodies      map[*gdscript.Func]*body
	tests       typeTests
	// unread is the text of the code that cannot be parsed, such as C#. It may declare, set or call any name in it.
	unread string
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

func newIndex(game *project.Project) *index {
	x := &index{
		uses: map[*project.Script][]gdscript.Use{}, own: map[Code][]site{}, named: map[string][]site{},
		homes: map[*gdscript.Decl]gdscript.Node{}, quoted: map[string]bool{}, connections: map[string][]connection{},
		bodies: map[*gdscript.Func]*body{}, tests: newTypeTests(),
	}
	var unread strings.Builder
	for _, script := range game.AllScripts() {
		x.addScript(script)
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

func (x *index) addScript(script *project.Script) {
	tree := script.Tree()
	gdscript.Walk(tree.Class, func(n gdscript.Node, above []gdscript.Node) bool {
		if use, ok := tree.UseAt(n, above); ok {
			x.addUse(site{script, new(use), above[max(0, len(above)-2)]})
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
}

func (x *index) addUse(at site) {
	if at.IsMember() || at.Call != nil || at.Assigned != nil {
		x.uses[at.script] = append(x.uses[at.script], *at.Use)
	}
	if at.Decl != nil {
		declared := Code{at.script, at.Decl}
		x.own[declared] = append(x.own[declared], at)
	} else if at.Name != "" {
		x.named[at.Name] = append(x.named[at.Name], at)
	}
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
