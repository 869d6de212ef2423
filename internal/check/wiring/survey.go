package wiring

import (
	"sync"

	"gdgate/gates"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/scene"
	"gdgate/internal/godot/scenetree"
)

// scope says in which files faults are reported. All files are read for what they define.
type scope struct {
	covers func(name string) bool
	// reaches reports whether the game or its tests can load a file.
	reaches func(name string) bool
	// testing files often ask on purpose for what is not there.
	testing func(name string) bool
	// engineIsOlder than the project, so that what it does not know may only be new.
	engineIsOlder bool
	// planted has the text of each file that gdgate has added. No hint may name those.
	planted map[string]string
}

func (s scope) isPlanted(name string) bool { return s.planted[name] != "" }

// survey is one reading of the project.
type survey struct {
	scope
	*scenetree.Trees
	causes
	game   *project.Project
	names  *names
	engine *oracle
	// open has the sections of the nodes that may get any child at run time.
	open         map[*scene.Section]bool
	keys         []string
	ancestries   map[project.Type][]project.Type
	writtenPaths func() []writtenPath
}

func newSurvey(game *project.Project, known *names, engine *oracle, within scope) *survey {
	s := &survey{scope: within, game: game, names: known, engine: engine, ancestries: map[project.Type][]project.Type{}}
	s.causes = causes{wanted: within.covers, reaches: within.reaches}
	s.writtenPaths = sync.OnceValue(s.findWrittenPaths)
	s.Trees = scenetree.New(game, engine)
	return s
}

func (s *survey) run() []gates.Finding {
	s.reportLostNodes()
	s.markOpenNodes()
	for _, file := range s.game.Files {
		if resource := s.game.Resources[file.Path]; resource != nil && resource.Err == nil && s.covers(file.Path) {
			s.checkConnections(file.Path, resource)
			s.checkStoredValues(file.Path, resource)
			s.checkAnimations(file.Path)
			s.checkScenePaths(file.Path, resource)
			s.checkSceneNames(file.Path)
		}
	}
	for _, code := range s.names.scripts {
		if s.covers(code.Path) && code.Tree().Err == nil {
			s.checkScript(code)
		}
	}
	s.checkSettings()
	// These need no answer, and read many files.
	if s.engine.consulted {
		s.checkUIDs()
		s.checkConflicts()
	}
	return s.findings()
}

func (s *survey) checkScript(code *script) {
	for _, lookup := range code.lookups {
		s.checkLookup(code, lookup)
	}
	if s.testing(code.Path) {
		return
	}
	for _, use := range code.uses {
		s.checkMember(code, use)
		s.checkScriptConnection(code, use)
		s.checkAnimationName(code, use)
		s.checkName(code, use)
		s.checkTranslation(code, use)
		s.checkActionArgs(code, use)
	}
	s.checkScriptPaths(code)
}
