package plan

import "gdgate/internal/godot/project"

// Cover is the configuration of coverage.
type Cover struct {
	Include, Exclude Globs
	// Min is the percentage of lines that must run.
	Min float64
}

// Covered lists the scripts whose lines count, built-in ones too. Without an include, that is the game's own.
func (p *Plan) Covered() (scripts []*project.Script) {
	sides := SidesOf(p)
	for _, script := range p.Project.AllScripts() {
		name := script.Path
		counts := p.Cover.Include.Match(name)
		if len(p.Cover.Include) == 0 {
			counts = !project.InAddons(name) && !sides.Tests(p.Project.Abs(name)) && !p.Check.Exclude.Match(name)
		}
		if counts && !p.Cover.Exclude.Match(name) {
			scripts = append(scripts, script)
		}
	}
	return scripts
}
