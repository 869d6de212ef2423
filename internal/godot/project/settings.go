package project

import (
	"fmt"
	"strings"

	"gdgate/internal/godot/scene"
	"gdgate/internal/sys/text"
)

// Setting is one entry of a file in the engine's settings format, such as project.godot.
type Setting struct {
	// Key has the section in front, as in application/config/name.
	Key string
	// Value is as written.
	Value string
	File  string
	Line  int
}

// Strings returns each string in the value.
func (s Setting) Strings() (found []string) {
	scene.ParseValue(s.Value).Each(func(v scene.Value) {
		if v.Kind == scene.String {
			found = append(found, v.Text)
		}
	})
	return found
}

// Settings are in the order of the file.
type Settings []Setting

// Get returns the last setting with the key, as the engine would, or the zero Setting.
func (all Settings) Get(key string) Setting {
	for i := len(all) - 1; i >= 0; i-- {
		if all[i].Key == key {
			return all[i]
		}
	}
	return Setting{}
}

// InEditorBuild is Get, but prefers a key with a feature tag that every editor build of the engine has, as in key.editor.
func (all Settings) InEditorBuild(key string) Setting {
	for _, setting := range all {
		tag, tagged := strings.CutPrefix(setting.Key, key+".")
		if tagged && (tag == "editor" || tag == "debug" || tag == "pc") {
			return setting
		}
	}
	return all.Get(key)
}

// ParseSettings refuses what the engine would half read without stopping.
func ParseSettings(file, source string) (Settings, error) {
	var all Settings
	var section string
	var value valueReader
	for index, line := range strings.Split(strings.TrimPrefix(source, "\uFEFF"), "\n") {
		bare := strings.TrimSpace(line)
		key, start, assigns := strings.Cut(bare, "=")
		switch {
		case !value.inString && text.IsConflictMarker(line):
			return nil, fmt.Errorf("%s:%d: has a merge conflict; resolve it and run again", file, index+1)
		case value.open():
			value.read("\n" + line)
		case bare == "" || bare[0] == ';' || bare[0] == '#':
			continue
		case bare[0] == '[' && strings.Contains(bare, "]"):
			section = bare[1:strings.Index(bare, "]")] + "/"
			continue
		case assigns && key != "":
			all = append(all, Setting{Key: section + strings.Trim(key, "\" \t"), File: file, Line: index + 1})
			value = valueReader{}
			value.read(start)
		default:
			return nil, fmt.Errorf("%s:%d: is neither a [section] nor key=value; repair the line, or restore the file", file, index+1)
		}
		all[len(all)-1].Value = strings.TrimSpace(value.text.String())
	}
	if value.open() {
		last := all[len(all)-1]
		return nil, fmt.Errorf("%s:%d: the value of %s is never closed; repair it, or restore the file", file, last.Line, last.Key)
	}
	return all, nil
}

// valueReader follows a value across lines, for as long as a string or a bracket is open.
type valueReader struct {
	text              strings.Builder
	depth             int
	inString, escaped bool
}

func (v *valueReader) open() bool { return v.inString || v.depth > 0 }

func (v *valueReader) read(text string) {
	for _, c := range []byte(text) {
		switch {
		case v.escaped:
			v.escaped = false
		case v.inString:
			v.escaped, v.inString = c == '\\', c != '"'
		case c == ';':
			return
		case c == '"':
			v.inString = true
		case c == '(' || c == '[' || c == '{':
			v.depth++
		case c == ')' || c == ']' || c == '}':
			v.depth--
		}
		v.text.WriteByte(c)
	}
}
