package project

import (
	"fmt"
	"strings"

	"gdgate/internal/godot/scene"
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
	read, fault := scene.ReadSettings(source)
	if fault != nil {
		return nil, fmt.Errorf("%s:%d: %s", file, fault.Line, fault.Message)
	}
	all := make(Settings, len(read))
	for i, setting := range read {
		all[i] = Setting{Key: setting.Key, Value: setting.Value, File: file, Line: setting.Line}
	}
	return all, nil
}
