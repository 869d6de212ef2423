package plan

// Smoke makes a suite a smoke run: its scene is run as the game would run it, and must raise no error.
type Smoke struct {
	Frames int
	// Play presses actions and buttons at random.
	Play bool
	// Main means that the scene is the project's main scene, which must be able to run by itself.
	Main bool
}
