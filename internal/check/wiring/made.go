package wiring

import (
	"regexp"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

// made is the names of one kind, such as groups, that the project defines or may make at run time.
type made struct {
	// exact is the names that are written where they are made, and likely those that may get there.
	exact, likely map[string]bool
	patterns      map[string]*regexp.Regexp
	// computers is the scripts that make a name of which nothing can be told.
	computers map[*project.Script]bool
	// fromData means that one of those, outside the addons, also reads files.
	fromData bool
}

func newMade() *made {
	return &made{exact: map[string]bool{}, likely: map[string]bool{}, patterns: map[string]*regexp.Regexp{}, computers: map[*project.Script]bool{}}
}

func (m *made) has(name string) bool {
	for _, pattern := range m.patterns {
		if pattern.MatchString(name) {
			return true
		}
	}
	return m.exact[name] || m.likely[name]
}

// add takes in what an expression can be. If that is anything, it may be any string that its script has.
func (m *made) add(game *project.Project, code *script, e gdscript.Expr) {
	if name := game.ConstantText(code.Script, e); name != "" {
		m.exact[name] = true
		return
	}
	if m.addPattern(code.Tree().Origin(e)) || m.computers[code.Script] {
		return
	}
	m.computers[code.Script] = true
	m.fromData = m.fromData || !project.InAddons(code.Path) && code.says("JSON", "ConfigFile", "FileAccess", "File", "parse_json")
	for _, text := range code.literals {
		if _, joined := text.parent.(*gdscript.Binary); joined || placeholder.MatchString(text.Value) {
			m.addPattern(text.parent)
		}
		if !isAskedFor(text) {
			m.likely[text.Value] = true
		}
	}
}

var (
	placeholder = regexp.MustCompile(`%[-+\d.*]*[a-zA-Z]|\{\w*\}`)
	letters     = regexp.MustCompile(`\pL\pL|\pL\x00|\x00\pL`)
)

// addPattern is false for an expression with too little fixed text to tell names by.
func (m *made) addPattern(e gdscript.Expr) bool {
	const gap = "\x00"
	var shape func(e gdscript.Node) string
	shape = func(e gdscript.Node) (text string) {
		switch e := gdscript.Unparen(e).(type) {
		case *gdscript.String:
			return placeholder.ReplaceAllString(e.Value, gap)
		case *gdscript.Binary:
			if e.Op.Is("+") {
				return shape(e.X) + shape(e.Y)
			} else if e.Op.Is("%") {
				return shape(e.X)
			}
		case *gdscript.Selector:
			if e.Name == "format" {
				return shape(e.X)
			}
		case *gdscript.Call:
			if name := gdscript.NameOf(e.Fun); name != "str" && name != "StringName" && name != "String" {
				return shape(e.Fun)
			}
			for _, arg := range e.Args {
				text += shape(arg)
			}
			return text
		}
		return gap
	}
	text := shape(e)
	if !letters.MatchString(text) || !strings.Contains(text, gap) {
		return false
	}
	pattern, err := regexp.Compile("^" + strings.ReplaceAll(regexp.QuoteMeta(text), gap, ".*") + "$")
	if err == nil {
		m.patterns[text] = pattern
	}
	return err == nil
}

// isAskedFor is true of a string that only looks something up, and so is no sign that it exists.
func isAskedFor(text literal) bool {
	switch parent := text.parent.(type) {
	case *gdscript.Call:
		name := gdscript.NameOf(parent.Fun)
		return name == "get_node" || name == "event_is_action" ||
			testers[name] || actionArgs[name] != 0 || groupArg[name] != 0 || playing[name]
	case *gdscript.Binary:
		return parent.Op.Is("==", "!=")
	}
	return false
}
