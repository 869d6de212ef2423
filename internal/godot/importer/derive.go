package importer

import (
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
)

var (
	uidPattern = regexp.MustCompile(`uid://[a-z0-9]+\b`)
	// classNameLine finds the keyword outside a comment.
	classNameLine = regexp.MustCompile(`^[^#]*\bclass_name\s`)
)

// hasUIDFile is true for the kinds of text file that keep their uid in a .uid file.
func hasUIDFile(name string) bool {
	ext := project.Ext(name)
	return ext == ".gd" || ext == ".gdshader" || ext == ".gdshaderinc"
}

// statesItsUID is true for the kinds of file whose uid gdgate reads by itself.
func statesItsUID(name string) bool {
	ext := project.Ext(name)
	return ext == ".tscn" || ext == ".tres" || hasUIDFile(name)
}

// deriveLists works out what an import lists for the scripts, shaders, and scenes and resources in text form.
// It is not sure where the engine would have to settle a clash, or to make sense of something malformed.
func deriveLists(game *project.Project) (derived lists, sure bool) {
	derived = newLists()
	for _, file := range game.Files {
		if !statesItsUID(file.Path) {
			continue
		}
		if !derived.addUID(game, file.Path) {
			return derived, false
		}
		if script := game.Scripts[file.Path]; script != nil && !derived.addClass(game, script) {
			return derived, false
		}
	}
	return derived, true
}

func (l lists) addUID(game *project.Project, name string) (sure bool) {
	uid := game.UIDOf(name)
	if resource := game.Resources[name]; resource != nil && !hasSoundHeader(resource) {
		return false
	}
	if uid == "" {
		return !hasUIDFile(name) || !game.Has(name+".uid")
	}
	// The engine ignores a uid that somebody has made up of other letters. Only in a .uid file would it put a new one.
	if uidPattern.FindString(uid) != uid {
		return !hasUIDFile(name) && uid != "uid://"
	}
	id := uidNumber(uid)
	_, taken := l.uids[id]
	l.uids[id] = "res://" + name
	return !taken
}

func uidNumber(uid string) uint64 { return project.UIDNumber(strings.TrimPrefix(uid, "uid://")) }

func hasSoundHeader(resource *project.Resource) bool {
	if len(resource.Sections) == 0 {
		return resource.Err == nil
	}
	header := resource.Sections[0]
	return header.Attrs.Get("uid").Text == resource.UID && (resource.Err == nil || resource.Err.Line > header.Line)
}

const classEntry = `
"base": &"%s",
"class": &"%s",
"icon": "%s",
"is_abstract": %t,
"is_tool": %t,
"language": &"GDScript",
"path": "res://%s"`

func (l lists) addClass(game *project.Project, script *project.Script) (sure bool) {
	tree := script.Tree()
	if script.ClassName == "" {
		return tree.Err == nil || !strings.Contains(script.Source, "class_name")
	}
	base, baseKnown := listedBase(game, script)
	icon, iconKnown := listedIcon(script)
	_, taken := l.classes[script.ClassName]
	isTool := gdscript.Annotated(tree.Class.Annotations, "tool")
	text := fmt.Sprintf(classEntry, base, script.ClassName, icon, script.Abstract, isTool, script.Path)
	l.classes[script.ClassName] = project.ListedClass{Base: base, Text: text}
	lineage := game.Lineage(script)
	cyclic := game.Parent(lineage[len(lineage)-1]) != nil
	return baseKnown && iconKnown && !taken && !cyclic && hasPlainHeader(script) && !strings.ContainsFunc(script.Path+icon, needsEscape)
}

func needsEscape(r rune) bool {
	return r == '"' || r == '\\' || r == utf8.RuneError || unicode.IsControl(r)
}

// hasPlainHeader reports whether a class has its annotations, then its name and base, and only then its members or a syntax error.
// An import reads no further than that header.
func hasPlainHeader(script *project.Script) bool {
	tree := script.Tree()
	named := 0
	for line := range strings.Lines(script.Source) {
		named++
		if strings.Contains(line, "class_name") && classNameLine.MatchString(line) {
			break
		}
	}
	first, last := named, named
	if base := tree.Class.Extends; base != nil {
		first = min(named, tree.Line(base.Range().Start))
		last = max(named, tree.Line(base.Range().End))
	}
	misplaced := func(annotation *gdscript.Annotation) bool {
		return tree.Line(annotation.Start) > first || script.Source[annotation.Start] != '@'
	}
	switch members := tree.Class.Members; {
	case !utf8.ValidString(script.Source), slices.ContainsFunc(tree.Class.Annotations, misplaced):
		return false
	case len(members) > 0 && tree.Line(members[0].Start) <= last:
		return false
	}
	return tree.Err == nil || tree.Err.Line > last && (tree.Class.Extends != nil || !strings.Contains(script.Source, "extends"))
}

// listedBase is the first name in the chain of extends. For the list, the engine starts even a relative
// path at res://, and leaves the base empty if no file is there.
func listedBase(game *project.Project, script *project.Script) (base string, sure bool) {
	for range len(game.Scripts) {
		switch extends := script.Tree().Class.Extends.(type) {
		case nil:
			return "RefCounted", true
		case *gdscript.Ident:
			return extends.Name, true
		case *gdscript.String:
			name := game.Resolve("", extends.Value)
			script = game.Scripts[name]
			if script == nil {
				_, err := os.Stat(game.Abs(name))
				return "", os.IsNotExist(err) && !path.IsAbs(extends.Value)
			}
			if script.Tree().Err != nil {
				return "", false
			}
		default:
			return "", script.Extends.Path == ""
		}
	}
	return "", false
}

func listedIcon(script *project.Script) (icon string, sure bool) {
	for _, annotation := range script.Tree().Class.Annotations {
		if annotation.Name != "icon" {
			continue
		}
		if len(annotation.Args) != 1 {
			return "", false
		}
		text, isText := annotation.Args[0].(*gdscript.String)
		if !isText {
			return "", false
		}
		if text.Value == "" || uidPattern.FindString(text.Value) == text.Value {
			return text.Value, true
		}
		name, fromRoot := strings.CutPrefix(text.Value, "res://")
		if !fromRoot {
			name = path.Dir(script.Path) + "/" + name
		}
		name = path.Clean(name)
		return "res://" + name, !path.IsAbs(text.Value) && !strings.Contains(name, ":") && !strings.HasPrefix(name, "..")
	}
	return "", true
}

// mayNameUnmadeUID reports whether the project names a uid that an import might yet give to a file that lacks its .uid file.
// The engine makes that uid from the file's path and content, so it can be the same as on another machine.
func mayNameUnmadeUID(game *project.Project, listed map[uint64]string) bool {
	unmade := map[string]bool{}
	for _, file := range game.Files {
		if hasUIDFile(file.Path) && game.UIDOf(file.Path) == "" {
			unmade[file.Path] = true
		}
	}
	if len(unmade) == 0 {
		return false
	}
	namesUnlisted := func(text string) bool {
		return slices.ContainsFunc(uidPattern.FindAllString(text, -1), func(uid string) bool { return listed[uidNumber(uid)] == "" })
	}
	for name, resource := range game.Resources {
		for section := range resource.Tagged("ext_resource") {
			if unmade[game.Resolve(name, section.Attrs.Get("path").Text)] && namesUnlisted(section.Attrs.Get("uid").Text) {
				return true
			}
		}
	}
	return slices.ContainsFunc(game.Settings, func(setting project.Setting) bool { return namesUnlisted(setting.Value) }) ||
		slices.ContainsFunc(game.AllScripts(), func(script *project.Script) bool { return namesUnlisted(script.Source) })
}
