package layers

import (
	"fmt"
	"slices"
	"strings"

	"gdgate/internal/gdscript"
	"gdgate/internal/plan"
	"gdgate/internal/project"
)

const mayUseRule = "may_use"

var (
	loadingMethods = []string{"load_threaded_request", "load_threaded_get", "load_interactive", "change_scene_to_file", "change_scene"}
	nodeGetters    = []string{"get_node", "get_node_or_null", "has_node"}
)

// use is a file that a script names, and how.
type use struct {
	file, how string
	line      int
}

func (j judge) uses(layer plan.Layer, s source) []breach {
	if !layer.Confined {
		return nil
	}
	var breaches []breach
	used := j.named(s)
	for _, m := range s.mentions {
		if !s.loads(m) {
			continue
		}
		files, known := j.loaded(s, m)
		if !known {
			breaches = append(breaches, breach{mayUseRule, m.line, "loads a path that is known only at run time, so it could use any layer",
				`Start the path with a fixed folder, as in "res://data/" + name, or have the caller hand over what is loaded.`})
		}
		if at := slices.IndexFunc(files, func(file string) bool { return !j.allows(layer, file) }); at >= 0 {
			used = append(used, use{files[at], m.name, m.line})
		}
	}
	return append(breaches, j.forbidden(layer, used)...)
}

// named finds the files that a script uses by extends, a class name or an autoload.
func (j judge) named(s source) []use {
	var used []use
	for _, m := range s.mentions {
		if class := j.game.Classes[m.name]; class != nil && !m.member {
			used = append(used, use{class.Path, "the class " + m.name, m.line})
		} else if file, ok := j.autoloads[m.name]; ok && !m.member {
			used = append(used, use{file, "the autoload " + m.name, m.line})
		}
	}
	for i, token := range s.code {
		if token.Is("extends") && s.at(i+1).Kind == gdscript.String {
			used = append(used, use{j.game.Resolve(s.Path, s.at(i+1).Value()), "extends", token.Line})
		}
		if name := s.underRoot(i); j.autoloads[name] != "" {
			used = append(used, use{j.autoloads[name], "the autoload " + name, token.Line})
		}
	}
	return used
}

// underRoot names the child of the tree's root that the token at index fetches, or is "".
func (s *source) underRoot(index int) string {
	token, path := s.code[index], ""
	if token.Kind == gdscript.NodePath {
		if path = token.Text[1:]; strings.ContainsAny(path, `"'`) {
			path = gdscript.Token{Kind: gdscript.String, Text: path}.Value()
		}
	} else if arguments := s.arguments(index); slices.ContainsFunc(nodeGetters, token.Is) && len(arguments) > 0 {
		if path, _ = s.text(arguments[0]); s.at(index-1).Is(".") && s.at(index-2).Is("root") && !strings.HasPrefix(path, "/") {
			path = "/root/" + path
		}
	}
	if rest, ok := strings.CutPrefix(path, "/root/"); ok {
		name, _, _ := strings.Cut(rest, "/")
		return name
	}
	return ""
}

// loads tells the engine's loaders from such methods as ConfigFile.load.
func (s *source) loads(m mention) bool {
	if !m.member {
		return m.name == "preload" || m.name == "load" && (s.at(m.at+1).Is("(") || s.at(m.at-1).Is("(") || s.at(m.at+1).Is("."))
	}
	return m.name == "load" && m.owner == "ResourceLoader" || slices.Contains(loadingMethods, m.name) && !slices.Contains(s.Functions, m.name) && s.at(m.at).Text == m.name
}

// loaded lists the files of the project that a loader may be given.
func (j judge) loaded(s source, m mention) (files []string, known bool) {
	arguments := s.arguments(m.at)
	if len(arguments) == 0 || s.at(m.at).Text != m.name {
		return nil, false
	}
	path, whole := s.text(arguments[0])
	prefix, inProject := strings.CutPrefix(path, "res://")
	switch {
	case strings.HasPrefix(path, "user://"):
		return nil, true
	case whole && m.name != "preload" && !strings.Contains(path, "://"):
		return []string{j.game.Resolve("", path)}, true // only preload starts from the script's folder
	case whole:
		return []string{j.game.Resolve(s.Path, path)}, true
	case !inProject || strings.Contains(prefix, ".."):
		return nil, false
	}
	for _, file := range j.game.Files {
		if strings.HasPrefix(file.Path, prefix) {
			files = append(files, file.Path)
		}
	}
	return files, true
}

// resource holds a scene or resource to may_use, by the files that it names.
func (j judge) resource(layer plan.Layer, name string, resource *project.Resource) []breach {
	if !layer.Confined || !layer.Paths.Match(name) {
		return nil
	}
	var used []use
	text := ""
	for _, reference := range resource.References {
		if file := j.game.Resolve(name, reference); j.game.Has(file) && !j.allows(layer, file) {
			if text == "" {
				text, _ = j.game.Read(name) // without it the finding is placed at the first line
			}
			used = append(used, use{file, "a reference", 1 + strings.Count(text[:max(0, strings.Index(text, `"`+reference))], "\n")})
		}
	}
	return j.forbidden(layer, used)
}

// allows lets an asset that is in no layer pass. Code in no layer could lead anywhere, so it does not.
func (j judge) allows(layer plan.Layer, file string) bool {
	homes := j.homes(file)
	if len(homes) == 0 {
		return !project.IsCode(file) && project.Ext(file) != ".cs"
	}
	return slices.ContainsFunc(homes, func(home string) bool { return home == layer.Name || slices.Contains(layer.MayUse, home) })
}

func (j judge) homes(file string) []string {
	var names []string
	for _, layer := range j.layers {
		if layer.Paths.Match(file) && file != "" {
			names = append(names, layer.Name)
		}
	}
	return names
}

func (j judge) forbidden(layer plan.Layer, used []use) []breach {
	var breaches []breach
	for _, u := range used {
		if j.allows(layer, u.file) {
			continue
		}
		where, hint := "which is in no layer", "Put that file in a layer, and name the layer in may_use."
		if homes := j.homes(u.file); len(homes) > 0 {
			where, hint = "of the layer "+strings.Join(homes, " and "), "Turn the dependency round, or name that layer in may_use."
		}
		breaches = append(breaches, breach{mayUseRule, u.line, fmt.Sprintf("may not use %s, %s (by %s)", u.file, where, u.how), hint})
	}
	return breaches
}
