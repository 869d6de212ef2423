package plan

import "gdgate/internal/godot/pack"

// Export makes a smoke run one of an exported game.
type Export struct {
	// Preset is zero for a pack of which it is not known.
	Preset pack.Preset
	// File is the absolute path of a pack that has been built already, or "".
	File string
}
