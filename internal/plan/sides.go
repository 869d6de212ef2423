package plan

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"gdgate/internal/godot/project"
	"gdgate/internal/sys/files"
)

var (
	testFolder = regexp.MustCompile(`(?i)(?:^|/)(?:tests?|__tests__)/`)
	testWord   = regexp.MustCompile(`(?i)test|suite`)
)

// Sides tells the files that do the testing from the code that is tested. Its paths are absolute.
type Sides struct {
	plan    *Plan
	testing map[string]bool
}

// SidesOf counts as testing: suites, controls, the scripts that they extend, the test frameworks,
// the baselines, and everything in a folder called test or tests.
func SidesOf(p *Plan) Sides {
	s := Sides{p, map[string]bool{filepath.Join(p.Root, ConfigFile): true, filepath.Join(p.Root, LockFile): true}}
	for _, suite := range p.WithControls() {
		for _, file := range s.FilesOf(suite) {
			s.testing[file] = true
		}
		if game := p.Project; game != nil && game.Scripts[suite.Path] != nil {
			for _, base := range game.Lineage(game.Scripts[suite.Path]) {
				s.testing[game.Abs(base.Path)] = true
			}
		}
	}
	return s
}

// Tests reports whether a file is on the testing side. A script's .uid goes with it.
func (s Sides) Tests(file string) bool {
	if s.testing[strings.TrimSuffix(file, ".uid")] || s.plan.holdsBaseline(file) {
		return true
	}
	root := s.plan.Root
	if game := s.plan.Project; game != nil {
		if files.Holds(game.Dir, file) {
			root = game.Dir
		}
	}
	name, _ := filepath.Rel(root, file)
	return testFolder.MatchString(filepath.ToSlash(name)) || project.InTestAddon(filepath.ToSlash(name))
}

// FilesOf lists a suite's own files: its script; or its scene and the test scripts attached there;
// or the first file that its command names.
func (s Sides) FilesOf(suite Suite) []string {
	game := s.plan.Project
	if suite.Traits().OfGame {
		return nil // its scene is the game's
	} else if suite.Path == "" || game == nil {
		return s.commandFile(suite.Command)
	}
	files := []string{game.Abs(suite.Path)}
	if scene := game.Resources[suite.Path]; scene != nil {
		for _, reference := range scene.References {
			name := game.Resolve(suite.Path, reference.To)
			namesake := strings.TrimSuffix(name, path.Ext(name)) == strings.TrimSuffix(suite.Path, path.Ext(suite.Path))
			if game.Scripts[name] != nil && (namesake || testFolder.MatchString(name) || testWord.MatchString(path.Base(name)) && path.Dir(name) == path.Dir(suite.Path)) {
				files = append(files, game.Abs(name))
			}
		}
	}
	return files
}

func (s Sides) commandFile(command []string) []string {
	for i, word := range command {
		file := filepath.Join(s.plan.Root, word)
		if name, ok := strings.CutPrefix(word, "res://"); ok && s.plan.Project != nil {
			file = s.plan.Project.Abs(name)
		}
		// A script of the project after a tool's name is what the tool looks at, unless the engine is to run it.
		if project.Ext(word) == ".gd" && i > 0 && command[i-1] != "-s" && command[i-1] != "--script" {
			continue
		}
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			return []string{file}
		}
	}
	return nil
}
