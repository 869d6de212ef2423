package layers

import (
	"slices"
	"strings"

	"gdgate/internal/gdscript"
	"gdgate/internal/project"
)

// source is a script as the rules read it.
type source struct {
	*project.Script
	code []gdscript.Token
	// own holds the constants, enums, inner classes and member variables that hide a global name.
	own      map[string]bool
	mentions []mention
}

// mention is a use of a name, written out or handed to the engine as a string.
type mention struct {
	// name is "" for a class or singleton that is chosen at run time.
	name string
	// member means that it follows a dot, and owner is the name before that dot, if it is one.
	member bool
	owner  string
	at     int
	line   int
}

var (
	declarers = []string{"var", "const", "func", "signal", "class", "class_name", "enum", "for"}
	// dynamicCalls take the name of a method or property as a string.
	dynamicCalls = []string{"call", "callv", "call_deferred", "Callable", "funcref", "get", "set", "class_call_static"}
)

func read(script *project.Script) source {
	s := source{Script: script, code: script.Code(), own: map[string]bool{}}
	inEnum := false
	for i, token := range s.code {
		before := s.at(i - 1)
		inEnum = token.Is("enum") && !before.Is(".") || inEnum && !token.Is("}")
		switch {
		case token.Kind != gdscript.Name:
		case slices.ContainsFunc(declarers, before.Is) || inEnum && (before.Is("{") || before.Is(",")):
			atTop := before.Column == 0 && slices.ContainsFunc([]string{"var", "const", "class", "enum"}, before.Is)
			s.own[token.Text] = s.own[token.Text] || atTop
		default:
			s.mention(i)
		}
	}
	s.mentions = slices.DeleteFunc(s.mentions, func(m mention) bool { return !m.member && s.own[m.name] && s.at(m.at).Text == m.name })
	return s
}

func (s *source) at(index int) gdscript.Token { return gdscript.At(s.code, index) }

func (s *source) mention(i int) {
	written := mention{name: s.code[i].Text, member: s.at(i - 1).Is("."), at: i, line: s.code[i].Line}
	if written.member && s.at(i-2).Kind == gdscript.Name {
		written.owner = s.at(i - 2).Text
	}
	s.mentions = append(s.mentions, written)
	handed := mention{at: i, line: written.line}
	arguments := s.arguments(i)
	if slices.Contains(dynamicCalls, written.name) {
		for _, argument := range arguments[:min(2, len(arguments))] {
			if name, whole := s.text(argument); whole && (name == "get_singleton" || written.name != "get" && written.name != "set" || written.owner == "Engine") {
				s.mentions = append(s.mentions, mention{name: name, member: true, owner: written.owner, at: i, line: written.line})
				if name == "get_singleton" {
					s.mentions = append(s.mentions, handed)
				}
				break
			}
		}
	}
	switch {
	case written.name == "ClassDB" && !written.member && !s.at(i+1).Is("."):
	case written.name == "get_singleton" || written.owner == "ClassDB":
		if len(arguments) > 0 {
			if name, whole := s.text(arguments[0]); whole {
				handed.name = name
			}
		}
	default:
		return
	}
	// ClassDB fetched by name could be asked for any class, out of sight.
	if handed.name == "ClassDB" || handed.name == "Engine" {
		s.mentions = append(s.mentions, mention{at: i, line: written.line})
	}
	s.mentions = append(s.mentions, handed)
}

// arguments splits what the name at index is called with. It is empty if that is nothing, or no call.
func (s *source) arguments(index int) [][]gdscript.Token {
	if !s.at(index + 1).Is("(") {
		return nil
	}
	var all [][]gdscript.Token
	start, depth := index+2, 0
	for i := start; i < len(s.code) && depth >= 0; i++ {
		token := s.code[i]
		depth += token.Nesting()
		if depth < 0 || depth == 0 && token.Is(",") {
			if i > start {
				all = append(all, s.code[start:i])
			}
			start = i + 1
		}
	}
	return all
}

// text works out a sum of strings and of the script's string constants. If there is more to the
// expression than that, whole is false and text is only how the value must start.
func (s *source) text(expression []gdscript.Token) (text string, whole bool) {
	return s.sum(expression, 8)
}

func (s *source) sum(expression []gdscript.Token, depth int) (text string, whole bool) {
	if slices.ContainsFunc(expression, func(t gdscript.Token) bool { return t.Is("if") }) {
		return "", false
	}
	for i := 0; i < len(expression); i += 2 {
		part, known := expression[i].Value(), expression[i].Kind == gdscript.String
		if expression[i].Kind == gdscript.Name && depth > 0 {
			part, known = s.sum(s.constant(expression[i].Text), depth-1)
		}
		switch next, then := gdscript.At(expression, i+1), gdscript.At(expression, i+2); {
		case known && next.Kind == 0:
			return text + part, true
		case known && next.Is("+"):
			text += part
		case next.Is("%") || next.Is(".") && then.Is("format"):
			return text + part[:strings.IndexAny(part+"%", "%{")], false
		case next.Is(".") && then.Is("path_join"), !known && (next.Kind == 0 || next.Is("+")):
			return text + part, false
		default:
			return text, false
		}
	}
	return text, false
}

// constant returns the value of the script's one constant of that name.
func (s *source) constant(name string) (value []gdscript.Token) {
	for i, token := range s.code {
		if token.Text != name || !s.at(i-1).Is("const") && !s.at(i-1).Is("var") {
			continue
		}
		if value != nil || s.at(i-1).Is("var") {
			return nil
		}
		line := s.code[i:]
		if end := slices.IndexFunc(line, func(t gdscript.Token) bool { return t.Kind == gdscript.Newline }); end >= 0 {
			line = line[:end]
		}
		value = line[1+slices.IndexFunc(line, func(t gdscript.Token) bool { return t.Is("=") || t.Is(":=") }):]
	}
	return value
}
