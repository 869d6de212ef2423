package wiring

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
	"gdgate/internal/rules"
)

var (
	loaders = set("load", "change_scene", "change_scene_to_file", "load_threaded_request", "load_interactive", "get_file_as_string", "get_file_as_bytes", "load_from_file")
	// mayBeAbsent is how a script shows that it expects some file not to be there, or makes files itself.
	mayBeAbsent = []string{
		"exists", "file_exists", "dir_exists", "ResourceSaver", "WRITE", "WRITE_READ", "save", "save_png", "save_jpg", "save_webp",
		"load_resource_pack", "take_over_path", "copy", "copy_absolute",
	}
)

func (s *survey) checkScriptPaths(code *script) {
	for _, text := range code.literals {
		if !strings.HasPrefix(text.Value, "res://") && !strings.HasPrefix(text.Value, "uid://") || strings.ContainsAny(text.Value, "%{*?\n") || isPartOfText(text) {
			continue
		}
		call, _ := text.parent.(*gdscript.Call)
		if call != nil && gdscript.NameOf(call.Fun) == "preload" && s.game.Has(s.game.Resolve("", text.Value)) {
			continue
		}
		if why := s.lackingFile(text.Value, s.isRead(code, text, call)); why != nil {
			s.reportAs(s.severityOfPath(code, text), why, code.at(text.Start))
		}
	}
}

// severityOfPath is a break for a path that is loaded, and for one that is of use only if it is loaded.
func (s *survey) severityOfPath(code *script, text literal) severity {
	if decl, ok := text.parent.(*gdscript.Decl); ok && decl.Kind != gdscript.Parameter {
		isExport := func(a *gdscript.Annotation) bool { return strings.HasPrefix(a.Name, "export") }
		if slices.ContainsFunc(decl.Annotations, isExport) {
			return guess // each scene may store another
		}
		if !slices.ContainsFunc(s.names.scripts, func(other *script) bool { return other.says(decl.Name) }) {
			return staleReference
		}
	}
	isLoaded := slices.ContainsFunc(code.uses, func(use gdscript.Use) bool {
		return (loaders[use.Name] || use.Name == "preload") && s.game.ConstantText(code.Script, use.Arg(0)) == text.Value
	})
	if isLoaded {
		return breaks
	}
	return severityOfMention(text.Value)
}

// severityOfMention is for a path with no sign of what reads it. Data may be optional, but a scene, a script or a uid is not.
func severityOfMention(reference string) severity {
	if project.IsCode(reference) || strings.HasPrefix(reference, "uid://") {
		return breaks
	}
	return guess
}

func isPartOfText(text literal) bool {
	switch parent := text.parent.(type) {
	case *gdscript.Binary, *gdscript.Selector, *gdscript.Class:
		return true
	case *gdscript.Call:
		return slices.Contains([]string{"str", "begins_with", "trim_prefix", "replace", "print"}, gdscript.NameOf(parent.Fun))
	}
	return false
}

// isRead reports whether the script needs the file to be there.
func (s *survey) isRead(code *script, text literal, call *gdscript.Call) bool {
	direct := call != nil && loaders[gdscript.NameOf(call.Fun)] &&
		(call.Receiver() == nil || gdscript.NameOf(call.Fun) != "load" || code.Tree().IsGlobal(call.Receiver(), "ResourceLoader"))
	if direct {
		// Only a test for this very file, or for a computed one, guards it.
		return !code.says("load_resource_pack", "ResourceSaver") && !slices.ContainsFunc(code.uses, func(use gdscript.Use) bool {
			return strings.HasSuffix(use.Name, "exists") && use.Call != nil && s.game.ConstantText(code.Script, use.Arg(0)) == text.Value
		})
	}
	if call != nil && gdscript.NameOf(call.Fun) == "preload" || code.says(mayBeAbsent...) || s.model.LoadsPacks() {
		return false // the type-check tells of a preload
	}
	switch project.Ext(text.Value) {
	case ".tscn", ".scn", ".gd":
		return true
	case "", ".cfg", ".ini", ".log":
		return strings.HasPrefix(text.Value, "uid://")
	}
	return code.says("load", "load_threaded_request", "get_file_as_string", "READ")
}

// lackingFile takes a res:// path or a uid. Another letter case is a fault even if the file may be absent.
func (s *survey) lackingFile(reference string, needed bool) *cause {
	name := s.game.Resolve("", reference)
	if strings.HasPrefix(reference, "uid://") {
		if s.game.Has(name) || !needed || reference == "uid://" || !s.engine.denies(hasFile, "", reference) {
			return nil
		}
		return because(rules.MissingFile, say("Its file was deleted, or got a new uid. Drag the file in again, or write its res:// path."),
			"no file has the uid %s", reference)
	}
	if s.game.Has(name) || name == "" {
		return nil
	}
	if onDisk := s.names.lowerPaths[strings.ToLower(name)]; onDisk != "" {
		return because(rules.WrongCase,
			say(fmt.Sprintf("The file is res://%s. An exported game, and Linux, will not find it under this name.", onDisk)),
			"%s differs in letter case from the file", reference)
	}
	// The engine reads files that it does not list, such as those under a .gdignore.
	if _, err := os.Stat(s.game.Abs(name)); err == nil || !needed || !filepath.IsLocal(name) || s.game.Has(name+".remap") || s.isWritten(reference) {
		return nil
	}
	return because(rules.MissingFile, func() string { return s.fileHint(name) }, "there is no file %s", reference)
}

func (s *survey) fileHint(name string) string {
	var beside []string
	for _, file := range s.game.Files {
		if path.Base(file.Path) == path.Base(name) && !s.isPlanted(file.Path) {
			return fmt.Sprintf("There is a file of that name at res://%s. Was it moved?", file.Path)
		} else if path.Dir(file.Path) == path.Dir(name) && path.Ext(file.Path) == path.Ext(name) {
			beside = append(beside, path.Base(file.Path))
		}
	}
	return rules.Suggest(path.Base(name), beside, "Restore the file, or correct the path.")
}

// checkScenePaths leaves a missing ext_resource to the type-check. On Windows and macOS, that passes one in another letter case.
func (s *survey) checkScenePaths(file string, resource *project.Resource) {
	for _, section := range resource.Sections {
		if reference := section.Attrs.Get("path").Text; section.Tag == "ext_resource" && strings.HasPrefix(reference, "res://") {
			uid := section.Attrs.Get("uid").Text
			if why := s.lackingFile(reference, false); why != nil && (uid == "" || s.lackingFile(uid, true) != nil) {
				s.report(why, lineOf(file, section.Line))
			}
		}
		if reference := section.Attrs.Get("instance_placeholder").Text; reference != "" {
			s.report(s.lackingFile(reference, !s.model.LoadsPacks()), lineOf(file, section.Line))
		}
		for _, field := range section.Props {
			if strings.HasPrefix(field.Key, "metadata/") || field.Key == "load_path" || field.Key == "resource_path" || field.Key == "__meta__" || s.testing(file) {
				continue
			}
			field.Each(func(v scene.Value) {
				if v.Kind == scene.String && isFileReference(v.Text) {
					needed := strings.HasPrefix(v.Text, "uid://") || project.IsCode(v.Text) || !s.names.testsFiles
					why := s.lackingFile(v.Text, needed && !s.model.LoadsPacks())
					s.reportAs(severityOfMention(v.Text), why, lineOf(file, int(v.Line)))
				}
			})
		}
	}
}

func isFileReference(text string) bool {
	return (strings.HasPrefix(text, "uid://") || strings.HasPrefix(text, "res://") && path.Ext(text) != "") && !strings.ContainsAny(text, "%{*?\n") && !strings.Contains(text, "::")
}

// fileSettings is the sections of project.godot whose files a running game needs. The others are the editor's, or an addon's.
var fileSettings = set(
	"application", "autoload", "autoload_prepend", "audio", "display", "gui", "internationalization", "locale", "rendering",
	"shader_globals", "xr",
)

func (s *survey) checkSettings() {
	for _, setting := range s.game.Settings {
		section, _, _ := strings.Cut(setting.Key, "/")
		obsolete := s.game.Major() != 3 && (section == "locale" || setting.Key == "rendering/environment/default_environment")
		if !fileSettings[section] || obsolete || strings.HasSuffix(setting.Key, "pot_files") || strings.Contains(setting.Key, "translation_remaps") || strings.Contains(setting.Key, "settings_override") {
			continue
		}
		for _, text := range setting.Strings() {
			if text = strings.TrimPrefix(text, "*"); isFileReference(text) {
				s.reportAs(severityOfSetting(setting.Key), s.lackingFile(text, true), lineOf(setting.File, setting.Line))
			}
		}
	}
}

// dispensable is in the keys of the settings whose files the engine replaces with its own.
var dispensable = regexp.MustCompile(`icon|boot_splash|default_bus_layout|custom_image`)

func severityOfSetting(key string) severity {
	if strings.HasPrefix(key, "autoload") || !dispensable.MatchString(key) {
		return breaks
	}
	return staleReference
}
