package rules

import (
	"fmt"
	"slices"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
)

// invocation is a place where code calls a function, or has the engine call it. It fails if each of its attempts does.
type invocation struct {
	script *project.Script
	at     gdscript.Node
	// caller is what passes the arguments, as in "the call" or "the signal died".
	caller   string
	attempts []attempt
}

// attempt is one function that may be called, with one list of arguments that it may be given.
type attempt struct {
	callee    *infer.Member
	arguments []argument
}

type argument struct {
	infer.Value
	// converted marks an array that is written out where the compiler may give it the parameter's type.
	converted bool
}

// callsBack has the engine's methods that call their first argument, and how many arguments they pass.
var callsBack = map[string]int{
	"tween_callback": 0, "add_do_method": 0, "add_undo_method": 0, "tween_method": 1,
	"map": 1, "filter": 1, "any": 1, "all": 1, "sort_custom": 2,
}

// invocations lists those whose functions are all known.
func (p *Pass) invocations() []invocation {
	if p.invoked == nil {
		finder := invocationFinder{Pass: p, model: p.Model(), judged: map[*infer.Binding]bool{}}
		p.invoked = new(finder.find())
	}
	return *p.invoked
}

type invocationFinder struct {
	*Pass
	model *infer.Model
	found []invocation
	// judged has the bindings whose caller is known.
	judged map[*infer.Binding]bool
}

func (f *invocationFinder) find() []invocation {
	var binds []scriptUse
	var signals signalUses
	for script, use := range f.memberUses() {
		switch {
		case use.Through == "call" || use.Through == "call_deferred":
			f.addCallByName(script, use)
		case use.Call == nil:
		case use.Name == "bind":
			binds = append(binds, scriptUse{script, use})
		case !signals.add(f.model, script, use):
			f.addCall(script, use)
		}
	}
	f.addSignals(signals)
	for _, bind := range binds {
		f.addBind(bind.script, bind.Use)
	}
	return f.found
}

func (f *invocationFinder) add(script *project.Script, at gdscript.Node, caller string, attempts []attempt) {
	if len(attempts) > 0 {
		f.found = append(f.found, invocation{script, at, caller, attempts})
	}
}

func (f *invocationFinder) valuesOf(script *project.Script, args []gdscript.Expr) (arguments []argument) {
	for _, arg := range args {
		arguments = append(arguments, argument{Value: f.model.Of(script, arg)})
	}
	return arguments
}

func attemptsOn(callees infer.Lookup, arguments []argument) (attempts []attempt) {
	if callees.Open {
		return nil
	}
	for _, callee := range callees.Members {
		attempts = append(attempts, attempt{callee, arguments})
	}
	return attempts
}

func (f *invocationFinder) addCall(script *project.Script, use gdscript.Use) {
	object, args := f.model.Receiver(script, use), use.Call.Args
	if object.Is("Callable") && slices.Contains([]string{"call", "call_deferred", "rpc"}, use.Name) {
		f.add(script, nameOf(use), "the call", f.through(object, f.valuesOf(script, args)))
		return
	}
	callees := f.model.Callees(script, use)
	if callees.Open || len(callees.Members) == 0 {
		return
	}
	arguments := f.valuesOf(script, args)
	for i, arg := range args {
		_, isLiteral := gdscript.Unparen(arg).(*gdscript.Array)
		arguments[i].converted = isLiteral && !f.isFoundAtRunTime(script, use)
	}
	f.add(script, nameOf(use), "the call", attemptsOn(callees, arguments))
	if count, calls := callsBack[use.Name]; calls && len(args) > 0 && callees.Members[0].Native != nil {
		f.add(script, args[0], use.Name+"()", f.through(arguments[0].Value, make([]argument, count)))
	}
}

// addCallByName is for object.call("name"), which a Callable's own call() looks like.
func (f *invocationFinder) addCallByName(script *project.Script, use gdscript.Use) {
	callees := f.model.Lookup(f.model.Receiver(script, use), use.Name, infer.Called)
	call, _ := use.Node.(*gdscript.Call)
	isOfObject := func(callee *infer.Member) bool { return callee.IsMethod() && callee.Owner != "Callable" }
	if use.Name != "" && !slices.ContainsFunc(callees.Members, func(callee *infer.Member) bool { return !isOfObject(callee) }) {
		f.add(script, call.Args[0], "the call", attemptsOn(callees, f.valuesOf(script, call.Args[1:])))
	}
}

// addBind is for a Callable whose caller is not known, and so may pass any number of arguments before the bound ones.
func (f *invocationFinder) addBind(script *project.Script, use gdscript.Use) {
	callable := f.model.Of(script, use.Call)
	if len(callable.Types) != 1 || callable.Types[0].Binding == nil || f.judged[callable.Types[0].Binding] {
		return
	}
	var attempts []attempt
	for count := range 1 + len(f.model.SignatureOf(callable.Types[0].Member).Params) {
		attempts = append(attempts, f.through(callable, make([]argument, count))...)
	}
	f.add(script, nameOf(use), "bind()", attempts)
}

// through lists what becomes of calling a Callable. It lists nothing unless each of its functions is known.
func (f *invocationFinder) through(callable infer.Value, passed []argument) (attempts []attempt) {
	for _, t := range callable.Solid() {
		if t.Name != "Callable" || t.Member == nil {
			return nil
		}
		arguments := passed
		for binding := t.Binding; binding != nil; binding = binding.Inner {
			f.judged[binding] = true
			var known bool
			arguments, known = f.bound(binding, arguments)
			if !known {
				return nil
			}
		}
		attempts = append(attempts, attempt{t.Member, arguments})
	}
	return attempts
}

func (f *invocationFinder) bound(binding *infer.Binding, passed []argument) (arguments []argument, known bool) {
	args := binding.Call.Args
	if gdscript.NameOf(binding.Call.Fun) == "bind" {
		return slices.Concat(passed, f.valuesOf(binding.Script, args)), true
	}
	if len(args) != 1 {
		return nil, false
	}
	dropped, known := binding.Script.Tree().Value(args[0]).(int64)
	if !known || dropped < 0 || dropped > int64(len(passed)) {
		return nil, false
	}
	return passed[:len(passed)-int(dropped)], true
}

// misfit is why an attempt fails, in the order in which the engine tests.
type misfit uint8

const (
	fits misfit = iota
	wrongCount
	wrongType
	wrongArray
)

// misfitOf also gives the position of the argument that is refused.
func misfitOf(model *infer.Model, tried attempt) (misfit, int) {
	signature := model.SignatureOf(tried.callee)
	if !signature.Takes(len(tried.arguments)) {
		return wrongCount, 0
	}
	for i, given := range tried.arguments[:min(len(tried.arguments), len(signature.Params))] {
		if model.Rejects(signature.Params[i], given.Value) {
			return wrongType, i
		}
		// The engine's own methods convert an array.
		if tried.callee.Native == nil && !given.converted && isOtherArray(model, signature.Params[i], given.Value) {
			return wrongArray, i
		}
	}
	return fits, 0
}

// failure is an invocation that fails, with the attempt that gets furthest.
type failure struct {
	invocation
	attempt
	position int
}

func (p *Pass) failures(wanted misfit) (found []failure) {
	for _, invoked := range p.invocations() {
		furthest, worst := failure{}, fits
		for _, tried := range invoked.attempts {
			why, position := misfitOf(p.Model(), tried)
			if why == fits {
				worst = fits
				break
			}
			if why > worst {
				furthest, worst = failure{invoked, tried, position}, why
			}
		}
		if worst == wanted {
			found = append(found, furthest)
		}
	}
	return found
}

// describeArgument says what is passed, and what is wanted instead.
func (f failure) describeArgument(model *infer.Model) string {
	wanted := model.SignatureOf(f.callee).Params[f.position]
	return fmt.Sprintf("%s passes %s as argument %d, but %s takes %s",
		f.caller, f.arguments[f.position].Describe(), f.position+1, f.callee.Describe(), wanted.Describe())
}
