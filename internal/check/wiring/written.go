package wiring

import (
	"slices"
	"strings"

	"gdgate/internal/godot/gdscript"
)

// writtenPath is a path that a script writes to, or the fixed start of one.
type writtenPath struct {
	text  string
	whole bool
}

// isWritten reports whether the game may make a file itself, before it reads it.
func (s *survey) isWritten(reference string) bool {
	return slices.ContainsFunc(s.writtenPaths(), func(written writtenPath) bool {
		return written.text == reference || !written.whole && strings.HasPrefix(reference, written.text)
	})
}

func (s *survey) findWrittenPaths() (paths []writtenPath) {
	for _, code := range s.names.scripts {
		for _, use := range code.uses {
			for _, arg := range writtenBy(use) {
				text, whole := s.game.StringValue(code.Script, arg)
				// A path of which only res:// is known would excuse every missing file.
				if len(text) > len("res://") {
					paths = append(paths, writtenPath{text, whole})
				}
			}
		}
	}
	return paths
}

// writtenBy lists the arguments of a call that may name a file which it makes.
func writtenBy(use gdscript.Use) []gdscript.Expr {
	if use.Call == nil || len(use.Call.Args) == 0 {
		return nil
	}
	args := use.Call.Args
	opensToWrite := slices.ContainsFunc(args, func(arg gdscript.Expr) bool { return strings.HasPrefix(gdscript.NameOf(arg), "WRITE") })
	switch {
	case opensToWrite, strings.HasPrefix(use.Name, "save"):
		return args
	case slices.Contains([]string{"copy", "copy_absolute", "rename", "rename_absolute"}, use.Name):
		return args[1:]
	}
	return nil
}
