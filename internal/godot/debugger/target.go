package debugger

import (
	"maps"
	"slices"
	"sort"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

// target is the lines of a script, in three rings. Setting a breakpoint costs about as much as stopping
// at one, so a ring gets its breakpoints only once the ring around it has been entered.
type target struct {
	// doors are lines of which one runs before any other of the script.
	doors []int
	// entries are the first line of each function, and the lines outside functions.
	entries []int
	// bodies has the other lines of each function, by its first.
	bodies map[int][]int
	// onLoad are the doors that loading the script is enough to run.
	onLoad []int
}

func newTarget(game *project.Project, script *project.Script) *target {
	t := &target{bodies: map[int][]int{}}
	file := script.Tree()
	statements := OutlineOf(file).Statements
	inBody := make([]bool, len(statements))
	var addClass func(*gdscript.Class)
	addClass = func(class *gdscript.Class) {
		built := t.addMembers(file, class) && !callsWhileBuilt(game, project.Type{Script: script, Class: class})
		eachFunction(class, func(member *gdscript.Decl, name string, f *gdscript.Func) {
			entry := firstLine(file, f.Body.Stmts)
			if entry == 0 {
				return
			}
			if member.Static || !built {
				t.doors = append(t.doors, entry)
			}
			if name == "_static_init" {
				t.onLoad = append(t.onLoad, entry)
			}
			i := sort.Search(len(statements), func(i int) bool { return statements[i].Start >= f.Body.Start })
			for ; i < len(statements) && statements[i].Start < f.Body.End; i++ {
				if line := statements[i].Line; line != entry {
					t.bodies[entry], inBody[i] = append(t.bodies[entry], line), true
				}
			}
		})
		for _, inner := range class.Inner {
			addClass(inner)
		}
	}
	addClass(file.Class)
	for i, statement := range statements {
		if !inBody[i] {
			t.entries = append(t.entries, statement.Line)
		}
	}
	return t
}

// addMembers reports whether the class has a line that runs whenever an instance is made.
func (t *target) addMembers(file *gdscript.File, class *gdscript.Class) (built bool) {
	var loaded, ready bool
	for _, member := range class.Members {
		seen := &built
		if member.Static {
			seen = &loaded
		} else if gdscript.Annotated(member.Annotations, "onready") {
			seen = &ready
		}
		if !hasFirstValue(member) || *seen {
			continue
		}
		*seen, t.doors = true, append(t.doors, stopLine(file, member))
		if member.Static {
			t.onLoad = append(t.onLoad, stopLine(file, member))
		}
	}
	return built
}

// callsWhileBuilt reports whether the first value of an inherited member may call a function, which
// the class could override. That would run before the class's own members get their values.
func callsWhileBuilt(game *project.Project, class project.Type) (calls bool) {
	for _, ancestor := range game.Ancestry(class) {
		for _, member := range ancestor.Class.Members {
			if ancestor.Class == class.Class || !hasFirstValue(member) {
				continue
			}
			gdscript.Inspect(member.Value, func(n gdscript.Node) bool {
				if name, ok := n.(*gdscript.Ident); ok {
					decl, _ := game.DeclOf(ancestor.Script, name)
					calls = calls || name.Name == "self" || decl != nil && (decl.Kind == gdscript.Function || decl.Property != nil)
				}
				return !calls
			})
		}
	}
	return calls
}

func (t *target) lines() []int {
	all := slices.Concat(append(slices.Collect(maps.Values(t.bodies)), t.entries)...)
	slices.Sort(all)
	return slices.Compact(all)
}
