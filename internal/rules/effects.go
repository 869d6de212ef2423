package rules

import (
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
)

// effects is what some code is seen to change.
type effects struct {
	// self is the object whose code it is, and outside anything else that outlasts the code.
	self, outside bool
	// variables has the parameters and the local variables whose objects it changes.
	variables []*gdscript.Decl
}

// effectFinder remembers the effects of each function. One that calls itself sees those found so far.
type effectFinder struct {
	*Pass
	known map[infer.Code]*effects
}

// The engine's methods by what they change. Its table of classes does not tell.
var (
	changesObject = regexp.MustCompile(`^(?:(?:append|push|pop|add|remove|set|store|put|load|parse|open|connect|disconnect|emit|` +
		`start|seek|create_(?:server|client|host)|change_scene|change_dir|list_dir|move_and|get_or_add|assign|merge|sort|` +
		`resize|erase|insert)(?:_\w+)?|get_(?:next|line|csv_line|var|buffer|packet|8|16|32|64)|read|reload(?:_current_scene)?|` +
		`compile|request(?:_raw)?|listen|bind|poll|send(?:_text)?|pack|play|stop|clear|shuffle|reverse|fill|free|queue_free|` +
		`reparent|try_lock|try_wait|wait_to_finish)$`)
	changesWorld = regexp.MustCompile(`^(?:save\w*|make_dir\w*|(?:copy|rename|remove)_absolute|rpc(?:_id)?|load_threaded_request|` +
		`load_resource_pack|execute|create_process|shell_open)$`)
	// onlyAnswers has those of the first list that, called on a class or a singleton, only return something.
	onlyAnswers = regexp.MustCompile(`^(?:open|load|parse|create)`)
)

// isCopied is true of the types whose variables hold their own copies.
func isCopied(kind infer.Type) bool {
	return slices.Contains(strings.Fields(`String StringName NodePath Callable Color Rect2 Rect2i AABB Plane Basis Quaternion Transform2D
		Transform3D Vector2 Vector2i Vector3 Vector3i Vector4 Vector4i int float bool`), kind.Name)
}

func (f effectFinder) addCall(done *effects, script *project.Script, call *gdscript.Call) {
	use := gdscript.Use{Name: gdscript.NameOf(call.Fun), At: call.Start, Node: call.Fun, Parent: call, Call: call}
	switch callee := call.Fun.(type) {
	case *gdscript.Selector:
		use.Receiver = callee.X
	case *gdscript.Ident:
		use.Decl = callee.Decl
	}
	if functions := f.functionsFor(script, use); len(functions) > 0 {
		f.addFunctions(done, script, use, functions)
		return
	}
	isOfClass := use.Receiver != nil && f.isEngineName(use.Receiver)
	switch {
	case f.Model().IsGlobalCall(script, use), use.Name == "load" && use.Receiver == nil:
	case changesWorld.MatchString(use.Name) && !strings.HasSuffix(use.Name, "_to_buffer"), opensToWrite(script, use):
		// An Expression only computes.
		done.outside = done.outside || use.Name != "execute" || isOfClass
	case changesObject.MatchString(use.Name) && (!isOfClass || !onlyAnswers.MatchString(use.Name)):
		f.addChange(done, script, use.Receiver)
	}
}

func (f effectFinder) isEngineName(e gdscript.Expr) bool {
	name, isName := e.(*gdscript.Ident)
	return isName && name.Decl == nil && f.Model().Classes.Knows(name.Name)
}

// addFunctions counts a call only if each function that it may be has an effect.
func (f effectFinder) addFunctions(done *effects, script *project.Script, use gdscript.Use, functions []infer.Code) {
	var ofCall effects
	for _, function := range functions {
		ofCall = effects{}
		called := f.of(function)
		ofCall.outside = called.outside
		if called.self {
			f.addChange(&ofCall, script, use.Receiver)
		}
		for at, parameter := range function.Expr.(*gdscript.Func).Params {
			if slices.Contains(called.variables, parameter) && use.Arg(at) != nil {
				f.addChange(&ofCall, script, use.Arg(at))
			}
		}
		if !ofCall.self && !ofCall.outside && len(ofCall.variables) == 0 {
			return
		}
	}
	done.self = done.self || ofCall.self
	done.outside = done.outside || ofCall.outside
	done.variables = append(done.variables, ofCall.variables...)
}

func (f effectFinder) of(function infer.Code) *effects {
	if done := f.known[function]; done != nil {
		return done
	}
	done := &effects{}
	f.known[function] = done
	gdscript.Inspect(function.Expr, func(n gdscript.Node) bool {
		switch n := n.(type) {
		case *gdscript.Call:
			f.addCall(done, function.Script, n)
		case *gdscript.Assign:
			if !fillsCache(function.Expr, n) {
				f.addAssignment(done, function.Script, n.Target)
			}
		}
		return true
	})
	return done
}

func (f effectFinder) addAssignment(done *effects, script *project.Script, target gdscript.Expr) {
	if holder := holderOf(target); holder != nil {
		// position.x = 1 changes the member, but the same on a local copy of it changes nothing.
		if isLocal(holder) || !f.Model().Of(script, holder).All(isCopied) {
			f.addChange(done, script, holder)
		} else {
			f.addAssignment(done, script, holder)
		}
	} else if !isLocal(target) {
		done.self = true
	}
}

func isLocal(e gdscript.Expr) bool {
	name, isName := e.(*gdscript.Ident)
	return isName && name.Decl != nil && name.Decl.Local
}

// holderOf is the x of x.y or x[y], and otherwise nil.
func holderOf(e gdscript.Expr) gdscript.Expr {
	switch e := gdscript.Unparen(e).(type) {
	case *gdscript.Selector:
		return e.X
	case *gdscript.Index:
		return e.X
	}
	return nil
}

// addChange notes that an object is changed. nil stands for self.
func (f effectFinder) addChange(done *effects, script *project.Script, object gdscript.Expr) {
	if object != nil && f.Model().Of(script, object).All(isCopied) {
		return
	}
	for holderOf(object) != nil {
		object = holderOf(object)
	}
	switch object := gdscript.Unparen(object).(type) {
	case nil, *gdscript.NodePath:
		done.self = true
	case *gdscript.Call:
		// Any other call is taken to make something new.
		if strings.HasPrefix(gdscript.NameOf(object.Fun), "get_") {
			f.addChange(done, script, holderOf(object.Fun))
		}
	case *gdscript.Ident:
		_, isAutoload := f.Game.Autoloads()[object.Name]
		switch {
		case isLocal(object):
			done.variables = append(done.variables, object.Decl)
			if value := object.Decl.Value; value != nil && object.Decl.Kind == gdscript.Variable && !object.Decl.Assigned {
				f.addChange(done, script, value)
			}
		case isAutoload || f.Game.Classes[object.Name] != nil || f.isEngineName(object):
			done.outside = true
		default:
			done.self = true
		}
	}
}

// fillsCache reports whether a function tests a name, gives it a value and returns it. It would do so again at its next call.
func fillsCache(function gdscript.Node, assignment *gdscript.Assign) bool {
	target := assignment.Target
	for holderOf(target) != nil {
		target = holderOf(target)
	}
	names := func(code gdscript.Node) (found bool) {
		if code != nil {
			gdscript.Inspect(code, func(n gdscript.Node) bool {
				found = found || gdscript.NameOf(n) == gdscript.NameOf(target)
				return !found
			})
		}
		return found
	}
	var isTested, isReturned bool
	gdscript.Inspect(function, func(n gdscript.Node) bool {
		switch n := n.(type) {
		case *gdscript.Branch:
			isTested = isTested || names(n.Cond)
		case *gdscript.Return:
			isReturned = isReturned || names(n.Value)
		}
		return true
	})
	return assignment.Op.Is("=") && isTested && isReturned && !names(assignment.Value)
}
