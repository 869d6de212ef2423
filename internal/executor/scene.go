package executor

import "slices"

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
