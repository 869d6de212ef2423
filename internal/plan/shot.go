package plan

import "fmt"

// DisplayTag is carried by every suite that needs a display.
const DisplayTag = "display"

// Shot makes a suite a screenshot: its scene is drawn at each size, and the pictures are judged.
type Shot struct {
	Sizes []Size
	// Frames is how long the scene runs before each picture.
	Frames int
}

// Size is that of a window, in pixels.
type Size struct{ Width, Height int }

func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }
