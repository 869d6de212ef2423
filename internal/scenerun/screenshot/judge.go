package screenshot

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"gdgate/gates"
	"gdgate/internal/plan"
)

// The names of the controls that prove this judgement.
const (
	BlankControl   = "a blank scene"
	NewControl     = "a picture with no baseline"
	ChangedControl = "a picture with one changed pixel"
	UntakenControl = "a comparison with no picture"
)

// The kinds of finding about a picture.
const (
	Blank         gates.Kind = "blank-picture"
	Missing       gates.Kind = "missing-picture"
	unsettled     gates.Kind = "unsettled-picture"
	badMask       gates.Kind = "bad-mask"
	otherPlatform gates.Kind = "other-platform"
	badBaseline   gates.Kind = "unreadable-baseline"
)

// Judgement is what became of the pictures of one process.
type Judgement struct {
	Findings []gates.Finding
	// Pictures has those that were compared.
	Pictures []Picture
	// Baselines has the path of each one that was read or looked for.
	Baselines []string
}

// Judge reads the pictures that a suite left in dir. It goes by their pixels, not by what the engine said of them.
// whole means that all the suite's tests ran and passed, so that a baseline which it did not ask for is unused.
func Judge(suite plan.Suite, root, dir string, whole bool) (j Judgement) {
	names := takenIn(dir)
	if suite.Shot != nil {
		names = nil
		for _, size := range suite.Shot.Sizes {
			names = append(names, size.String())
		}
	}
	for i, name := range names {
		s := &subject{suite: suite, root: root, stem: filepath.Join(dir, name), Picture: Picture{Name: name}}
		if suite.Shot != nil {
			s.size = suite.Shot.Sizes[i]
		}
		j.add(s, s.judge())
	}
	if suite.Shot == nil && suite.Compares() && whole {
		j.addUnused(suite, root, names)
		if len(names) == 0 && !suite.Comparison.Inferred {
			j.Findings = append(j.Findings, gates.Finding{
				Reason: gates.NoVerdict, Kind: Missing, Message: "it has compare = true, but took no picture", File: fileOf(suite),
				Hint: "Only a picture from the kit's check_picture is compared, not one that the suite saves. Call that, or remove the setting.",
			})
		}
	}
	return j
}

// fileOf is "" for a command, and for a planted scene.
func fileOf(suite plan.Suite) string {
	if suite.Path == "" || filepath.IsAbs(suite.Path) {
		return ""
	}
	return "res://" + suite.Path
}

func (j *Judgement) add(s *subject, finding gates.Finding) {
	if finding.Reason != "" {
		finding.Message, finding.File, finding.Line = fmt.Sprintf("the %s picture%s", s.Name, finding.Message), cmp.Or(s.take.File, fileOf(s.suite)), s.take.Line
		j.Findings, s.Fault = append(j.Findings, finding), finding.Message
	}
	if s.Test = s.take.Test; s.Baseline != "" {
		j.Baselines = append(j.Baselines, s.Baseline)
	}
	if s.Result != "" || s.Test != "" {
		j.Pictures = append(j.Pictures, s.Picture)
	}
}

// addUnused looks at every platform, since a name that the suite has dropped is dropped on all of them.
func (j *Judgement) addUnused(suite plan.Suite, root string, used []string) {
	baselines := baselinesOf(suite, root)
	for _, platform := range baselines.platformsWith(folderOf(suite)) {
		folder := path.Join(platform, folderOf(suite))
		j.Baselines = append(j.Baselines, baselines.Path(folder))
		for _, name := range baselines.namesIn(folder) {
			if !slices.Contains(used, name) {
				j.Pictures = append(j.Pictures, Picture{Name: name, Result: Unused, Baseline: baselines.Path(path.Join(folder, name+".png"))})
			}
		}
	}
}

// subject is one picture while it is judged. A message about it follows "the NAME picture".
type subject struct {
	Picture
	suite      plan.Suite
	root, stem string
	// size is zero if any will do.
	size   plan.Size
	take   take
	file   pngFile
	pixels *image.NRGBA
}

// judge removes what was saved only for it, such as the picture without autoloads, which is there if any of them draws.
func (s *subject) judge() (finding gates.Finding) {
	alone := s.stem + ".alone.png"
	defer os.Remove(alone)
	defer removeTake(s.stem)
	var takeErr error
	if s.suite.Comparison != nil {
		if s.take, takeErr = readTake(s.stem); s.suite.Comparison.Purpose == plan.ToDiscard {
			return gates.Finding{}
		}
	}
	if s.file, s.pixels, finding = judgeFile(s.stem+".png", s.size); finding.Reason != "" {
		return finding
	}
	if _, err := os.Lstat(alone); err == nil {
		if _, _, finding = judgeFile(alone, s.size); finding.Reason != "" {
			finding.Message += " once the autoloads are hidden"
			return finding
		}
	}
	switch {
	case s.suite.Comparison == nil:
		return gates.Finding{}
	case takeErr != nil:
		return unreadable(fmt.Errorf("the record of how it was taken: %w", takeErr))
	}
	return s.compare()
}

func unreadable(err error) gates.Finding {
	return gates.Finding{Reason: gates.NoVerdict, Kind: Missing, Message: " cannot be read: " + err.Error(), Hint: "See that the disk has room."}
}

func judgeFile(path string, size plan.Size) (file pngFile, pixels *image.NRGBA, finding gates.Finding) {
	file, err := readPNG(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return file, nil, gates.Finding{Reason: gates.NoVerdict, Kind: Missing, Message: " is missing", Hint: "The engine ended before the picture was taken. The scene must not call quit()."}
	case err != nil:
		return file, nil, unreadable(err)
	case size != plan.Size{} && file.size != size:
		return file, nil, gates.Finding{
			Reason: gates.FailVerdict, Message: " came out as " + file.size.String(),
			Hint: "The project or the window manager sets the window's size. On Linux, unset DISPLAY and WAYLAND_DISPLAY to draw on a virtual display.",
		}
	}
	if pixels, err = file.decode(); err != nil {
		return file, nil, unreadable(err)
	}
	if isFlat(pixels) {
		finding = gates.Finding{
			Reason: gates.FailVerdict, Kind: Blank, Message: " is blank",
			Hint: "All of it is one colour. A 3D scene needs a camera; one that fades in needs a longer `wait` in its [[screenshot]].",
		}
		if size == (plan.Size{}) {
			finding.Hint = "All of it is one colour. Add a scene first. A 3D scene needs a camera; one that fades in must be waited for."
		}
	}
	return file, pixels, finding
}
