package infer

import (
	"slices"

	"gdgate/internal/godot/gdscript"
)

// typeTests has what the tests of a value's type say of its uses.
type typeTests struct {
	// narrowed has the type that a use has passed a test for.
	narrowed map[gdscript.Expr]gdscript.Expr
	// doubted has the other uses of a value whose function tests what it is. Its author expects more than what was seen to flow there.
	doubted map[gdscript.Expr]bool
}

// longestSubject keeps the search for tested expressions linear in a long chain of dots.
const longestSubject = 200

var (
	testsOfArgument = []string{"typeof", "is_instance_of"}
	testsOfReceiver = []string{"is_class", "get_class", "get_script", "is_in_group", "has_method", "has_signal", "has_meta", "is_typed"}
)

func newTypeTests() typeTests {
	return typeTests{narrowed: map[gdscript.Expr]gdscript.Expr{}, doubted: map[gdscript.Expr]bool{}}
}

// add reads one member of a class.
func (t typeTests) add(tree *gdscript.File, member *gdscript.Decl) {
	var subjects map[string]bool
	gdscript.Inspect(member, func(n gdscript.Node) bool {
		if subject := subjectOf(n); subject != nil {
			if subjects == nil {
				subjects = map[string]bool{}
			}
			subjects[tree.Text(gdscript.Unparen(subject))] = true
		}
		return true
	})
	if subjects != nil {
		(&narrowing{typeTests: t, tree: tree, subjects: subjects, passed: map[string]gdscript.Expr{}}).visit(member)
	}
}

// subjectOf is the expression whose type a node tests, or nil.
func subjectOf(n gdscript.Node) gdscript.Expr {
	switch n := n.(type) {
	case *gdscript.Binary:
		if n.Op.Is("is", "is not") {
			return n.X
		}
	case *gdscript.Call:
		if method, ok := n.Fun.(*gdscript.Selector); ok && slices.Contains(testsOfReceiver, method.Name) {
			return method.X
		}
		if slices.Contains(testsOfArgument, gdscript.NameOf(n.Fun)) && len(n.Args) > 0 {
			return n.Args[0]
		}
	}
	return nil
}

// narrowing walks one member with the tests that have been passed on the way.
type narrowing struct {
	typeTests
	tree     *gdscript.File
	subjects map[string]bool
	passed   map[string]gdscript.Expr
	// undo has what each test in force took the place of.
	undo []func()
}

func (w *narrowing) visit(root gdscript.Node) {
	gdscript.Inspect(root, func(n gdscript.Node) bool {
		switch n := n.(type) {
		case *gdscript.Ident, *gdscript.Selector, *gdscript.Index, *gdscript.Call, *gdscript.NodePath:
			w.mark(n)
		case *gdscript.Block:
			w.visitBlock(n)
			return false
		case *gdscript.Branch:
			w.visitGuarded(n.Cond, true, n.Body)
			return false
		case *gdscript.Ternary:
			w.visitGuarded(n.Cond, true, n.Then)
			w.visit(n.Else)
			return false
		case *gdscript.Binary:
			if n.Op.Is("and", "&&", "or", "||") {
				w.visitGuarded(n.X, n.Op.Is("and", "&&"), n.Y)
				return false
			}
		}
		return true
	})
}

func (w *narrowing) mark(e gdscript.Expr) {
	text := w.tree.Text(e)
	if len(text) > longestSubject || !w.subjects[text] {
		return
	}
	if name, ok := e.(*gdscript.Ident); ok && w.passed[text] != nil && name.Decl != nil && name.Decl.Local && !name.Decl.Assigned {
		w.narrowed[e] = w.passed[text]
	} else {
		w.doubted[e] = true
	}
}

// visitGuarded visits a condition, and then what runs only if that has come out so.
func (w *narrowing) visitGuarded(condition gdscript.Expr, holds bool, guarded gdscript.Node) {
	defer w.restore(len(w.undo))
	if condition != nil {
		w.visit(condition)
		w.assume(condition, holds, 0)
	}
	w.visit(guarded)
}

// visitBlock lets the rest of a block count on the test by which a statement leaves it.
func (w *narrowing) visitBlock(block *gdscript.Block) {
	defer w.restore(len(w.undo))
	for _, statement := range block.Stmts {
		w.visit(statement)
		if choice, ok := statement.(*gdscript.If); ok && leaves(choice.Branches[0].Body) {
			w.assume(choice.Branches[0].Cond, false, 0)
		}
	}
}

func leaves(block *gdscript.Block) bool {
	if block == nil || len(block.Stmts) == 0 {
		return false
	}
	switch last := block.Stmts[len(block.Stmts)-1].(type) {
	case *gdscript.Return:
		return true
	case *gdscript.Keyword:
		return last.Word == "continue" || last.Word == "break"
	}
	return false
}

func (w *narrowing) assume(condition gdscript.Expr, holds bool, depth int) {
	if depth > MaxDepth {
		return
	}
	switch e := gdscript.Unparen(condition).(type) {
	case *gdscript.Unary:
		if e.Op.Is("not", "!") {
			w.assume(e.X, !holds, depth+1)
		}
	case *gdscript.Binary:
		both, passes := []string{"and", "&&"}, "is"
		if !holds {
			both, passes = []string{"or", "||"}, "is not"
		}
		if e.Op.Is(both...) {
			w.assume(e.X, holds, depth+1)
			w.assume(e.Y, holds, depth+1)
		} else if e.Op.Is(passes) {
			w.pass(w.tree.Text(gdscript.Unparen(e.X)), e.Y)
		}
	}
}

// pass keeps no type for a subject that has passed two tests, since either may be the narrower.
func (w *narrowing) pass(subject string, tested gdscript.Expr) {
	before, again := w.passed[subject]
	w.undo = append(w.undo, func() {
		w.passed[subject] = before
		if !again {
			delete(w.passed, subject)
		}
	})
	w.passed[subject] = tested
	if again {
		w.passed[subject] = nil
	}
}

func (w *narrowing) restore(count int) {
	for _, undo := range slices.Backward(w.undo[count:]) {
		undo()
	}
	w.undo = w.undo[:count]
}
