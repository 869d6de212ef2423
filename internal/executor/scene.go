package executor

import (
	"slices"

	"gdgate/internal/godot/errorlog"
)

const standInScene = `

func _init() -> void:
	var stand_in: Node = Node.new()
	stand_in.name = "Main"
	root.add_child(stand_in)
	current_scene = stand_in
`

// WithScene takes a SceneTree script of gdgate's own, and gives it a current scene if the project needs one.
func (r Executor) WithScene(script []byte) []byte {
	if !r.StandInScene {
		return script
	}
	return slices.Concat(script, []byte(standInScene))
}

// errorsOfNoScene tells the errors that autoloads raise in a control only because it is not the main scene.
// A real suite answers for its own.
func (r Executor) errorsOfNoScene(job Job) func(errorlog.Error) bool {
	return func(report errorlog.Error) bool {
		place := report.Where()
		return job.Planted && slices.Contains(r.NeedMainScene, errorlog.Frame{File: place.File, Line: place.Line})
	}
}
