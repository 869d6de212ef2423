package rules

import (
	"errors"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/pack"
	"gdgate/internal/godot/project"
	"gdgate/internal/godot/shipped"
)

// release is what the rules on exported games share.
type release struct {
	*shipped.Game
	presets []pack.Preset
	// isExported is false of a project with no presets, which may never leave the editor.
	isExported bool
}

// release is put off until a rule has found something, since most projects give them nothing.
func (s *Subject) release() *release {
	if s.traced != nil {
		return s.traced
	}
	scope := shipped.Scope{IsTest: s.IsTest}
	for _, file := range s.Game.Files {
		if name := file.Path; s.Game.Resources[name] != nil && !project.InAddons(name) && !s.IsTest(name) && s.Reaches(name) {
			scope.Maybe = append(scope.Maybe, name)
		}
	}
	presets, err := pack.ReadPresets(s.Game)
	s.traced = &release{Game: shipped.Trace(s.Game, scope), presets: presets, isExported: !errors.Is(err, pack.ErrNoPresets)}
	return s.traced
}

func (s *Subject) addedEnding(file string) string {
	return pack.AddedEnding(s.Game, s.release().presets, file)
}

// reportIfShipped reports a fault if a release build can run all the code that it takes. The first gives its place.
func (p *Pass) reportIfShipped(message, hint string, code ...infer.Code) {
	fault := Fault{At: AtNode(code[0].Script, code[0].Expr), Message: message, Hint: hint, IsGuess: !p.release().isExported}
	for _, part := range code {
		may, sure := p.release().Runs(part.Script, part.Expr)
		// A tool script that the game is not seen to load most likely serves the editor.
		if !may || !sure && isTool(part.Script) {
			return
		}
		fault.IsGuess = fault.IsGuess || !sure
	}
	p.Report(fault)
}

// projectPath is a path into the project, as far as it is known, and the code that gives it.
type projectPath struct {
	infer.Code
	// start lacks the res://. Unless whole is set, more follows, which ends in ending.
	start, ending string
	whole         bool
}

// projectPaths lists the paths under res:// that an argument may be.
func (p *Pass) projectPaths(script *project.Script, argument gdscript.Expr) (paths []projectPath) {
	const deepest = 4
	var follow func(code infer.Code, whole bool, ending string, depth int)
	follow = func(code infer.Code, whole bool, ending string, depth int) {
		for _, source := range p.Model().Sources(code.Script, code.Expr) {
			for _, arm := range infer.Arms(source.Expr) {
				path := projectPath{Code: infer.Code{Script: source.Script, Expr: arm}, ending: ending}
				text, isWhole := p.startOf(path.Code)
				if whole {
					path.whole, path.ending = isWhole, shipped.EndingOf(arm)
				}
				if start, inProject := strings.CutPrefix(text, "res://"); inProject {
					path.start = start
					paths = append(paths, path)
				} else if first, isAll := p.firstPartOf(path.Code); text == "" && first != nil && depth < deepest {
					follow(infer.Code{Script: source.Script, Expr: first}, whole && isAll, path.ending, depth+1)
				}
			}
		}
	}
	if argument != nil {
		follow(infer.Code{Script: script, Expr: argument}, true, "", 0)
	}
	return paths
}

func (p *Pass) startOf(code infer.Code) (text string, whole bool) {
	// A value that is chosen by a test is left to its arms, of which the build may skip one.
	if first, isAll := p.firstPartOf(code); isAll && len(infer.Arms(first)) > 1 {
		return "", false
	}
	if text := p.Model().Text(code.Script, code.Expr); text != "" {
		return text, true
	}
	return p.Game.StringValue(code.Script, code.Expr)
}

// firstPartOf gives the expression with which a path starts, or nil, and whether that is all of it.
func (p *Pass) firstPartOf(code infer.Code) (first gdscript.Expr, isAll bool) {
	switch e := code.Expr.(type) {
	case *gdscript.Ident:
		if decl := e.Decl; decl != nil && decl.Local && decl.Kind == gdscript.Variable && p.Game.KeepsItsValue(decl) {
			return decl.Value, decl.Value != nil
		}
	case *gdscript.Binary:
		if e.Op.Is("+", "%") {
			return e.X, false
		}
	case *gdscript.Call:
		method, isMethod := e.Fun.(*gdscript.Selector)
		if isMethod && method.Name == "globalize_path" && len(e.Args) == 1 {
			return e.Args[0], true
		}
		if isMethod && (method.Name == "path_join" || method.Name == "plus_file") {
			return method.X, false
		}
	}
	return nil, false
}

// files lists the files of the project that the path may name.
func (path projectPath) files(game *project.Project) (files []string) {
	if name := game.Resolve("", path.start); path.whole && game.Has(name) {
		return []string{name}
	}
	if path.whole {
		return nil
	}
	start, _, _ := strings.Cut(path.start, "%")
	for _, file := range game.Under(start) {
		if strings.HasSuffix(file.Path, path.ending) && !project.IsSidecar(file.Path) {
			files = append(files, file.Path)
		}
	}
	return files
}

// engineCalls visits the calls of methods with one of the names, unless they are known to be the project's own.
func (p *Pass) engineCalls(isWanted func(name string) bool, visit func(*project.Script, gdscript.Use)) {
	for _, script := range p.Scripts() {
		for _, use := range p.Uses(script) {
			if use.Call != nil && use.Receiver != nil && isWanted(use.Name) && len(p.functionsFor(script, use)) == 0 {
				visit(script, use)
			}
		}
	}
}

// functionsFor lists the project's functions that a use may call. Where the object is not known, that is all of that name.
func (p *Pass) functionsFor(script *project.Script, use gdscript.Use) (functions []infer.Code) {
	found := p.Model().Callees(script, use)
	for _, member := range found.Members {
		if member.Func != nil {
			functions = append(functions, infer.Code{Script: member.Class.Script, Expr: member.Func})
		}
	}
	if len(found.Members) > 0 || use.Receiver == nil || p.Model().Receiver(script, use).Known() {
		return functions
	}
	for _, class := range p.Model().Declarers(use.Name) {
		if decl := class.Class.Member(use.Name); decl.Kind == gdscript.Function {
			functions = append(functions, infer.Code{Script: class.Script, Expr: decl.Value})
		}
	}
	return functions
}

// startsPlanted is the part of an example that makes it an exported game, which loads game.gd.
const startsPlanted = `
-- export_presets.cfg --
[preset.0]
name="Linux"
-- project.godot --
[autoload]
Game="*res://game.gd"
`
