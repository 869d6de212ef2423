package cache

import (
	"cmp"
	"os/exec"
	"path/filepath"
	"slices"

	"gdgate/internal/executor"
	"gdgate/internal/godot/deps"
	"gdgate/internal/plan"
	"gdgate/internal/sys/reads"
	"gdgate/internal/sys/tree"
)

// survey is every file that work can be assumed to read, as it stood before any work began.
type survey struct {
	plan *plan.Plan
	// code has the scripts and text resources, by path in the project, and rest all else by absolute path.
	code, rest map[string]reads.Status
	graph      *deps.Graph
	err        error
}

func surveyOf(p *plan.Plan) *survey {
	s := &survey{plan: p, code: map[string]reads.Status{}, rest: map[string]reads.Status{}}
	for _, root := range p.Folders() {
		listed, layout, err := tree.Survey(root)
		s.err = cmp.Or(s.err, err)
		for _, file := range listed {
			s.rest[filepath.Join(root, file.Path)] = reads.Status{Stamp: file.Stamp}
		}
		layout["."] = ""
		for name := range layout {
			s.add(filepath.Join(root, name))
		}
	}
	for _, path := range p.OutsideFiles() {
		s.add(path)
	}
	for _, suite := range append(p.WithControls(), plan.Suite{Command: p.Check.Command}) {
		if len(suite.Command) > 0 {
			s.addProgram(suite.Command[0])
		}
	}
	if game := p.Project; game != nil {
		for _, file := range game.Files {
			// The import was decided on this earlier stamp, so only that can be vouched for.
			path := game.Abs(file.Path)
			s.rest[path] = reads.Status{Stamp: file.Stamp, Link: s.rest[path].Link}
			if deps.CanTrace(game, file.Path) {
				s.code[file.Path] = s.rest[path]
				delete(s.rest, path)
			}
		}
	}
	return s
}

func (s *survey) add(path string) { s.rest[path] = reads.StatusOf(path) }

func (s *survey) addProgram(program string) {
	if filepath.Base(program) != program && !filepath.IsAbs(program) {
		program = filepath.Join(s.plan.Root, program)
	}
	if path, err := exec.LookPath(program); err == nil {
		s.add(path)
	}
}

// each visits all data files and folders, and the code that the work's source can reach.
func (s *survey) each(work executor.Work, visit func(path string, access reads.Access)) {
	for path, status := range s.rest {
		visit(path, reads.Access{Use: reads.Opened, First: status})
	}
	game, reaches := s.plan.Project, func(string) bool { return true }
	if game != nil && !work.Anything {
		if s.graph == nil {
			s.graph = deps.New(game)
		}
		reaches = s.graph.Reach(slices.DeleteFunc(slices.Clone(work.Starts), func(start string) bool { return start == "" })...)
	}
	for name, status := range s.code {
		if reaches(name) {
			visit(game.Abs(name), reads.Access{Use: reads.Opened, First: status})
		}
	}
}
