package shipped

import (
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

// namesUsedIn leaves out a name that a function uses only within itself.
func namesUsedIn(game *project.Project) map[string]bool {
	names := map[string]bool{}
	for _, script := range game.AllScripts() {
		script.Tree().EachUse(func(use gdscript.Use) {
			if !names[use.Name] {
				namesake := script.Tree().ClassAt(use.At).Member(use.Name)
				names[use.Name] = namesake == nil || !holds(namesake.Span, use.At)
			}
		})
	}
	return names
}

// compile needs what a script does not load without, wherever it stands.
func (t *tracer) compile(script *project.Script) {
	t.skipped[script] = t.build.skippedIn(t.Project, script)
	gdscript.Walk(script.Tree().Class, func(n gdscript.Node, above []gdscript.Node) bool {
		if need, found := t.compiledWith(script, n, above); found {
			t.need(need, false)
		}
		return true
	})
}

// compiledWith knows a class that is named, a preload, and a base that is given by its path.
func (t *tracer) compiledWith(script *project.Script, n gdscript.Node, above []gdscript.Node) (need Need, found bool) {
	var file, by string
	switch n := n.(type) {
	case *gdscript.Ident:
		if class := t.Project.Classes[n.Name]; class != nil && n.Decl == nil {
			file, by = class.Path, n.Name
		}
	case *gdscript.Call:
		if gdscript.NameOf(n.Fun) == "preload" && len(n.Args) == 1 {
			file = t.resolveFrom(script, n.Args[0])
		}
	case *gdscript.String:
		if isBase(above) {
			file = t.resolveFrom(script, n)
		}
	}
	if file == "" || file == script.Path || !t.Project.Has(file) {
		return Need{}, false
	}
	return Need{From: script.Path, Line: lineOf(script, n), Way: Compiled, Files: []string{file}, By: by}, true
}

func isBase(above []gdscript.Node) bool {
	for _, holder := range slices.Backward(above) {
		if _, isMember := holder.(*gdscript.Selector); !isMember {
			_, isClass := holder.(*gdscript.Class)
			return isClass
		}
	}
	return false
}

func (t *tracer) resolveFrom(script *project.Script, e gdscript.Expr) string {
	text, whole := t.Project.StringValue(script, e)
	switch {
	case !whole:
		return ""
	case isPath(text):
		return t.resolve(text)
	}
	return t.Project.Resolve(script.Path, text)
}

func lineOf(script *project.Script, n gdscript.Node) int {
	return script.LinesAbove + script.Tree().LineOf(n)
}

// calledByEngine matches the callbacks that scripts call too, as in super._ready().
var calledByEngine = regexp.MustCompile(
	`^_(?:init|ready|(?:enter|exit)_tree|(?:physics_)?process|(?:\w+_)?input|notification|draw|get|set|to_string|pressed|toggled)$`)

// runClass runs a function, a constant or a text only once running code names it, so that what only a plugin or a test calls stays out.
func (t *tracer) runClass(script *project.Script, class *gdscript.Class) {
	if class.Extends != nil {
		t.runCode(script, class.Extends, class)
	}
	for _, member := range class.Members {
		run := func() {
			t.runningMembers[member] = !t.doubting
			t.runCode(script, member, class)
		}
		inner, isClass := member.Value.(*gdscript.Class)
		_, isText := member.Value.(*gdscript.String)
		switch {
		case isClass:
			t.onceNamed(member.Name, func() { t.runClass(script, inner) })
		case isInspectorButton(script, member):
		case member.Kind == gdscript.Constant:
			t.onceNamed(member.Name, run)
		case member.Kind == gdscript.Function && !calledByEngine.MatchString(member.Name), isText && member.Property == nil:
			t.onceUsed(member.Name, run)
		default:
			run()
		}
	}
}

// isInspectorButton also knows the older form: an exported flag of a tool script, with a setter that does the work.
func isInspectorButton(script *project.Script, member *gdscript.Decl) bool {
	tree := script.Tree()
	isFlag := gdscript.NameOf(member.Type) == "bool" || gdscript.NameOf(member.Value) == "false"
	isSwitch := isFlag && member.Property != nil && gdscript.Annotated(member.Annotations, "export")
	return gdscript.Annotated(member.Annotations, "export_tool_button") || isSwitch && gdscript.Annotated(tree.Class.Annotations, "tool")
}

func (t *tracer) runCode(script *project.Script, code, holder gdscript.Node) {
	// Only the widest expression that gives a path counts, and not its parts.
	var readUpTo int32
	gdscript.Walk(code, func(n gdscript.Node, above []gdscript.Node) bool {
		if slices.Contains(t.skipped[script], n.Range()) {
			return false
		}
		if len(above) <= 1 {
			above = append([]gdscript.Node{holder}, above...)
		}
		t.noteName(n)
		if need, found := t.compiledWith(script, n, above); found {
			t.use(need.Files[0], need, true)
			readUpTo = max(readUpTo, n.Range().End)
		}
		if n.Range().Start >= readUpTo && t.readPath(script, n, above[len(above)-1]) {
			readUpTo = n.Range().End
		}
		return true
	})
}

func (t *tracer) noteName(n gdscript.Node) {
	switch n := n.(type) {
	case *gdscript.String:
		t.name(n.Value)
	case *gdscript.Ident, *gdscript.Selector:
		t.name(gdscript.NameOf(n))
	}
}

// The calls that are given a path, by what they do with it.
var (
	openers = strings.Fields(`load load_threaded_request load_threaded_get load_interactive change_scene_to_file change_scene
		open open_compressed open_encrypted open_encrypted_with_pass get_file_as_string get_file_as_bytes load_from_file
		get_files_at list_directory`)
	askers = strings.Fields(`exists file_exists dir_exists dir_exists_absolute`)
	// bystanders only compare a path, show it or write to it.
	bystanders = regexp.MustCompile(`^(?:print\w*|push_(?:error|warning)|assert|begins_with|ends_with|contains|has|find|replace|` +
		`trim_\w+|save\w*|make_dir\w*|remove\w*|take_over_path|load_resource_pack)$`)
	// ending finds what follows the last placeholder, if that has a file's extension.
	ending = regexp.MustCompile(`(?:^|%[-+.\d]*[a-z]|\})([^%{}]*\.\w+)$`)
)

// readPath needs the files that an expression names. It returns false if the expression is no path.
func (t *tracer) readPath(script *project.Script, e, holder gdscript.Node) bool {
	switch e.(type) {
	case *gdscript.String, *gdscript.Ident, *gdscript.Selector, *gdscript.Binary, *gdscript.Call, *gdscript.Paren, *gdscript.Index:
	default:
		return false
	}
	text, whole := t.Project.StringValue(script, e)
	need := Need{From: script.Path, Way: Named}
	callee := calleeOf(holder, e)
	if slices.Contains(openers, callee) {
		need.Way = Opened
	}
	if slices.Contains(askers, callee) && whole {
		t.asked[t.resolve(text)] = true
	} else if slices.Contains(askers, callee) {
		t.asking[script.Path] = true
	}
	isRelative := need.Way == Opened && whole && !strings.Contains(text, ":") && t.Project.Has(t.resolve(text))
	if !isPath(text) && !isRelative {
		return false
	}
	need.Line = lineOf(script, e)
	switch {
	case bystanders.MatchString(callee) || isIdle(holder, whole):
	case whole:
		t.needPath(need, text, true)
	default:
		t.needMatches(need, strings.TrimPrefix(text, "res://"), EndingOf(e))
	}
	return true
}

// calleeOf names the function of which an expression is an argument, or is "".
func calleeOf(holder, e gdscript.Node) string {
	if call, isCall := holder.(*gdscript.Call); isCall && call.Fun != e {
		return gdscript.NameOf(call.Fun)
	}
	return ""
}

// isIdle is true of a path that is compared or written to, and of the value of a constant, which counts where it is used.
func isIdle(holder gdscript.Node, whole bool) bool {
	switch holder := holder.(type) {
	case *gdscript.Decl:
		return holder.Kind == gdscript.Constant && whole
	case *gdscript.Binary:
		return holder.Op.Is("==", "!=", "in", "not in")
	case *gdscript.Arm, *gdscript.Annotation:
		return true
	case *gdscript.Call:
		return len(holder.Args) > 1 && strings.HasPrefix(gdscript.NameOf(holder.Args[1]), "WRITE")
	}
	return false
}

// EndingOf is how a path that is put together ends, as in .txt or /main.gd, or "" if that is not written out.
func EndingOf(path gdscript.Expr) string { return endingIn(lastText(path)) }

func endingIn(text string) string {
	if parts := ending.FindStringSubmatch(text); parts != nil {
		return parts[1]
	}
	return ""
}

// lastText is the literal with which the text of an expression ends, or "".
func lastText(e gdscript.Expr) string {
	switch e := gdscript.Unparen(e).(type) {
	case *gdscript.String:
		return e.Value
	case *gdscript.Binary:
		if e.Op.Is("%") {
			return lastText(e.X)
		}
		return lastText(e.Y)
	case *gdscript.Call:
		if method, isMethod := e.Fun.(*gdscript.Selector); isMethod && method.Name == "format" {
			return lastText(method.X)
		}
		if len(e.Args) > 0 {
			return lastText(e.Args[len(e.Args)-1])
		}
	}
	return ""
}
