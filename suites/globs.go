package suites

import (
	"fmt"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
	"gdgate/internal/plan/tomlfile"
)

// isGlob is false for a file that only has such characters in its name.
func isGlob(game *project.Project, path string) bool {
	return game != nil && strings.ContainsAny(path, "*?[{") && !exists(game.Abs(path))
}

func checkGlob(table *tomlfile.Table, glob string) {
	if _, invalid := (plan.Globs{glob}).Invalid(); invalid {
		table.Mistake("path", "%q is not a valid pattern; close its brackets", glob)
	}
	if table.Has("name") {
		table.Mistake("name", "cannot go with a pattern, whose suites are named by their paths; remove it")
	}
}

// expandGlobs gives each file to the [[suite]] that names it, or else to the first whose pattern matches it.
func (c *config) expandGlobs(game *project.Project) {
	if !slices.ContainsFunc(c.listed, func(entry plan.Suite) bool { return isGlob(game, entry.Path) }) {
		return
	}
	d := newDiscovery(game, *c)
	var expanded []plan.Suite
	for _, entry := range c.listed {
		if !isGlob(game, entry.Path) {
			expanded = append(expanded, entry)
			continue
		}
		paths := d.runnable(entry.Path)
		if len(paths) == 0 {
			entry.Missing = fmt.Sprintf("%s in %s matches no test that can run; correct it, or remove its entry", entry.Path, plan.ConfigFile)
			expanded = append(expanded, entry)
		}
		for _, path := range paths {
			if suite := entry; !d.listed[path] {
				suite.Name, suite.Path, d.listed[path] = path, path, true
				c.attach(&suite)
				expanded = append(expanded, suite)
			}
		}
	}
	c.listed = expanded
}

// runnable passes over the helpers, bases and test data that a pattern matches too.
func (d discovery) runnable(glob string) (paths []string) {
	d.include = plan.Globs{glob}
	for _, file := range d.project.Files {
		name, runs := file.Path, false
		switch {
		case !d.include.Match(name), project.InAddons(name) && !project.InAddons(glob):
		case d.frameworkFiles[name] != nil:
			runs = d.judgeFrameworkFile(name).Why == ""
		case d.project.Scripts[name] != nil:
			runs = d.judge(name).Why == ""
		case plan.Suite{Path: name}.IsScene():
			runs = d.judge(name).Why == "" && d.canEnd(name)
		}
		if runs {
			paths = append(paths, name)
		}
	}
	return paths
}
