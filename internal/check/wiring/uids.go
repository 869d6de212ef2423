package wiring

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/rules"
)

var uidInImport = regexp.MustCompile(`(?m)^uid="(uid://\w+)"`)

// checkUIDs finds a uid that two files have, and a reference whose uid leads to another file than its path.
// One whose uid leads nowhere still works: the engine then takes the path.
func (s *survey) checkUIDs() {
	holders := map[string][]string{}
	for _, file := range s.game.Files {
		if uid, holder := s.uidIn(file.Path); uid != "" && s.game.Has(holder) {
			holders[uid] = append(holders[uid], holder)
		}
	}
	for _, uid := range slices.Sorted(maps.Keys(holders)) {
		if files := slices.Compact(holders[uid]); len(files) > 1 {
			why := because(rules.DuplicateUID,
				say("A reference to one may load the other. Remove the uid from the copy, and the editor gives it a new one."),
				"%s is the uid of %s", uid, strings.Join(files, " and of "))
			why.isGuess = !s.isReferredTo(uid)
			for _, file := range files {
				s.report(why, lineOf(file, 1))
			}
		}
	}
	for _, file := range s.game.Files {
		if resource := s.game.Resources[file.Path]; resource != nil {
			for section := range resource.Tagged("ext_resource") {
				uid, byPath := section.Attrs.Get("uid").Text, s.game.Resolve(file.Path, section.Attrs.Get("path").Text)
				if byUID := holders[uid]; len(byUID) == 1 && byUID[0] != byPath && s.game.Has(byPath) {
					why := because(rules.MisleadingUID,
						say(fmt.Sprintf("The engine loads %s. If that is not meant, remove the uid from this line.", byUID[0])),
						"the path says %s, but %s is the uid of %s", byPath, uid, byUID[0])
					s.reportAs(staleReference, why, lineOf(file.Path, section.Line))
				}
			}
		}
	}
}

// isReferredTo reports whether a script, a scene, a resource or a setting names a uid.
func (s *survey) isReferredTo(uid string) bool {
	for _, resource := range s.game.Resources {
		if slices.ContainsFunc(resource.References, func(r project.Reference) bool { return r.To == uid }) {
			return true
		}
	}
	namesIt := func(setting project.Setting) bool { return strings.Contains(setting.Value, uid+`"`) }
	return slices.ContainsFunc(s.game.Settings, namesIt) || s.names.mentioned[uid]
}

// uidIn returns the uid that a file states, and the file that it is for.
func (s *survey) uidIn(name string) (uid, holder string) {
	if resource := s.game.Resources[name]; resource != nil {
		return resource.UID, name
	}
	ext := project.Ext(name)
	if ext != ".uid" && ext != ".import" {
		return "", ""
	}
	text, _ := s.game.Read(name) // what cannot be read has stopped the import
	if parts := uidInImport.FindStringSubmatch(text); parts != nil {
		text = parts[1]
	} else if ext == ".import" {
		return "", ""
	}
	return strings.TrimSpace(text), name[:len(name)-len(ext)]
}
