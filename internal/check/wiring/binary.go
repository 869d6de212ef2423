package wiring

import (
	"path"
	"slices"
	"strings"

	"gdgate/internal/godot/project"
)

// mayNameNode reports whether code may give a node the name, or instance a scene whose root has it.
func (s *survey) mayNameNode(name string) bool {
	hasName := func(file string) bool {
		return s.names.spawned[file] && (s.hasRoot(file, name) || s.hasRoot(file, strings.TrimRight(name, "0123456789")))
	}
	return s.names.mayNameNode(name) || slices.ContainsFunc(s.names.binaryScenes, hasName)
}

// hasRoot reports whether the root of a binary scene or a model has the name. With no answer from the engine, it goes by the file's name.
func (s *survey) hasRoot(file, name string) bool {
	if rows := s.engine.answers[question{rootOf, "", "res://" + file}]; len(rows) == 1 {
		return rows[0] == name
	}
	stem := strings.TrimSuffix(path.Base(file), path.Ext(file))
	return strings.EqualFold(strings.ReplaceAll(stem, "_", ""), strings.ReplaceAll(name, "_", ""))
}

// askForRoots asks for the names of the roots that may be put in the tree. The engine must load
// each scene to answer, so this waits until some node would otherwise be reported as lost.
func (s *survey) askForRoots() {
	mainScene := s.game.Resolve(project.File, s.game.MainScene())
	for _, file := range s.names.binaryScenes {
		if s.names.spawned[file] || file == mainScene || project.Ext(file) == ".scn" {
			s.engine.ask(rootOf, "", "res://"+file)
		}
	}
}

// scenesRootedAt lists the scenes of any form whose root has the name.
func (s *survey) scenesRootedAt(name string) []string {
	files := slices.Clone(s.names.rootedAt[name])
	for _, file := range s.names.binaryScenes {
		if s.hasRoot(file, name) {
			files = append(files, file)
		}
	}
	return files
}
