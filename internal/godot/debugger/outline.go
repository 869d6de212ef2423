package debugger

import (
	"cmp"
	"slices"

	"gdgate/internal/godot/gdscript"
)

// Outline is where the engine can stop in a script. Its lines count from the start of the script.
type Outline struct {
	// Statements are in the order of the source.
	Statements []Statement
	Functions  []Function
	Decisions  []Decision
}

// Statement is whatever the engine stops before: a statement, an elif, an arm of a match, or a member's first value.
type Statement struct {
	// Span leaves out the blocks of a compound statement.
	gdscript.Span
	Line int
	// Member marks the first value of a member variable.
	Member bool
}

// Function is a named function or an accessor.
type Function struct {
	Name string
	gdscript.Span
	// Line is where it is declared. Entry is a line that runs if and only if it does.
	Line, Entry int
}

// Decision is an if with its elifs, or a match.
type Decision struct {
	At   int32
	Line int
	// Ways has, for each way on from it, a line that runs if and only if that way is taken; or 0 if there is none.
	Ways []int
}

type outliner struct {
	Outline
	file *gdscript.File
	// starts has where the first and the last statement on each line start.
	starts map[int]gdscript.Span
}

// OutlineOf takes a script that parses.
func OutlineOf(file *gdscript.File) Outline {
	o := outliner{file: file, starts: map[int]gdscript.Span{}}
	gdscript.Inspect(file.Class, o.addStatements)
	slices.SortFunc(o.Statements, func(a, b Statement) int { return cmp.Compare(a.Start, b.Start) })
	for _, statement := range o.Statements {
		span, shared := o.starts[statement.Line]
		if span.End = statement.Start; !shared {
			span.Start = statement.Start
		}
		o.starts[statement.Line] = span
	}
	o.addFunctions(file.Class, "")
	gdscript.Inspect(file.Class, o.addDecisions)
	return o.Outline
}

func (o *outliner) add(n gdscript.Node, end int32, member bool) {
	o.Statements = append(o.Statements, Statement{gdscript.Span{Start: n.Range().Start, End: end}, stopLine(o.file, n), member})
}

func (o *outliner) addStatements(n gdscript.Node) bool {
	switch n := n.(type) {
	case *gdscript.Class:
		for _, member := range n.Members {
			if hasFirstValue(member) {
				o.add(member, member.Value.Range().End, true)
			}
		}
	case *gdscript.Branch:
		if n.Cond != nil {
			o.add(n, n.Cond.Range().End, false)
		}
	case *gdscript.Arm:
		o.add(n, cmp.Or(n.Guard, n.Patterns[len(n.Patterns)-1]).Range().End, false)
	case *gdscript.Block:
		for _, statement := range n.Stmts {
			if _, hasBranches := statement.(*gdscript.If); acts(statement) && !hasBranches {
				o.add(statement, headOf(statement).Range().End, false)
			}
		}
	}
	return true
}

func hasFirstValue(member *gdscript.Decl) bool {
	return member.Kind == gdscript.Variable && member.Value != nil
}

// acts is false for what does nothing at run time, such as a string that serves as a comment.
func acts(statement gdscript.Node) bool {
	switch n := statement.(type) {
	case *gdscript.Annotation, *gdscript.String:
		return false
	case *gdscript.Decl:
		return n.Kind == gdscript.Variable
	}
	return true
}

func headOf(statement gdscript.Node) gdscript.Node {
	switch n := statement.(type) {
	case *gdscript.While:
		return n.Cond
	case *gdscript.For:
		return n.In
	case *gdscript.Match:
		return n.Subject
	}
	return statement
}

// stopLine is the line that the engine gives a statement. It forgets annotations and opening brackets.
func stopLine(file *gdscript.File, n gdscript.Node) int {
	for {
		switch e := n.(type) {
		case *gdscript.Decl:
			return file.Line(e.NameAt)
		case *gdscript.Paren:
			n = e.X
		case *gdscript.Selector:
			n = e.X
		case *gdscript.Index:
			n = e.X
		case *gdscript.Binary:
			n = e.X
		case *gdscript.Call:
			n = e.Fun
		case *gdscript.Assign:
			n = e.Target
		case *gdscript.Ternary:
			n = e.Then
		default:
			return file.LineOf(n)
		}
	}
}

// firstLine is that of the first statement that acts, or 0.
func firstLine(file *gdscript.File, statements []gdscript.Node) int {
	if at := slices.IndexFunc(statements, acts); at >= 0 {
		return stopLine(file, statements[at])
	}
	return 0
}

// ownLine is firstLine, unless that line also holds code from outside these statements.
func (o *outliner) ownLine(statements []gdscript.Node) int {
	line := firstLine(o.file, statements)
	if starts := o.starts[line]; line == 0 || starts.Start < statements[0].Range().Start || starts.End >= statements[len(statements)-1].Range().End {
		return 0
	}
	return line
}

// eachFunction visits the functions and accessors of a class that have a body.
func eachFunction(class *gdscript.Class, visit func(member *gdscript.Decl, name string, f *gdscript.Func)) {
	for _, member := range class.Members {
		try := func(name string, value gdscript.Expr) {
			if f, ok := value.(*gdscript.Func); ok && f.Body != nil {
				visit(member, name, f)
			}
		}
		if member.Kind == gdscript.Function {
			try(member.Name, member.Value)
		} else if member.Property != nil {
			try(member.Name+".set", member.Property.Setter)
			try(member.Name+".get", member.Property.Getter)
		}
	}
}

func (o *outliner) addFunctions(class *gdscript.Class, prefix string) {
	eachFunction(class, func(_ *gdscript.Decl, name string, f *gdscript.Func) {
		if entry := o.ownLine(f.Body.Stmts); entry > 0 {
			o.Functions = append(o.Functions, Function{prefix + name, f.Span, o.file.LineOf(f), entry})
		}
	})
	for _, inner := range class.Inner {
		o.addFunctions(inner, prefix+inner.Name+".")
	}
}

func (o *outliner) addDecisions(n gdscript.Node) bool {
	block, ok := n.(*gdscript.Block)
	if !ok {
		return true
	}
	for i, statement := range block.Stmts {
		bodies, exhaustive := waysOf(statement)
		if len(bodies) == 0 {
			continue
		}
		decision := Decision{At: statement.Range().Start, Line: o.file.LineOf(statement)}
		for _, body := range bodies {
			decision.Ways = append(decision.Ways, o.ownLine(body.Stmts))
		}
		switch {
		case exhaustive:
		case slices.ContainsFunc(bodies, fallsThrough):
			decision.Ways = append(decision.Ways, 0)
		default: // only the unwritten else leads to what follows
			decision.Ways = append(decision.Ways, o.ownLine(block.Stmts[i+1:]))
		}
		o.Decisions = append(o.Decisions, decision)
	}
	return true
}

// waysOf lists the blocks of an if or a match. Exhaustive means that one of them always runs.
func waysOf(statement gdscript.Node) (bodies []*gdscript.Block, exhaustive bool) {
	switch n := statement.(type) {
	case *gdscript.If:
		for _, branch := range n.Branches {
			bodies, exhaustive = append(bodies, branch.Body), branch.Cond == nil
		}
	case *gdscript.Match:
		for _, arm := range n.Arms {
			bodies = append(bodies, arm.Body)
			exhaustive = exhaustive || arm.Guard == nil && slices.ContainsFunc(arm.Patterns, matchesAnything)
		}
	}
	return bodies, exhaustive
}

func matchesAnything(pattern gdscript.Node) bool {
	_, binds := pattern.(*gdscript.Decl)
	name, isName := pattern.(*gdscript.Ident)
	return binds || isName && name.Name == "_"
}

func fallsThrough(body *gdscript.Block) bool {
	return !slices.ContainsFunc(body.Stmts, func(statement gdscript.Node) bool {
		_, returns := statement.(*gdscript.Return)
		keyword, isKeyword := statement.(*gdscript.Keyword)
		return returns || isKeyword && (keyword.Word == "break" || keyword.Word == "continue")
	})
}
