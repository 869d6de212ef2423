package typecheck

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"gdgate/internal/executor"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
)

// A host is the engine class of an object that carries a script. It may descend from the class that the
// script extends, as when a Button carries a script that extends Control, and then its methods can be called.
// Only hosts that the project gives some sign of count: else a lost play() or start() would never be flagged.
const anyHost = "*"

func callKey(report placed) string { return report.At.File + " " + report.Message }

// answeredByHosts finds the calls to unknown methods that a host has. It starts the engine only if there is something to ask.
func (c checker) answeredByHosts(ctx context.Context, known symbols, calls []placed) map[string]bool {
	run := &engineRun{name: c.logName() + "-classes", limit: c.Executor.Timeout}
	askers, seen, hostsOf := map[string][]string{}, map[string]bool{}, map[project.Type][]string{}
	for _, report := range calls {
		parts := unknownMethod.FindStringSubmatch(report.Message)
		file, _, _ := strings.Cut(report.At.File, "::")
		if parts == nil || seen[callKey(report)] || !c.judges(file) {
			continue
		}
		seen[callKey(report)] = true
		for _, class := range known.classesNamed(parts[2]) {
			if _, done := hostsOf[class]; !done {
				hostsOf[class] = known.hostsOf(class)
			}
			for _, host := range slices.Concat(hostsOf[class], known.classesTestedIn(strings.TrimPrefix(file, "res://"))) {
				if base := known.nativeBase(class); host != base {
					question := fmt.Sprint(base, " ", host, " ", parts[1])
					if askers[question] = append(askers[question], callKey(report)); len(askers[question]) == 1 {
						run.questions = append(run.questions, question)
					}
				}
			}
		}
	}
	answered := map[string]bool{}
	if len(run.questions) > 0 {
		// If this engine run fails, nothing is answered and the calls stay red.
		work := executor.Work{Name: executor.Checks + run.name, Settings: fmt.Sprint(run.questions, c.Executor.StandInScene)}
		run.confirmed, _ = executor.Reuse(c.Executor, work, func(r executor.Executor) ([]int, bool) {
			r.Pool.Do(ctx, func() { run.load(ctx, r) })
			return run.confirmed, run.done
		})
	}
	for at, question := range run.questions {
		if slices.Contains(run.confirmed, at) {
			for _, key := range askers[question] {
				answered[key] = true
			}
		}
	}
	return answered
}

// classesNamed takes a type as the engine's messages name it.
func (s symbols) classesNamed(name string) (classes []project.Type) {
	autoload := s.game.Autoloads()[name]
	for _, script := range s.game.AllScripts() {
		class := script.Tree().Class
		if script.ClassName == name || script.Path == autoload || "res://"+script.Path == name {
			classes = append(classes, project.Type{Script: script, Class: class})
		}
		for _, inner := range class.Inner {
			if inner.Name == name || "res://"+script.Path+"::"+inner.Name == name {
				classes = append(classes, project.Type{Script: script, Class: inner})
			}
		}
	}
	return classes
}

func (s symbols) nativeBase(class project.Type) string {
	line := s.game.Ancestry(class)
	return cmp.Or(gdscript.NameOf(line[len(line)-1].Class.Extends), "RefCounted")
}

// hostsOf lists the hosts of a class, and of those that descend from it.
func (s symbols) hostsOf(class project.Type) (hosts []string) {
	isOfClass := func(t project.Type) bool { return slices.Contains(s.game.Ancestry(t), class) }
	for _, script := range s.game.AllScripts() {
		if s.attachesAtRunTime(script, isOfClass) {
			return []string{anyHost}
		}
	}
	for name, resource := range s.game.Resources {
		isScript := func(reference string) bool {
			script := s.game.Scripts[s.game.Resolve(name, reference)]
			return script != nil && isOfClass(project.Type{Script: script, Class: script.Tree().Class})
		}
		hosts = append(hosts, hostsIn(resource.File, isScript)...)
	}
	slices.Sort(hosts)
	return slices.Compact(hosts)
}

// attachesAtRunTime takes a script that is not known for any, except in an addon: test frameworks attach their doubles so.
func (s symbols) attachesAtRunTime(script *project.Script, isOfClass func(project.Type) bool) (found bool) {
	script.Tree().EachUse(func(use gdscript.Use) {
		var attached gdscript.Expr
		if use.Name == "set_script" {
			attached = use.Arg(0)
		} else if use.Name == "script" && use.Receiver != nil && use.Through != "[]" {
			attached = use.Assigned
		}
		if attached != nil && gdscript.NameOf(attached) != "null" {
			t := s.game.TypeOf(script, attached)
			found = found || isOfClass(t) || t.Class == nil && !project.InAddons(script.Path)
		}
	})
	return found
}

// hostsIn lists the types of the nodes and resources in a file that carry a script.
func hostsIn(file *scene.File, isScript func(reference string) bool) (hosts []string) {
	for _, section := range file.Sections {
		script := file.External(section.Props.Get("script"))
		if script == nil || !isScript(script.Attrs.Get("path").Text) && !isScript(script.Attrs.Get("uid").Text) {
			continue
		}
		if section.Tag == "resource" {
			section = file.Sections[0]
		}
		// A node with no type comes from another scene.
		hosts = append(hosts, cmp.Or(section.Attrs.Get("type").Text, anyHost))
	}
	return hosts
}

// classesTestedIn lists the classes that a file tests for, with is or is_class.
func (s symbols) classesTestedIn(file string) (names []string) {
	for _, script := range s.scriptsIn(file) {
		gdscript.Inspect(script.Tree().Class, func(n gdscript.Node) bool {
			if test, ok := n.(*gdscript.Binary); ok && test.Op.Is("is", "is not") {
				names = append(names, gdscript.NameOf(test.Y))
			} else if call, ok := n.(*gdscript.Call); ok && gdscript.NameOf(call.Fun) == "is_class" && len(call.Args) == 1 {
				name, _ := s.game.StringValue(script, call.Args[0])
				names = append(names, name)
			}
			return true
		})
	}
	return names
}
