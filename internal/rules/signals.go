package rules

import (
	"slices"
	"strconv"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
)

// signalUses has the places at which scripts emit and connect the signals that can be told.
type signalUses struct{ emits, connects []signalUse }

type signalUse struct {
	scriptUse
	signal *infer.Member
	// args leaves out the signal's name.
	args []gdscript.Expr
}

// add reports whether the call is one that emits or connects a signal.
func (s *signalUses) add(model *infer.Model, script *project.Script, use gdscript.Use) bool {
	if use.Name != "emit" && use.Name != "emit_signal" && use.Name != "connect" {
		return false
	}
	object, found := model.Receiver(script, use), signalUse{scriptUse: scriptUse{script, use}, args: use.Call.Args}
	if types := object.Solid(); len(types) == 1 && types[0].Name == "Signal" {
		found.signal = types[0].Member
	} else if name := model.Text(script, use.Arg(0)); name != "" && use.Name != "emit" {
		found.signal, found.args = onlySignal(model.Lookup(object, name, infer.Called)), found.args[1:]
	}
	switch {
	case found.signal == nil:
		return false
	case use.Name != "connect":
		s.emits = append(s.emits, found)
	case len(found.args) == 1 || len(found.args) == 2 && isPlainFlag(found.args[1]):
		s.connects = append(s.connects, found)
	}
	return true
}

func onlySignal(found infer.Lookup) *infer.Member {
	if found.Open || len(found.Members) != 1 || !found.Members[0].IsSignal() {
		return nil
	}
	return found.Members[0]
}

// isPlainFlag is true of a flag that adds no argument.
func isPlainFlag(e gdscript.Expr) bool {
	plain := []string{"CONNECT_ONE_SHOT", "CONNECT_DEFERRED", "CONNECT_PERSIST", "CONNECT_REFERENCE_COUNTED"}
	return slices.Contains(plain, gdscript.NameOf(e))
}

// handler says what becomes of the arguments that a signal passes.
type handler func(passed []argument) []attempt

// addSignals blames a connection that fits neither the signal's declaration nor any emit. Else it blames each emit that does not fit.
func (f *invocationFinder) addSignals(uses signalUses) {
	counts := map[*infer.Member][]int{}
	for _, emit := range uses.emits {
		if !slices.Contains(counts[emit.signal], len(emit.args)) {
			counts[emit.signal] = append(counts[emit.signal], len(emit.args))
		}
	}
	handlers := f.savedHandlers()
	for _, connect := range uses.connects {
		callable := f.model.Of(connect.script, connect.args[0])
		handle := func(passed []argument) []attempt { return f.through(callable, passed) }
		handlers[connect.signal] = append(handlers[connect.signal], handle)
		f.add(connect.script, connect.args[0], "the signal "+connect.signal.Name, f.expected(connect.signal, counts, handle))
	}
	for signal, all := range handlers {
		handlers[signal] = slices.DeleteFunc(all[:min(len(all), infer.MaxSources)], func(handle handler) bool {
			return !slices.ContainsFunc(f.expected(signal, counts, handle), f.succeeds)
		})
	}
	for _, emit := range uses.emits {
		arguments := f.valuesOf(emit.script, emit.args)
		for _, handle := range handlers[emit.signal] {
			f.add(emit.script, nameOf(emit.Use), "the signal "+emit.signal.Name, handle(arguments))
		}
	}
}

func (f *invocationFinder) succeeds(tried attempt) bool {
	why, _ := misfitOf(f.model, tried)
	return why == fits
}

// expected tries a handler with what the signal declares, and with each number of arguments that it is emitted with.
func (f *invocationFinder) expected(signal *infer.Member, counts map[*infer.Member][]int, handle handler) []attempt {
	var declared []argument
	for _, param := range f.model.SignatureOf(signal).Params {
		if signal.Native == nil {
			param = infer.Value{} // nothing holds an emit to the declared types
		}
		declared = append(declared, argument{Value: param})
	}
	attempts := handle(declared)
	for _, count := range counts[signal] {
		if count != len(declared) {
			attempts = append(attempts, handle(make([]argument, count))...)
		}
	}
	if signal.Native == nil && len(counts[signal]) == 0 && f.model.MayBeEmittedUnseen(signal) {
		return nil
	}
	return attempts
}

// savedHandlers has the connections of the scenes, but for those that change the arguments.
func (f *invocationFinder) savedHandlers() map[*infer.Member][]handler {
	const appendsSource = 16
	handlers := map[*infer.Member][]handler{}
	for file, resource := range f.Resources() {
		for section := range resource.Tagged("connection") {
			attr := section.Attrs.Get
			flags, _ := strconv.Atoi(attr("flags").Text)
			signal := onlySignal(f.model.Lookup(f.model.NodeIn(file, attr("from").Text), attr("signal").Text, infer.Called))
			if signal == nil || attr("binds").Kind != 0 || attr("unbinds").Kind != 0 || flags&appendsSource != 0 {
				continue
			}
			methods := f.model.Lookup(f.model.NodeIn(file, attr("to").Text), attr("method").Text, infer.Called)
			if len(methods.Members) == 1 && methods.Members[0].IsMethod() {
				handlers[signal] = append(handlers[signal], func(passed []argument) []attempt { return attemptsOn(methods, passed) })
			}
		}
	}
	return handlers
}
