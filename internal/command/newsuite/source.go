package newsuite

import (
	"fmt"
	"regexp"
	"strings"

	"gdgate/internal/godot/gdscript"
)

// write gives a suite whose tests all fail, and their names. The examples in it are comments:
// to make the subject or call it with made-up arguments could raise errors that are not the game's.
func (s style) write(of subject, name string) (source string, tests []string) {
	var bodies strings.Builder
	add := func(test, what string, example []string) {
		tests = append(tests, test)
		fmt.Fprintf(&bodies, "\n\nfunc %s() -> void:\n", test)
		for _, line := range example {
			bodies.WriteString("\t# " + line + "\n")
		}
		fmt.Fprintf(&bodies, "\t"+s.Fail+"\n", quote("write this test of "+what))
	}
	for _, function := range of.publicFunctions() {
		add("test_"+function.Name, function.Name+"()", s.example(of, function))
	}
	if len(tests) == 0 {
		setUp, receiver := s.setUp(of)
		add("test_starts", of.path, append(setUp, fmt.Sprintf(s.Equal, receiver+".some_property")))
	}
	head := "\n\nconst SUBJECT = preload(" + quote("res://"+of.path) + ")\n"
	if s.loadsLate {
		head = "\n\nconst SUBJECT: String = " + quote("res://"+of.path) + "\n"
	}
	if s.Base == "" {
		return "extends SceneTree" + head + s.plainRunner(tests, name) + bodies.String() + plainCheck, tests
	}
	return "extends " + s.Base + head + bodies.String(), tests
}

func (s style) loaded() string {
	if s.loadsLate {
		return "load(SUBJECT)"
	}
	return "SUBJECT"
}

// setUp gives the lines that make the object to test, and its name.
func (s style) setUp(of subject) (lines []string, receiver string) {
	made := fmt.Sprintf(s.Make, s.loaded()+".new"+parameters(of.function("_init")))
	switch {
	case of.autoload != "" && !s.loadsLate:
		return nil, of.autoload
	case of.autoload != "":
		made = "root.get_node(" + quote(of.autoload) + ")"
	case of.isScene && s.godot3:
		made = fmt.Sprintf(s.Add, s.loaded()+".instance()")
	case of.isScene:
		made = fmt.Sprintf(s.Add, s.loaded()+".instantiate()")
	case of.isNode:
		made = fmt.Sprintf(s.Add, s.loaded()+".new"+parameters(of.function("_init")))
	}
	return []string{"var subject = " + made}, "subject"
}

func (s style) example(of subject, function *gdscript.Decl) []string {
	lines, receiver := s.setUp(of)
	if function.Static && !of.isScene {
		lines, receiver = nil, s.loaded()
	}
	call := receiver + "." + function.Name + parameters(function)
	if returnsValue(function) {
		return append(lines, fmt.Sprintf(s.Equal, call))
	}
	return append(lines, call, fmt.Sprintf(s.Equal, receiver+".some_property"))
}

func parameters(function *gdscript.Decl) string {
	var names []string
	if function != nil {
		if body, ok := function.Value.(*gdscript.Func); ok {
			for _, param := range body.Params {
				names = append(names, param.Name)
			}
		}
	}
	return "(" + strings.Join(names, ", ") + ")"
}

func returnsValue(function *gdscript.Decl) (found bool) {
	gdscript.Inspect(function, func(n gdscript.Node) bool {
		statement, ok := n.(*gdscript.Return)
		found = found || ok && statement.Value != nil
		_, isFunc := n.(*gdscript.Func)
		return !isFunc || n == function.Value
	})
	return found
}

func (s style) plainRunner(tests []string, name string) string {
	wait := "await process_frame"
	if s.godot3 {
		wait = `yield(self, "idle_frame")`
	}
	return fmt.Sprintf(`
var checks: int = 0
var failures: int = 0


func _initialize() -> void:
	%s  # By then the autoloads are ready.
	%s()
	print("%s TEST: %%s - %%d checks" %% ["PASS" if failures == 0 else "FAIL", checks])
	quit(0 if failures == 0 else 1)
`, wait, strings.Join(tests, "()\n\t"), titleOf(name))
}

const plainCheck = `

func check(holds: bool, text: String) -> void:
	checks += 1
	print("ok " if holds else "FAIL: ", text)
	if not holds:
		failures += 1
`

var (
	testAffix = regexp.MustCompile(`^test_|_test$`)
	// opensOtherLines matches a title with which a verdict would read as a check or a skip.
	opensOtherLines = regexp.MustCompile(`^(?:SKIP|FAIL|PASS|OK)`)
)

func titleOf(name string) string {
	title := strings.ToUpper(strings.ReplaceAll(testAffix.ReplaceAllString(stemOf(name), ""), "_", " "))
	return opensOtherLines.ReplaceAllString(title, "THE $0")
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)

func quote(text string) string { return `"` + escapes.Replace(text) + `"` }
