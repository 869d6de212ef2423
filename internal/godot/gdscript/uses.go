package gdscript

// Use is a place where code uses a name: bare, after a dot, or as a string that the engine looks up.
type Use struct {
	// Name is "" for a string that is known only at run time.
	Name string
	At   int32
	// Node is the Ident or Selector, or the Call or Index that is given the string. Parent holds Node.
	Node, Parent Node
	// Receiver is the object that is asked, or nil for a bare name.
	Receiver Expr
	// Decl is that of a bare name.
	Decl *Decl
	// Through is "" for a name that is written out. Else it is what takes the string: "call", "set", "[]" and so on.
	Through string
	// Call is set if a name that is written out is called, and Assigned if the name is given a value.
	Call     *Call
	Assigned Expr
}

// IsMember reports whether the name is looked up on an object.
func (u Use) IsMember() bool { return u.Receiver != nil || u.Through != "" }

// Arg returns an argument of the call, or nil.
func (u Use) Arg(index int) Expr {
	if u.Call == nil || index >= len(u.Call.Args) {
		return nil
	}
	return u.Call.Args[index]
}

// EachUse visits every use of a name. A call such as call("f") is a use of both call and f.
func (f *File) EachUse(visit func(Use)) {
	Walk(f.Class, func(n Node, above []Node) bool {
		if use, ok := f.UseAt(n, above); ok {
			visit(use)
		}
		return true
	})
}

// UseAt returns the use that a node is, if it is one. above is as Walk gives it.
func (f *File) UseAt(n Node, above []Node) (use Use, ok bool) {
	switch n := n.(type) {
	case *Ident:
		use = Use{Name: n.Name, At: n.Start, Decl: n.Decl}
	case *Selector:
		use = Use{Name: n.Name, At: n.NameAt(), Receiver: n.X}
	case *Index:
		use = Use{Name: f.nameIn(n.Index), At: n.Index.Range().Start, Receiver: n.X, Through: "[]"}
	case *Call:
		use = f.useByString(n)
		if use.Through == "" {
			return Use{}, false
		}
	default:
		return Use{}, false
	}
	use.Node, use.Parent = n, above[len(above)-1]
	if call, ok := use.Parent.(*Call); ok && call.Fun == n && use.Through == "" {
		use.Call = call
	} else if assign, ok := use.Parent.(*Assign); ok && assign.Target == n {
		use.Assigned = assign.Value
	}
	return use, true
}

func (f *File) nameIn(e Expr) string {
	name, _ := f.Value(e).(string)
	return name
}

func (f *File) useByString(call *Call) Use {
	use, args := Use{Through: NameOf(call.Fun)}, call.Args
	if method, ok := call.Fun.(*Selector); ok {
		use.Receiver = method.X
	}
	switch use.Through {
	case "call", "callv", "call_deferred", "get", "get_indexed":
	case "set", "set_deferred", "set_indexed":
		if len(args) > 1 {
			use.Assigned = args[1]
		}
	case "Callable", "funcref", "class_call_static":
		if len(args) < 2 {
			return Use{}
		}
		use.Receiver, args = args[0], args[1:]
	default:
		return Use{}
	}
	if len(args) == 0 {
		return Use{}
	}
	use.Name, use.At = f.nameIn(args[0]), args[0].Range().Start
	return use
}
