package gdscript

import (
	"cmp"
	"iter"
	"maps"
)

// maxBases ends the search along a chain of extends, which in a broken script may be a circle.
const maxBases = 100

// Member finds what the class declares, or inherits from a class in the same file.
func (c *Class) Member(name string) *Decl {
	for step := 0; c != nil && step < maxBases; c, step = c.Base, step+1 {
		if d := c.byName[name]; d != nil {
			return d
		}
	}
	return nil
}

// Declares reports whether the class itself has a member of that name.
func (c *Class) Declares(name string) bool { return c.byName[name] != nil }

// Names lists the names that the class itself declares, in any order.
func (c *Class) Names() iter.Seq[string] { return maps.Keys(c.byName) }

// lookUp also sees the constants, enums and classes of the classes around c.
func (c *Class) lookUp(name string) *Decl {
	for class := c; class != nil; class = class.Outer {
		if d := class.Member(name); d != nil && (class == c || d.Kind != Variable && d.Kind != Function && d.Kind != Signal) {
			return d
		}
	}
	return nil
}

func (c *Class) enterMembers() {
	c.byName = make(map[string]*Decl, len(c.Members))
	for _, d := range c.Members {
		if enum, ok := d.Value.(*Enum); ok && d.Name == "" {
			for _, value := range enum.Values {
				c.byName[value.Name] = value
			}
		} else if c.byName[d.Name] == nil || d.Kind != Function { // in Godot 3 a function may share a variable's name
			c.byName[d.Name] = d
		}
	}
	for _, inner := range c.Inner {
		inner.enterMembers()
	}
}

func (c *Class) linkBases(f *File) {
	for _, inner := range c.Inner {
		inner.Base = c.classNamed(f, inner.Extends)
		inner.linkBases(f)
	}
}

func (c *Class) classNamed(f *File, e Expr) (class *Class) {
	var d *Decl
	switch e := e.(type) {
	case *Ident:
		d = c.lookUp(f.Text(e))
	case *Selector:
		d = c.classNamed(f, e.X).Member(e.Name)
	}
	if d != nil {
		class, _ = d.Value.(*Class)
	}
	return class
}

// resolver ties each Ident to its declaration.
type resolver struct {
	file       *File
	class      *Class
	locals     map[string]*Decl
	undeclared map[string]*Meaning
	// hidden is what each local in scope took the place of.
	hidden []hiddenLocal
	visit  func(Node)
}

type hiddenLocal struct {
	name string
	decl *Decl
}

func resolve(f *File) {
	f.Class.enterMembers()
	f.Class.linkBases(f)
	r := &resolver{file: f, locals: map[string]*Decl{}, undeclared: map[string]*Meaning{}}
	r.visit = r.node
	r.node(f.Class)
}

func (r *resolver) node(n Node) {
	switch n := n.(type) {
	case *Ident:
		name := cmp.Or(r.file.Source[n.Start:n.End], "super")
		d := r.locals[name]
		if d == nil {
			d = r.class.lookUp(name)
		}
		n.Meaning = r.meaning(name, d)
	case *Class:
		r.class = n
		eachChild(n, r.visit)
		r.class = n.Outer
	case *Decl:
		if eachChild(n, r.visit); n.Local || n.Kind == EnumValue {
			r.hidden = append(r.hidden, hiddenLocal{n.Name, r.locals[n.Name]})
			r.locals[n.Name] = n
		}
	case *Block, *Func, *Arm, *Enum:
		outside := len(r.hidden)
		eachChild(n, r.visit)
		r.leave(outside)
	case *For:
		outside := len(r.hidden)
		eachPresent(r.visit, n.In, n.Var, n.Body)
		r.leave(outside)
	case *Call:
		eachChild(n, r.visit)
		// A call by bare name never goes to a variable.
		if name, ok := n.Fun.(*Ident); ok && name.Decl != nil && name.Decl.Kind != Function {
			d := r.class.Member(name.Name)
			if d != nil && d.Kind != Function {
				d = nil
			}
			name.Meaning = r.meaning(name.Name, d)
		}
	case *Assign:
		eachChild(n, r.visit)
		r.assign(Unparen(n.Target))
	default:
		eachChild(n, r.visit)
	}
}

func (r *resolver) meaning(name string, d *Decl) *Meaning {
	if d != nil {
		if d.meaning == nil {
			d.meaning = &Meaning{name, d}
		}
		return d.meaning
	}
	meaning := r.undeclared[name]
	if meaning == nil {
		meaning = &Meaning{Name: name}
		r.undeclared[name] = meaning
	}
	return meaning
}

func (r *resolver) leave(outside int) {
	for i := len(r.hidden) - 1; i >= outside; i-- {
		if local := r.hidden[i]; local.decl == nil {
			delete(r.locals, local.name) // a map is quickest while it is small
		} else {
			r.locals[local.name] = local.decl
		}
	}
	r.hidden = r.hidden[:outside]
}

func (r *resolver) assign(target Expr) {
	if name, ok := target.(*Ident); ok && name.Decl != nil {
		name.Decl.Assigned = true
	} else if member := NameOf(target); member != "" {
		if r.file.assignedMembers == nil {
			r.file.assignedMembers = map[string]bool{}
		}
		r.file.assignedMembers[member] = true
	}
}

// DeclOf finds the declaration, in this file, of a name or of self.name, Inner.name or Enum.NAME.
func (f *File) DeclOf(e Expr) *Decl {
	switch e := Unparen(e).(type) {
	case *Ident:
		return e.Decl
	case *Selector:
		if owner, ok := e.X.(*Ident); ok && owner.Name == "self" {
			return f.ClassAt(e.Start).Member(e.Name)
		}
		if owner := f.DeclOf(e.X); owner != nil {
			switch body := owner.Value.(type) {
			case *Class:
				return body.Member(e.Name)
			case *Enum:
				for _, value := range body.Values {
					if value.Name == e.Name {
						return value
					}
				}
			}
		}
	}
	return nil
}

// Origin follows brackets, casts, constants and variables back to the expression that first gave the value.
// A variable may have been given another since.
func (f *File) Origin(e Expr) Expr {
	for range maxBases {
		e = Unparen(e)
		if cast, ok := e.(*Binary); ok && cast.Op.Is("as") {
			e = cast.X
		} else if d := f.DeclOf(e); d != nil && d.Value != nil && (d.Kind == Variable || d.Kind == Constant || d.Kind == Parameter) {
			e = d.Value
		} else {
			break
		}
	}
	return e
}

// IsGlobal reports whether e is the engine's singleton of that name, also by way of a variable or Engine.get_singleton.
func (f *File) IsGlobal(e Expr, name string) bool {
	switch e := f.Origin(e).(type) {
	case *Ident:
		return e.Name == name && e.Decl == nil
	case *Call:
		return NameOf(e.Fun) == "get_singleton" && len(e.Args) == 1 && f.Value(e.Args[0]) == name
	}
	return false
}
