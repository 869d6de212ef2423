package screenshot

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path"
	"strings"

	"gdgate/gates"
	"gdgate/internal/plan"
	"gdgate/internal/sys/text"
)

// Result is how a picture stands to its baseline.
type Result string

// The results. A picture that could not be compared, such as a blank one, has none.
const (
	Same    Result = "same"
	Changed Result = "changed"
	// New has no baseline, or none that can be read.
	New Result = "new"
	// Moving never settled.
	Moving Result = "moving"
	// Unused is a baseline for which no picture was taken.
	Unused Result = "unused"
)

// Picture is one that was to be compared. Its paths are absolute, and "" where there is no such file.
type Picture struct {
	Name   string
	Result Result
	// Key is the place of its baseline within the folder of baselines.
	Key string
	// Baseline is where its baseline is, or would be. Before is a copy of what it was found to differ from.
	Baseline, Before, Picture, Difference string
	// Pixels differ. Region is x, y, width and height of the box around them.
	Pixels int
	Region []int
	// Test is the kit's test that took it, and Fault the message of the finding about it.
	Test, Fault string
}

func (s *subject) compare() gates.Finding {
	s.Picture.Picture = s.file.path
	if finding := s.judgeMasks(); finding.Reason != "" {
		return finding
	}
	if finding := s.judgeRest(); finding.Reason != "" {
		return finding
	}
	finding := s.judgeAgainstBaseline()
	if s.suite.Comparison.Purpose == plan.ToApprove {
		return gates.Finding{}
	}
	return finding
}

func (s *subject) newDifference() *difference {
	masks := make([]image.Rectangle, len(s.take.Masks))
	for i, mask := range s.take.Masks {
		masks[i] = mask.rect()
	}
	return newDifference(s.pixels.Rect, masks)
}

// judgeMasks refuses a mask that does nothing, and settings with which no change could be seen.
func (s *subject) judgeMasks() gates.Finding {
	refuse := func(message, hint string) gates.Finding {
		return gates.Finding{Reason: gates.FailVerdict, Kind: badMask, Message: message, Hint: hint}
	}
	for _, mask := range s.take.Masks {
		if name := text.Shorten(mask.Name, 200); !mask.Found {
			return refuse(fmt.Sprintf(" has no node for the mask %s", name), "A path starts at the scene's root, as in Hud/Clock or %Clock, or at /root/ for an autoload. Correct the mask, or remove it.")
		} else if !mask.rect().Overlaps(s.pixels.Rect) {
			return refuse(fmt.Sprintf(" has nothing under the mask %s", name), fmt.Sprintf("The mask has no area, or lies outside the picture's %s. Correct it, or remove it.", s.file.size))
		}
	}
	compared := s.file.size.Width * s.file.size.Height
	if len(s.take.Masks) > 0 {
		var rest *image.NRGBA
		if rest, compared = s.newDifference().unmasked(s.pixels); isFlat(rest) {
			return refuse(" has masks that cover everything in it", "No more than one colour is left to compare. A node's mask covers its children too: mask only what moves.")
		}
	}
	if allowed := s.suite.Comparison.AllowedPixels; allowed >= compared {
		return refuse(fmt.Sprintf(" has %d pixels to compare, and %d are allowed to differ", compared, allowed), "No change could be seen. Lower `allowed_pixels`.")
	}
	return gates.Finding{}
}

// judgeRest finds fault with a scene that went on moving by more than the comparison forgives.
func (s *subject) judgeRest() gates.Finding {
	if s.take.Earlier == 0 {
		return gates.Finding{}
	}
	moved := s.newDifference()
	var earlier pngFile
	for index := range s.take.Earlier {
		var err error
		if earlier, err = readPNG(earlierPath(s.stem, index)); err == nil && earlier.size != s.file.size {
			err = fmt.Errorf("the window went from %s to %s while it was taken", earlier.size, s.file.size)
		}
		if err == nil {
			err = s.addDifference(moved, earlier)
		}
		if err != nil {
			return unreadable(err)
		}
	}
	if moved.pixels <= s.suite.Comparison.AllowedPixels {
		return gates.Finding{}
	}
	s.keep(Moving, earlier, moved)
	at := asList(moved.region)
	hint := fmt.Sprintf("Mask what moves, by its node or with masks = [[%d, %d, %d, %d]]. If it stops later, set a longer `wait`; if it moves alike in every run, set settle = false.", at[0], at[1], at[2], at[3])
	if s.suite.Shot == nil {
		hint = fmt.Sprintf("Pause what moves, or give check_picture its node or [Rect2i(%d, %d, %d, %d)] as a mask.", at[0], at[1], at[2], at[3])
	}
	return gates.Finding{Reason: gates.FailVerdict, Kind: unsettled, Message: " never settles: after 3 seconds it still moves in " + moved.String(), Hint: hint}
}

func (s *subject) addDifference(to *difference, other pngFile) error {
	pixels, err := other.decode()
	if err == nil {
		to.add(pixels, s.pixels, s.suite.Comparison.Threshold)
	}
	return err
}

func (s *subject) judgeAgainstBaseline() gates.Finding {
	baselines, platform, rest := baselinesOf(s.suite, s.root), s.take.platform(), path.Join(folderOf(s.suite), s.Name+".png")
	s.Key = path.Join(platform, rest)
	s.Baseline, s.Result = baselines.Path(s.Key), New
	baseline, err := readPNG(s.Baseline)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return s.noBaseline(platform, baselines.platformsWith(rest))
	case err != nil:
		return s.badBaseline(err)
	case bytes.Equal(baseline.data, s.file.data):
		s.Result = Same
		return gates.Finding{}
	case baseline.size != s.file.size:
		s.keep(Changed, baseline, nil)
		return s.changed(fmt.Sprintf("size: it is %s, and was %s", s.file.size, baseline.size))
	}
	changes := s.newDifference()
	if err := s.addDifference(changes, baseline); err != nil {
		return s.badBaseline(err)
	}
	if s.Result, s.Pixels = Same, changes.pixels; changes.pixels <= s.suite.Comparison.AllowedPixels {
		return gates.Finding{}
	}
	s.keep(Changed, baseline, changes)
	return s.changed(changes.String())
}

// keep leaves among the artifacts all that shows a difference, so that they can be looked at on another machine.
// What cannot be written is left out: the finding stands without it.
func (s *subject) keep(result Result, before pngFile, d *difference) {
	if s.Result = result; os.WriteFile(s.stem+".before.png", before.data, 0o644) == nil {
		s.Before = s.stem + ".before.png"
	}
	if d == nil {
		return
	}
	if s.Pixels, s.Region = d.pixels, asList(d.region); d.save(s.stem+".difference.png", s.pixels) == nil {
		s.Difference = s.stem + ".difference.png"
	}
}

func (s *subject) approval() string {
	return "`gdgate approve " + text.ShellNames("", s.suite.Name) + "`"
}

func (s *subject) changed(how string) gates.Finding {
	if s.suite.Comparison.Purpose == plan.ToConfirm {
		return gates.Finding{
			Reason: gates.PictureChanged, Message: " differs from one run to the next in " + how,
			Hint: "It shows the clock, or chance that gdgate cannot seed, as after randomize() or from a new RandomNumberGenerator. Seed that, or mask it.",
		}
	}
	return gates.Finding{Reason: gates.PictureChanged, Message: " differs from its baseline in " + how, Hint: "If the change is meant, run " + s.approval() + "."}
}

func (s *subject) noBaseline(platform string, others []string) gates.Finding {
	if len(others) == 0 {
		return gates.Finding{Reason: gates.NoBaseline, Message: " has no baseline", Hint: fmt.Sprintf("Look at it, run %s, and commit %s.", s.approval(), plan.BaselinesFolder)}
	}
	return gates.Finding{
		Reason: gates.NoBaseline, Kind: otherPlatform, Message: fmt.Sprintf(" was drawn on %s, but has a baseline only for %s", platform, strings.Join(others, " and ")),
		Hint: fmt.Sprintf("Each system and renderer draws in its own way, and so has its own baselines. Look at the picture, and run %s here.", s.approval()),
	}
}

func (s *subject) badBaseline(err error) gates.Finding {
	hint := "Restore it from version control, or replace it with " + s.approval() + "."
	if errors.Is(err, errPointer) {
		hint = "Fetch it with `git lfs pull`."
	}
	return gates.Finding{Reason: gates.NoBaseline, Kind: badBaseline, Message: " has a baseline that cannot be read: " + err.Error(), Hint: hint}
}
