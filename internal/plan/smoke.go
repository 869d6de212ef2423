package plan

// Smoke makes a suite a smoke run: its scene is run as the game would run it, and must raise no error.
type Smoke struct {
	Frames int
	// Play presses actions and buttons at random.
	Play bool
	// Main means that the scene is the project's main scene, which must be able to run by itself.
	Main bool
	// MainLoop is the script of the project's own main loop, or "".
	MainLoop string
	// Scenes and Others are what the game may have the engine load on a thread. The run waits for each.
	Scenes, Others []string `json:"-"`
	// RealTime keeps the run to the clock, for a game that loads on a thread of its own.
	RealTime bool
	// UsesTemp means that a script may ask the engine for a temporary file.
	UsesTemp bool
	// Moves has the orders by which play chooses its inputs on Godot 4.
	Moves string `json:"-"`
	// Trip, unless it is "", has the orders of one trip of the explorer, which take the place of Frames.
	Trip string `json:"-"`
}
