package newsuite

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/project"
	"gdgate/internal/plan"
)

// subject is the script or scene to test.
type subject struct {
	path            string
	isScene, isNode bool
	// autoload is its name, if it is one.
	autoload string
	// script is that of a scene's root, and nil if there is none.
	script *project.Script
}

func readSubject(p *plan.Plan, request Request) (subject, error) {
	game := p.Project
	name, err := InProject(game, request.From, request.Subject)
	if typed := path.Clean(request.Subject); !game.Has(name) && game.Has(typed) {
		name, err = typed, nil
	}
	s := subject{path: name, isScene: plan.Suite{Path: name}.IsScene(), script: game.Scripts[name]}
	switch {
	case err != nil:
		return s, err
	case !game.Has(name):
		return s, fmt.Errorf("the project has no file %s; name a script or a scene that exists", name)
	case s.script == nil && !s.isScene:
		return s, fmt.Errorf("%s is neither a .gd script nor a scene; name one of those", name)
	case slices.ContainsFunc(p.Suites, func(suite plan.Suite) bool { return suite.Path == name && !suite.Traits().OfGame }):
		return s, fmt.Errorf("%s is a suite itself; name the script or scene that you want to test", name)
	case s.isScene:
		s.script = rootScript(game, name)
	}
	if s.script != nil && s.script.Tree().Err != nil {
		mistake := s.script.Tree().Err
		return s, fmt.Errorf("%s:%d: %s; mend that first, so that its functions can be read", s.script.Path, s.script.LinesAbove+mistake.Line, mistake.Message)
	}
	s.isNode = s.script != nil && !notNode.MatchString(game.NativeBase(s.script))
	for autoload, file := range game.Autoloads() {
		if file == name && (s.autoload == "" || autoload < s.autoload) {
			s.autoload = autoload
		}
	}
	return s, nil
}

// rootScript follows an inherited scene to its base.
func rootScript(game *project.Project, name string) *project.Script {
	for seen := map[string]bool{}; game.Resources[name] != nil && !seen[name]; {
		seen[name] = true
		scene, from := game.Resources[name], name
		for root := range scene.Tagged("node") {
			script := root.Props.Get("script")
			if builtIn := scene.Internal(script); builtIn != nil {
				return scene.ScriptIn[builtIn]
			} else if file := scene.External(script); file != nil {
				return game.Scripts[game.Resolve(from, file.Attrs.Get("path").Text)]
			} else if base := scene.External(root.Attrs.Get("instance")); base != nil {
				name = game.Resolve(from, base.Attrs.Get("path").Text)
			}
			break
		}
	}
	return nil
}

func (s subject) publicFunctions() (functions []*gdscript.Decl) {
	if s.script == nil {
		return nil
	}
	for _, member := range s.script.Tree().Class.Members {
		if member.Kind == gdscript.Function && !strings.HasPrefix(member.Name, "_") {
			functions = append(functions, member)
		}
	}
	return functions
}

func (s subject) function(name string) *gdscript.Decl {
	if s.script == nil {
		return nil
	}
	return s.script.Tree().Class.Member(name)
}

var (
	// notNode has the usual bases that are no node. A mistake costs only a wrong example in a comment.
	notNode   = regexp.MustCompile(`^(?:|Object|RefCounted|Reference|Resource)$`)
	wordStart = regexp.MustCompile(`([\p{Ll}\d])(\p{Lu})`)
	notInWord = regexp.MustCompile(`[^\pL\d]+`)
)

// stemOf is a file's name in snake case.
func stemOf(file string) string {
	stem := wordStart.ReplaceAllString(strings.TrimSuffix(path.Base(file), path.Ext(file)), "${1}_$2")
	return strings.Trim(notInWord.ReplaceAllString(strings.ToLower(stem), "_"), "_")
}
