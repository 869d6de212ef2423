package plan

import (
	"image"
	"path/filepath"
	"strings"
)

// BaselinesFolder, in the root, holds the approved pictures.
const BaselinesFolder = "gdgate.baselines"

// Comparison has a suite's pictures compared with approved ones.
type Comparison struct {
	// Threshold is how far, out of 255, a channel may be off in a pixel that counts as the same.
	Threshold int
	// AllowedPixels may differ by more.
	AllowedPixels int
	// NodeMasks and RectMasks are what a screenshot leaves out. A test of the kit names its own.
	NodeMasks []string
	RectMasks []image.Rectangle
	// InMotion has a screenshot taken as soon as its wait is over, whether or not the scene has settled.
	InMotion bool
	// Inferred means that the suite's source names check_picture, and no setting asks for a comparison.
	Inferred bool
	Purpose  Purpose
	// Dir, if set, takes the place of BaselinesFolder. It is absolute.
	Dir string
}

// Purpose is what a suite's pictures are taken for.
type Purpose int

const (
	// ToJudge makes red a picture that is not as its baseline.
	ToJudge Purpose = iota
	// ToApprove only records how each picture stands to its baseline.
	ToApprove
	// ToConfirm is ToJudge against the pictures of the run before.
	ToConfirm
	// ToDiscard is for a project's control, which must fail for a reason of its own, whatever it draws.
	ToDiscard
)

// Compares reports whether the suite has baselines.
func (s Suite) Compares() bool { return s.Comparison != nil && s.Comparison.Purpose != ToDiscard }

// TakesPictures reports whether its pictures are read, even if they are then discarded.
func (s Suite) TakesPictures() bool { return s.Shot != nil || s.Comparison != nil }

// WithPurpose returns the suite with its pictures taken for another purpose, and compared with those in dir.
// A suite that compares none stays as it is.
func (s Suite) WithPurpose(purpose Purpose, dir string) Suite {
	if s.Compares() {
		s.Comparison = new(*s.Comparison)
		s.Comparison.Purpose, s.Comparison.Dir = purpose, dir
	}
	return s
}

// PictureSize is a size at which to prove the judging of its pictures, or zero if none is judged.
func (s Suite) PictureSize() Size {
	switch {
	case s.Shot != nil:
		return s.Shot.Sizes[0]
	case s.Compares():
		return Size{640, 360}
	}
	return Size{}
}

func (p *Plan) holdsBaseline(file string) bool {
	return strings.HasPrefix(file, filepath.Join(p.Root, BaselinesFolder)+string(filepath.Separator))
}
