package suites

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
)

var (
	testLike = regexp.MustCompile(`(?i)^(?:test|verify|smoke)_|_(?:tests?|check|regression|smoke)$|^tests?$`)
	// camelTestLike keeps its case, or "latest" and "contest" would be tests.
	camelTestLike = regexp.MustCompile(`[a-z0-9]TESTS?$|Tests?$`)
	testFolder    = regexp.MustCompile(`(?i)(?:^|/)tests?/`)
)

func hasTestLikeName(file string) bool {
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	return testLike.MatchString(name) || camelTestLike.MatchString(name)
}

// discovery sorts the project's scripts and scenes into suites and things left out.
type discovery struct {
	config
	project *project.Project
	// extendedBy maps a script to one that extends it; usedBy maps a file to a scene that uses it.
	extendedBy, usedBy map[string]string
	listed             map[string]bool
	// ownVerdict means that any text may be the verdict.
	ownVerdict bool
}

func discover(p *plan.Plan, c config) {
	d := newDiscovery(p.Project, c)
	d.ownVerdict = p.Rules.Verdict != nil
	var unnamed []string
	suiteFolders := map[string]bool{}
	for _, file := range p.Project.Files {
		name := file.Path
		script, scene := p.Project.Scripts[name], plan.Suite{Path: name}.IsScene()
		switch named := hasTestLikeName(name) || c.include.Match(name); {
		case d.listed[name]:
			suiteFolders[path.Dir(name)] = true
		case c.frameworkFiles[name] != nil:
			d.discoverFrameworkFile(p, name)
		case script == nil && !scene:
		case project.InAddons(name) && !c.include.Match(name):
			if named && d.whyNotRunnable(name) == "" {
				p.LeftOut = append(p.LeftOut, plan.LeftOut{Path: name, Why: "it belongs to an addon; list it in `include` to run it"})
			}
		case !named:
			if script != nil && d.whyNotRunnable(name) == "" && !c.exclude.Match(name) {
				unnamed = append(unnamed, name)
			}
		default:
			if left := d.judge(name); left.Why != "" {
				p.LeftOut = append(p.LeftOut, left)
				continue
			}
			p.Suites = append(p.Suites, plan.Suite{Name: name, Path: name, Rules: p.Rules})
			suiteFolders[path.Dir(name)] = true
		}
	}
	for _, name := range unnamed {
		p.LeftOut = append(p.LeftOut, plan.LeftOut{
			Path: name, Warn: suiteFolders[path.Dir(name)] || testFolder.MatchString(name),
			Why: "it can run but has no test-like name; rename it, or put it in `include` or `exclude`",
		})
	}
	excuseControls(p)
}

func newDiscovery(game *project.Project, c config) discovery {
	d := discovery{config: c, project: game, extendedBy: map[string]string{}, usedBy: map[string]string{}, listed: map[string]bool{}}
	for _, suite := range c.listed {
		d.listed[suite.Path] = true
	}
	for _, file := range game.Files {
		if script := game.Scripts[file.Path]; script != nil {
			if parent := game.Parent(script); parent != nil && parent != script {
				d.extendedBy[parent.Path] = file.Path
			}
		} else if resource := game.Resources[file.Path]; resource != nil {
			for _, reference := range resource.References {
				d.usedBy[game.Resolve(file.Path, reference.To)] = file.Path
			}
		}
	}
	return d
}

// judge says why a file with a suite's name is left out. Why is "" for a suite.
func (d discovery) judge(name string) plan.LeftOut {
	left := plan.LeftOut{Path: name, Why: d.whyNotRunnable(name)}
	switch {
	case d.exclude.Match(name):
		left.Why = "it matches `exclude`"
	case d.project.Scripts[name] != nil:
		// A base that is named like a test and has tests of its own may be meant to run as well.
		left.Warn = d.extendedBy[name] != "" && d.isMainLoop(name) && d.hasOwnTests(name)
	case !testFolder.MatchString(name) && !d.include.Match(name):
		left.Why = "a scene is a suite only under test/ or tests/; list it in `include` to run it"
	case left.Why == "" && !d.include.Match(name) && !d.canEnd(name):
		left.Why, left.Warn = "nothing in the scene can quit or print a verdict, so it is taken for test data; put it in `exclude`, or in `include` to run it", true
	}
	return left
}

func (d discovery) whyNotRunnable(name string) string {
	script := d.project.Scripts[name]
	switch {
	case script == nil:
		if scene := d.project.Resources[name]; scene != nil && !scene.Scripted {
			return "the scene has no script, so it could never print a verdict"
		}
		return ""
	case !d.isMainLoop(name) && d.usedBy[name] != "":
		return "it is not a SceneTree or MainLoop script; it runs as part of " + d.usedBy[name]
	case !d.isMainLoop(name):
		return "it is not a SceneTree or MainLoop script, so it runs only if a suite loads it"
	case d.extendedBy[name] != "":
		return "it is the base of " + d.extendedBy[name] + "; list it as a [[suite]] if it should also run alone"
	case script.Abstract:
		return "it is abstract"
	}
	return ""
}

func (d discovery) isMainLoop(name string) bool {
	base := d.project.NativeBase(d.project.Scripts[name])
	return base == "SceneTree" || base == "MainLoop"
}

func (d discovery) hasOwnTests(name string) bool {
	return slices.ContainsFunc(d.project.Scripts[name].Functions, func(function string) bool {
		return strings.HasPrefix(strings.TrimPrefix(function, "_"), "test_")
	})
}

// excuseControls takes the warning off a script that runs as one of the project's controls.
func excuseControls(p *plan.Plan) {
	p.LeftOut = slices.DeleteFunc(p.LeftOut, func(left plan.LeftOut) bool {
		return slices.ContainsFunc(p.Controls, func(control plan.Control) bool { return control.Path == left.Path })
	})
}
