package suites

import (
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/godot/deps"
	"gdgate/internal/godot/project"
)

var endsATest = regexp.MustCompile(`\b(?:quit|assert)\b|\bOS\.kill\b|NOTIFICATION_WM_(?:CLOSE|QUIT)_REQUEST`)

// canEnd reports whether anything that a scene runs could quit or print a verdict. When in doubt, it could.
// Of the game's own scripts further off only a verdict counts, since most games have a menu that quits.
func (d discovery) canEnd(scene string) bool {
	starts := []string{scene}
	for _, file := range d.project.Autoloads() {
		if ofTesting.MatchString(file) {
			starts = append(starts, file)
		}
	}
	if resource := d.project.Resources[scene]; resource != nil && slices.ContainsFunc(resource.References, func(r project.Reference) bool {
		return project.Ext(r.To) == ".gd" && !d.project.Has(d.project.Resolve(scene, r.To))
	}) {
		return true // its script is lost, which must be red
	}
	attached := ownScripts(d.project, scene)
	return slices.ContainsFunc(deps.Named(d.project, starts...), func(name string) bool {
		scripts := []*project.Script{d.project.Scripts[name]}
		if resource := d.project.Resources[name]; resource != nil {
			if scripts = resource.Scripts; resource.Err != nil {
				return true
			}
		} else if scripts[0] == nil {
			return slices.Contains([]string{".cs", ".scn", ".gdns"}, project.Ext(name)) || name == scene
		}
		return slices.ContainsFunc(scripts, func(script *project.Script) bool {
			near := slices.Contains(attached, script) || ofTesting.MatchString(name) || d.ownVerdict
			return hasVerdict.MatchString(script.Source) || script.Tree().Err != nil || strings.HasPrefix(name, "addons/gdgate/") ||
				near && endsATest.MatchString(script.Source)
		})
	})
}
