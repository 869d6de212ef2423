package gdscript

import "slices"

// Span is the bytes from Start up to End.
type Span struct{ Start, End int32 }

// Range makes a Node of whatever has a Span.
func (s Span) Range() Span { return s }

// Node is any part of the tree.
type Node interface{ Range() Span }

// Expr is a node that has a value or names a type. A type is an Ident, a Selector or a Generic.
type Expr = Node

// Class is a script or an inner class.
type Class struct {
	Span
	// Name is the class_name of a script, if it has one.
	Name string
	// Extends is nil, an Ident, a String, or a Selector on one of these.
	Extends     Expr
	Annotations []*Annotation
	Members     []*Decl
	Outer       *Class
	Inner       []*Class
	// Base is the class that it extends, if that is in the same file.
	Base *Class

	byName map[string]*Decl
}

// DeclKind says what a declaration declares.
type DeclKind uint8

// The kinds of declaration.
const (
	Variable DeclKind = iota + 1
	Constant
	Parameter
	LoopVariable
	Binding     // var x in a match pattern
	Function    // Value is a *Func
	Signal      // Value is a *Func with no body
	InnerClass  // Value is a *Class
	Enumeration // Value is an *Enum; Name may be ""
	EnumValue
)

// Decl declares a name: a member of a class, a statement, a parameter or a pattern.
type Decl struct {
	Span
	Name   string
	NameAt int32
	Kind   DeclKind
	// Local is false for a member.
	Local, Static bool
	// Inferred means :=, so that the type is that of Value.
	Inferred bool
	// Variadic is a parameter written ...name.
	Variadic bool
	// Assigned means that the file assigns to the bare name after declaring it.
	Assigned bool
	// Type and Value may be nil. Value is the first or the default value.
	Type, Value Expr
	Annotations []*Annotation
	Property    *Property

	meaning *Meaning
}

// Property has the accessors of a variable. Each is nil, a *Func, or the *Ident of a function, as with setget.
type Property struct{ Setter, Getter Expr }

// Annotation is also a keyword of Godot 3 that became one, such as export or onready. Name has no @.
type Annotation struct {
	Span
	Name string
	Args []Expr
}

// Annotated reports whether one of the annotations has the name.
func Annotated(annotations []*Annotation, name string) bool {
	return slices.ContainsFunc(annotations, func(a *Annotation) bool { return a.Name == name })
}

// Func is a function, an accessor or, as an expression, a lambda.
type Func struct {
	Span
	Params []*Decl
	Result Expr
	// BaseArgs is the arguments in Godot 3's _init().(arguments).
	BaseArgs []Expr
	// Body is nil for a signal or an abstract function.
	Body *Block
}

// Captures reports whether a name in the lambda is a local of a function around it.
func (f *Func) Captures(name *Ident) bool {
	return name.Decl != nil && name.Decl.Local && name.Decl.Start < f.Start
}

// Enum is the values in braces.
type Enum struct {
	Span
	Values []*Decl
}

// The statements. A *Decl, an *Annotation and any expression can be one too.
type (
	// Block is a body, indented or on one line.
	Block struct {
		Span
		Stmts []Node
	}
	// If has a branch for the if, each elif and the else.
	If struct {
		Span
		Branches []*Branch
	}
	// Branch has no Cond if it is the else.
	Branch struct {
		Span
		Cond Expr
		Body *Block
	}
	While struct {
		Span
		Cond Expr
		Body *Block
	}
	For struct {
		Span
		Var  *Decl
		In   Expr
		Body *Block
	}
	Match struct {
		Span
		Subject Expr
		Arms    []*Arm
	}
	// Arm is a branch of a match. A pattern is an expression, a *Decl, the Keyword "..", or an Array or Dict of patterns.
	Arm struct {
		Span
		Patterns []Node
		Guard    Expr
		Body     *Block
	}
	Return struct {
		Span
		Value Expr
	}
	// Keyword is pass, break, continue or breakpoint.
	Keyword struct {
		Span
		Word string
	}
)

// The expressions. A *Func is one too.
type (
	// Ident is a use of a bare name, which includes self, super, true, false and null.
	Ident struct {
		Span
		*Meaning
	}
	// Number leaves its value to File.Value, since tables hold millions of them.
	Number struct{ Span }
	// String is also &"name", ^"path", and the key in {key = value}.
	String struct {
		Span
		Value string
	}
	// NodePath is $Path or %Unique. Path is what get_node would be given.
	NodePath struct {
		Span
		Path string
	}
	Array struct {
		Span
		Elements []Expr
	}
	Dict struct {
		Span
		Entries []Entry
	}
	Paren struct {
		Span
		X Expr
	}
	// Selector is X.Name. For Godot 3's .name(), X is an Ident super of no width.
	Selector struct {
		Span
		X    Expr
		Name string
	}
	Index struct {
		Span
		X, Index Expr
	}
	// Generic is a type such as Array[int].
	Generic struct {
		Span
		X    Expr
		Args []Expr
	}
	// Call is also preload, assert and yield.
	Call struct {
		Span
		Fun  Expr
		Args []Expr
	}
	// Unary is also await.
	Unary struct {
		Span
		Op Op
		X  Expr
	}
	// Binary is also in, is and as.
	Binary struct {
		Span
		Op   Op
		X, Y Expr
	}
	Ternary struct {
		Span
		Then, Cond, Else Expr
	}
	// Assign is an expression because Godot 3 takes it for one.
	Assign struct {
		Span
		Op            Op
		Target, Value Expr
	}
)

// Meaning is shared by the uses of a name that mean the same, which halves the commonest node.
type Meaning struct {
	Name string
	// Decl is nil for a name that the file does not declare: a global, or a member inherited from elsewhere.
	Decl *Decl
}

// Entry is a pair in a Dict. In a pattern, Value may be nil.
type Entry struct{ Key, Value Expr }

// NameAt is where the name after the dot starts.
func (s *Selector) NameAt() int32 { return s.End - int32(len(s.Name)) }

// Receiver is the object whose method is called, or nil for a call by a bare name.
func (c *Call) Receiver() Expr {
	if method, ok := c.Fun.(*Selector); ok {
		return method.X
	}
	return nil
}

// Unparen takes off any round brackets.
func Unparen(e Expr) Expr {
	for {
		paren, ok := e.(*Paren)
		if !ok {
			return e
		}
		e = paren.X
	}
}

// NameOf is the name of an Ident, or the last name of a Selector, or else "".
func NameOf(e Expr) string {
	switch e := Unparen(e).(type) {
	case *Ident:
		return e.Name
	case *Selector:
		return e.Name
	}
	return ""
}
