package wiring

import (
	"sync"

	"gdgate/gates"
	"gdgate/internal/godot/classes"
	"gdgate/internal/godot/infer"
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
	game    *project.Project
	names   *names
	model   *infer.Model
	classes *classes.Table
	engine  *oracle
	// open has the sections of the nodes that may get any child at run time.
	open         map[*scene.Section]bool
	keys         []string
	writtenPaths func() []writtenPath
}

func newSurvey(model *infer.Model, known *names, engine *oracle, within scope) *survey {
	game := model.Game
	s := &survey{scope: within, game: game, model: model, classes: model.Classes, names: known, engine: engine}
	s.causes = causes{wanted: within.covers, reaches: within.reaches}
	s.writtenPaths = sync.OnceValue(s.findWrittenPaths)
	s.Trees = scenetree.New(game, engine)
	return s
}

func (s *survey) run() {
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
}

// surveyTwice reads the project again only if the first reading had questions that consult must put to the engine.
func surveyTwice(model *infer.Model, within scope, consult func(*oracle)) []gates.Finding {
	known, engine := readNames(model), newOracle()
	s := newSurvey(model, known, engine, within)
	s.run()
	if len(engine.asked) > 0 {
		consult(engine)
		engine.consulted = true
		s = newSurvey(model, known, engine, within)
		s.run()
	}
	s.checkUIDs()
	s.checkConflicts()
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
