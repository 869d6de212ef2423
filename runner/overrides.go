package runner

import (
	"fmt"
	"path"

	"gdgate/internal/godot/project"
)

// requireCommandLine refuses a project that makes the engine ignore the script or scene that it is given. Godot 4.6 brought that setting.
func (r *run) requireCommandLine() error {
	game, engine := r.Plan.Project, r.Executor.Engine
	if game == nil || engine.Major != 4 || engine.Minor < 6 {
		return nil
	}
	setting := game.Settings.InEditorBuild(project.DisableOverrides)
	if setting.Value != "true" {
		return nil
	}
	return fmt.Errorf("%s:%d: %s makes Godot ignore the script or scene that it is told to run; "+
		"to keep it for exported games only, write config/%[3]s.template=true instead",
		setting.File, setting.Line, path.Base(project.DisableOverrides))
}
