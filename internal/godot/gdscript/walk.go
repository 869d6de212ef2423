package gdscript

// Inspect visits n and then, if visit returns true, each node under it, in the order of the source.
func Inspect(n Node, visit func(Node) bool) {
	var step func(Node)
	step = func(n Node) {
		if visit(n) {
			eachChild(n, step)
		}
	}
	step(n)
}

// Walk is Inspect with the nodes above each one, the nearest last. The list holds only during the call.
func Walk(n Node, visit func(n Node, above []Node) bool) {
	var above []Node
	var step func(Node)
	step = func(n Node) {
		if visit(n, above) {
			above = append(above, n)
			eachChild(n, step)
			above = above[:len(above)-1]
		}
	}
	step(n)
}

func each[T Node](nodes []T, visit func(Node)) {
	for _, n := range nodes {
		visit(n)
	}
}

func eachPresent(visit func(Node), nodes ...Node) {
	for _, n := range nodes {
		if n != nil {
			visit(n)
		}
	}
}

func eachChild(n Node, visit func(Node)) {
	switch n := n.(type) {
	case *Class:
		each(n.Annotations, visit)
		eachPresent(visit, n.Extends)
		each(n.Members, visit)
	case *Decl:
		each(n.Annotations, visit)
		eachPresent(visit, n.Type, n.Value)
		if n.Property != nil {
			first, second := n.Property.Setter, n.Property.Getter
			if first != nil && second != nil && second.Range().Start < first.Range().Start {
				first, second = second, first
			}
			eachPresent(visit, first, second)
		}
	case *Annotation:
		each(n.Args, visit)
	case *Func:
		each(n.Params, visit)
		each(n.BaseArgs, visit)
		if eachPresent(visit, n.Result); n.Body != nil {
			visit(n.Body)
		}
	case *Enum:
		each(n.Values, visit)
	case *Block:
		each(n.Stmts, visit)
	case *If:
		each(n.Branches, visit)
	case *Branch:
		eachPresent(visit, n.Cond, n.Body)
	case *While:
		eachPresent(visit, n.Cond, n.Body)
	case *For:
		eachPresent(visit, n.Var, n.In, n.Body)
	case *Match:
		visit(n.Subject)
		each(n.Arms, visit)
	case *Arm:
		each(n.Patterns, visit)
		eachPresent(visit, n.Guard, n.Body)
	case *Return:
		eachPresent(visit, n.Value)
	case *Array:
		each(n.Elements, visit)
	case *Dict:
		for _, entry := range n.Entries {
			eachPresent(visit, entry.Key, entry.Value)
		}
	case *Paren:
		visit(n.X)
	case *Selector:
		visit(n.X)
	case *Index:
		eachPresent(visit, n.X, n.Index)
	case *Generic:
		visit(n.X)
		each(n.Args, visit)
	case *Call:
		visit(n.Fun)
		each(n.Args, visit)
	case *Unary:
		visit(n.X)
	case *Binary:
		eachPresent(visit, n.X, n.Y)
	case *Ternary:
		eachPresent(visit, n.Then, n.Cond, n.Else)
	case *Assign:
		eachPresent(visit, n.Target, n.Value)
	}
}
