package suites

import (
	"fmt"
	"slices"

	"gdgate/internal/framework"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
)

// findFrameworks reads the frameworks' own settings, and tells the listed suites and the controls whose files they are.
func findFrameworks(p *plan.Plan, c *config) error {
	var err error
	if c.frameworkFiles, p.Addons, err = framework.Find(p.Project); err != nil {
		return err
	}
	for _, use := range p.Addons {
		p.Notes = append(p.Notes, use.Notes...)
		for _, name := range use.Gone {
			c.reportGone(p, use, name)
		}
	}
	for i := range c.listed {
		c.attach(&c.listed[i])
	}
	for i := range p.Controls {
		c.attach(&p.Controls[i].Suite)
	}
	return nil
}

// reportGone only tells of a folder that git may have dropped for being empty. If tests lie outside
// the configuration, it was more likely renamed, and they would stop running.
func (c *config) reportGone(p *plan.Plan, use *framework.Use, name string) {
	d, strays := newDiscovery(p.Project, *c), false
	for path, file := range c.frameworkFiles {
		left := d.judgeFrameworkFile(path)
		strays = strays || file.Use == use && left.Warn
	}
	text := fmt.Sprintf("%s is listed in %s but does not exist; restore it, or remove its entry", name, use.Source)
	switch {
	case c.exclude.Match(name), slices.ContainsFunc(c.listed, func(suite plan.Suite) bool { return suite.Name == name }):
	case strays || project.Ext(name) == ".gd":
		c.listed = append(c.listed, plan.Suite{Name: name, Missing: text})
	default:
		p.Notes = append(p.Notes, text)
	}
}

func (c config) attach(suite *plan.Suite) {
	if file := c.frameworkFiles[suite.Path]; file != nil {
		suite.Framework, suite.Missing = file, file.Unusable
	}
}

// discoverFrameworkFile needs no test-like name: the base class and a test say enough.
func (d discovery) discoverFrameworkFile(p *plan.Plan, name string) {
	// Run just as its control is, the file would have to both pass and fail.
	if slices.ContainsFunc(p.Controls, func(control plan.Control) bool {
		return control.Path == name && len(control.Args)+len(control.Env) == 0
	}) {
		return
	}
	if left := d.judgeFrameworkFile(name); left.Why != "" {
		p.LeftOut = append(p.LeftOut, left)
		return
	}
	suite := plan.Suite{Name: name, Path: name, Rules: p.Rules}
	d.attach(&suite)
	p.Suites = append(p.Suites, suite)
}

func (d discovery) judgeFrameworkFile(name string) plan.LeftOut {
	file, left := d.frameworkFiles[name], plan.LeftOut{Path: name}
	hasTests := len(file.Tests) > 0
	asked := d.include.Match(name) || file.Scope != nil && file.Scope(name)
	named := asked || hasTestLikeName(name)
	switch {
	case d.exclude.Match(name):
		left.Why = "it matches `exclude`"
	case d.project.Scripts[name].Abstract:
		left.Why, left.Warn = "it is abstract", hasTests && d.extendedBy[name] == ""
	case d.extendedBy[name] != "" && (!hasTests || !named):
		left.Why = "it is the base of " + d.extendedBy[name] + "; list it as a [[suite]] if it should also run alone"
	case asked:
	case project.InAddons(name):
		left.Why = "it belongs to an addon; list it in `include` to run it"
	case d.project.Major() == 3:
	case file.Scope != nil:
		left.Why, left.Warn = "it is outside what "+file.Source+" names; add it there, or to `include` or `exclude`", hasTests
	case !hasTests && !named:
		left.Why = "it has no tests"
	}
	if left.Why == "" && d.project.Major() == 3 {
		left.Why, left.Warn = file.Name+" is run only on Godot 4; run it as a [[suite]] with a command, and put its files in `exclude`", true
	}
	return left
}
