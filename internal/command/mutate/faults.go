package mutate

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gdgate/internal/godot/gdscript"
)

// The kinds of fault.
const (
	comparison = "comparison"
	boolean    = "boolean"
	arithmetic = "arithmetic"
	constant   = "constant"
	condition  = "condition"
	statement  = "statement"
)

// fault replaces the bytes from start to end of a script.
type fault struct {
	kind           string
	start, end     int
	with           string
	line, lastLine int
	// function is the one last declared above it.
	function string
	exempt   bool
}

var (
	swaps = map[string]struct{ kind, with string }{
		"==": {comparison, "!="}, "!=": {comparison, "=="}, "<": {comparison, "<="}, "<=": {comparison, "<"}, ">": {comparison, ">="}, ">=": {comparison, ">"},
		"and": {boolean, "or"}, "or": {boolean, "and"}, "&&": {boolean, "||"}, "||": {boolean, "&&"},
		"+": {arithmetic, "-"}, "-": {arithmetic, "+"}, "*": {arithmetic, "/"}, "/": {arithmetic, "*"}, "%": {arithmetic, "*"}, "**": {arithmetic, "*"},
		"+=": {arithmetic, "-="}, "-=": {arithmetic, "+="}, "*=": {arithmetic, "/="}, "/=": {arithmetic, "*="}, "%=": {arithmetic, "*="},
		"<<": {arithmetic, ">>"}, ">>": {arithmetic, "<<"}, "&": {arithmetic, "|"}, "|": {arithmetic, "&"}, "^": {arithmetic, "&"},
		"<<=": {arithmetic, ">>="}, ">>=": {arithmetic, "<<="}, "&=": {arithmetic, "|="}, "|=": {arithmetic, "&="}, "^=": {arithmetic, "&="},
		"true": {constant, "false"}, "false": {constant, "true"},
	}
	// asides are calls that only tell the developer something: assertions and logs.
	asides    = strings.Fields("assert print prints printt printraw printerr print_rich print_debug print_verbose push_warning")
	exemption = regexp.MustCompile(`\bgdgate:\s*no-mutate\b`)
)

// finder reads one script.
type finder struct {
	tree     *gdscript.File
	function string
	faults   []fault
}

// faultsOf lists every fault that can be planted in a script, in the order of the source.
func faultsOf(tree *gdscript.File) []fault {
	f := finder{tree: tree}
	gdscript.Walk(tree.Class, f.visit)
	slices.SortStableFunc(f.faults, func(a, b fault) int { return a.start - b.start })
	exempt := map[int]bool{}
	for _, comment := range tree.Comments {
		if exemption.MatchString(tree.Text(comment)) {
			exempt[tree.LineOf(comment)] = true
		}
	}
	for i := range f.faults {
		f.faults[i].exempt = f.faults[i].touches(exempt)
	}
	return f.faults
}

func (f fault) touches(lines map[int]bool) bool {
	for line := f.line; line <= f.lastLine; line++ {
		if lines[line] {
			return true
		}
	}
	return false
}

func (f *finder) visit(n gdscript.Node, above []gdscript.Node) bool {
	if isAside(n) {
		return false
	}
	if len(above) > 0 {
		if _, isStatement := above[len(above)-1].(*gdscript.Block); isStatement && canDrop(n) {
			f.replace(statement, n, "pass")
		}
	}
	switch n := n.(type) {
	case *gdscript.Decl:
		if n.Kind == gdscript.Function {
			f.function = n.Name
		}
	case *gdscript.Branch:
		f.negate(n.Cond)
	case *gdscript.While:
		f.negate(n.Cond)
	case *gdscript.Ternary:
		f.negate(n.Cond)
	case *gdscript.Number:
		if other, ok := otherNumber(f.tree.Text(n)); ok {
			f.replace(constant, n, other)
		}
	case *gdscript.Ident:
		f.swap(n.Start, n.Name)
	case *gdscript.Unary:
		if n.Op.Is("-") {
			f.remove(arithmetic, n.Op.At, "-")
		} else if n.Op.Is("not", "!") {
			f.remove(boolean, n.Op.At, n.Op.String())
		}
	case *gdscript.Binary:
		if n.Op.Is("not in", "is not") {
			f.remove(boolean, n.Op.At, "not")
		} else {
			f.swapOperator(n.X, n.Op, n.Y)
		}
	case *gdscript.Assign:
		f.swapOperator(n.Target, n.Op, n.Value)
	}
	return true
}

func isAside(n gdscript.Node) bool {
	if call, ok := n.(*gdscript.Call); ok {
		name, bare := call.Fun.(*gdscript.Ident)
		return bare && slices.Contains(asides, name.Name)
	}
	_, isAnnotation := n.(*gdscript.Annotation)
	return isAnnotation
}

// canDrop takes a call, an assignment or a jump. Without a declaration or a returned value, the script would seldom compile.
func canDrop(statement gdscript.Node) bool {
	switch s := statement.(type) {
	case *gdscript.Call, *gdscript.Assign, *gdscript.Unary, *gdscript.Binary, *gdscript.Ternary:
		return true
	case *gdscript.Keyword:
		return s.Word == "break" || s.Word == "continue"
	case *gdscript.Return:
		return s.Value == nil
	}
	return false
}

func (f *finder) replace(kind string, n gdscript.Node, with string) {
	span := n.Range()
	f.faults = append(f.faults, fault{
		kind: kind, start: int(span.Start), end: int(span.End), with: with,
		line: f.tree.Line(span.Start), lastLine: f.tree.Line(span.End - 1), function: f.function,
	})
}

// remove takes out a word and the blanks after it.
func (f *finder) remove(kind string, at int32, word string) {
	rest := strings.TrimLeft(f.tree.Source[int(at)+len(word):], " \t")
	f.replace(kind, gdscript.Span{Start: at, End: int32(len(f.tree.Source) - len(rest))}, "")
}

func (f *finder) swap(at int32, word string) {
	if swap, ok := swaps[word]; ok {
		f.replace(swap.kind, gdscript.Span{Start: at, End: at + int32(len(word))}, swap.with)
	}
}

func (f *finder) swapOperator(x gdscript.Expr, op gdscript.Op, y gdscript.Expr) {
	if swaps[op.String()].kind != arithmetic || !f.joinsText(x, y) {
		f.swap(op.At, op.String())
	}
}

// joinsText spots the operands of an operator on strings or arrays, whose swap could never compile or run.
func (f *finder) joinsText(x, y gdscript.Expr) bool {
	for sum, ok := x.(*gdscript.Binary); ok; sum, ok = x.(*gdscript.Binary) {
		x = sum.Y
	}
	if choice, ok := y.(*gdscript.Ternary); ok {
		y = choice.Then
	}
	for sum, ok := y.(*gdscript.Binary); ok; sum, ok = y.(*gdscript.Binary) {
		y = sum.X
	}
	_, leftIsText := x.(*gdscript.String)
	_, rightIsText := y.(*gdscript.String)
	return leftIsText || rightIsText || strings.HasPrefix(f.tree.Text(y), "[") || strings.HasPrefix(f.tree.Text(y), "str(")
}

func (f *finder) negate(cond gdscript.Expr) {
	if cond != nil && !isNegatedAnyway(cond) {
		f.replace(condition, cond, "not ("+f.tree.Text(cond)+")")
	}
}

// isNegatedAnyway spots a condition that swapping or dropping its one operator already negates.
func isNegatedAnyway(cond gdscript.Expr) bool {
	switch cond := cond.(type) {
	case *gdscript.Binary:
		return cond.Op.Is("==", "!=", "not in", "is not")
	case *gdscript.Unary:
		return cond.Op.Is("not", "!")
	case *gdscript.Ident:
		return cond.Name == "true" || cond.Name == "false"
	}
	return false
}

// otherNumber keeps the type, and gives one more, except that 1 becomes 0.
func otherNumber(text string) (string, bool) {
	text = strings.ReplaceAll(text, "_", "")
	base := 10
	if strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0b") {
		base = 0
	}
	if whole, err := strconv.ParseInt(text, base, 64); err == nil {
		if whole == 1 || whole+1 < 0 {
			return "0", true
		}
		return strconv.FormatInt(whole+1, 10), true
	}
	value, err := strconv.ParseFloat(text, 64)
	if value == 1 || value+1 == value {
		return "0.0", err == nil
	}
	other := strconv.FormatFloat(value+1, 'g', 15, 64)
	if !strings.ContainsAny(other, ".e") {
		other += ".0"
	}
	return other, err == nil
}
