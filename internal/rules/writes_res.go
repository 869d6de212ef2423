package rules

import (
	"regexp"
	"strings"

	"gdgate/gates"
	"gdgate/internal/godot/gdscript"
	"gdgate/internal/godot/infer"
	"gdgate/internal/godot/project"
)

var _ = register(Rule{
	ID: "writes-res", Group: gates.Export, Grade: gates.Break,
	Title: "The game writes to `res://`",
	Fault: "In an exported game `res://` is a pack that cannot be changed. The write fails, or goes beside the program, " +
		"where the packed file hides it.",
	Repair: "Write to `user://`. Put what is only for you behind `OS.has_feature(\"editor\")`.",
	Planted: startsPlanted + `-- game.gd --
extends Node

func save(scores: ConfigFile):
	scores.save("res://scores.cfg") #! res://scores.cfg is written to
`,
	Healthy: `
-- game.gd --
extends Node

func save(scores: ConfigFile):
	scores.save("user://scores.cfg")
`,
	Run: findWritesToRes,
})

var (
	opensFile = regexp.MustCompile(`^open(?:_compressed|_encrypted|_encrypted_with_pass)?$`)
	// savesTo take their path first, and copiesTo second.
	savesTo  = regexp.MustCompile(`^(?:save(?:_png|_jpg|_webp|_exr|_to_wav|_encrypted\w*|_custom)?|make_dir\w*|remove_absolute)$`)
	copiesTo = regexp.MustCompile(`^(?:(?:copy|rename)(?:_absolute)?|write_to_filesystem)$`)
)

func findWritesToRes(p *Pass) {
	mayWrite := func(name string) bool {
		return opensFile.MatchString(name) || savesTo.MatchString(name) || copiesTo.MatchString(name)
	}
	p.engineCalls(mayWrite, func(script *project.Script, use gdscript.Use) {
		for _, path := range p.projectPaths(script, p.writtenPath(script, use)) {
			subject := "res://" + path.start
			if !path.whole {
				subject = "a file under " + subject
			}
			p.reportIfShipped(subject+" is written to, which an exported game cannot do",
				`Write to user:// instead. If this is only for you, put it behind OS.has_feature("editor").`,
				placeOf(path, infer.Code{Script: script, Expr: use.Call})...)
		}
	})
}

// writtenPath is nil for a call that only reads.
func (p *Pass) writtenPath(script *project.Script, use gdscript.Use) gdscript.Expr {
	switch {
	case opensFile.MatchString(use.Name) && !opensToWrite(script, use):
		return nil
	case copiesTo.MatchString(use.Name), p.Game.Major() != 3 && script.Tree().IsGlobal(use.Receiver, "ResourceSaver"):
		return use.Arg(1)
	}
	return use.Arg(0)
}

func opensToWrite(script *project.Script, use gdscript.Use) bool {
	return use.Arg(1) != nil && strings.Contains(gdscript.NameOf(script.Tree().Origin(use.Arg(1))), "WRITE")
}

// placeOf puts a fault at the call, or where the path is given if that is in another function, which may be one caller of many.
func placeOf(path projectPath, call infer.Code) []infer.Code {
	if path.Script == call.Script && memberAround(path.Script, path.Expr) == memberAround(call.Script, call.Expr) {
		return []infer.Code{call, path.Code}
	}
	return []infer.Code{path.Code, call}
}
