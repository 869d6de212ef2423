package plan

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/godot/deps"
	"gdgate/internal/godot/project"
	"gdgate/internal/sys/text"
)

// lineSuffix is what follows a path where a finding prints it.
var lineSuffix = regexp.MustCompile(`(?::\d+){0,2}:?$`)

// suitesFor returns the suites that a filter names, or else those that use the file that it names.
func (p *Plan) suitesFor(filter, from string) ([]Suite, error) {
	names, bare := p.matching(filter, from), lineSuffix.ReplaceAllString(filter, "")
	if len(names) == 0 && bare != "" {
		names = p.matching(bare, from)
	}
	if len(names) > 0 {
		return p.suitesWith(func(suite Suite) bool { return slices.Contains(names, suite.Name) }), nil
	}
	file := p.fileAt(bare, from)
	if file == "" {
		return nil, fmt.Errorf("no suite matches %q; `gdgate list` shows their names. The nearest: %s", filter, nearest(bare, NamesOf(p.Suites)))
	}
	users := p.suitesWith(func(suite Suite) bool { return suite.isMadeOf(p.Project, file) })
	if len(users) == 0 {
		reaching := deps.New(p.Project).Reaching(file)
		users = p.suitesWith(func(suite Suite) bool {
			return suite.Path == "" || !deps.CanTrace(p.Project, file) || reaching(suite.Path, suite.EngineArgs...)
		})
	}
	if len(users) == 0 {
		return nil, fmt.Errorf("no suite uses %s; `gdgate check` type-checks it", bare)
	}
	return users, nil
}

func (p *Plan) suitesWith(wanted func(Suite) bool) []Suite {
	return slices.DeleteFunc(slices.Clone(p.Suites), func(suite Suite) bool { return !wanted(suite) })
}

// fileAt returns the project's name for a file, or "" if it has no such file.
func (p *Plan) fileAt(given, from string) string {
	if p.Project == nil {
		return ""
	}
	name, inProject := strings.CutPrefix(strings.ReplaceAll(given, `\`, "/"), "res://")
	full := name
	if !filepath.IsAbs(full) {
		full = filepath.Join(from, name)
	}
	if relative, err := filepath.Rel(p.Project.Dir, full); err == nil && !inProject && p.Project.Has(filepath.ToSlash(relative)) {
		return filepath.ToSlash(relative)
	}
	if p.Project.Has(name) {
		return name
	}
	return ""
}

// isMadeOf holds for the script that lies beside a scene suite, under its name, and is attached in it.
// Any other script of the scene may well be the game's, which further suites use.
func (s Suite) isMadeOf(game *project.Project, file string) bool {
	scene := game.Resources[s.Path]
	stem := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
	return scene != nil && !s.Traits().OfGame && stem(s.Path) == stem(file) &&
		slices.ContainsFunc(scene.References, func(r project.Reference) bool { return game.Resolve(s.Path, r.To) == file })
}

// nearest names the few that are most like what was typed, which may be only a part of a name.
func nearest(wanted string, names []string) string {
	const few = 3
	var best []string
	matches := text.Nearest(wanted, names, text.PartOfName)
	for _, match := range matches[:min(few, len(matches))] {
		best = append(best, match.Name)
	}
	return strings.Join(best, ", ")
}
