package screenshot

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"

	"gdgate/gates"
	"gdgate/internal/plan"
	"gdgate/internal/sys/files"
)

const (
	// BlankControl is the name of the control that proves this judgement.
	BlankControl = "a blank scene"
	// Blank is the kind of every finding about a blank picture.
	Blank gates.Kind = "blank-picture"
	// Missing is the kind of the finding about a picture that was never taken.
	Missing gates.Kind = "missing-picture"
	// tolerance is how far, out of 255, dithering moves the channels of one flat colour.
	tolerance = 3
	fileLimit = 5 * maxSide * maxSide
)

// Judge reads the pictures that a screenshot left in dir. It trusts nothing that the engine said of them.
func Judge(suite plan.Suite, dir string) []gates.Finding {
	var findings []gates.Finding
	for _, size := range suite.Shot.Sizes {
		if finding := judgeSize(filepath.Join(dir, size.String()), size); finding.Reason != "" {
			if finding.Message = fmt.Sprintf("the %s picture%s", size, finding.Message); !filepath.IsAbs(suite.Path) {
				finding.File = "res://" + suite.Path
			}
			findings = append(findings, finding)
		}
	}
	return findings
}

// judgeSize also reads, and removes, the picture without autoloads, which is there if any of them draws.
func judgeSize(stem string, size plan.Size) gates.Finding {
	alone := stem + ".alone.png"
	defer os.Remove(alone)
	finding := judgeFile(stem+".png", size)
	if _, err := os.Lstat(alone); err != nil || finding.Reason != "" {
		return finding
	}
	finding = judgeFile(alone, size)
	finding.Message += " once the autoloads are hidden"
	return finding
}

func judgeFile(path string, size plan.Size) gates.Finding {
	data, err := files.Read(path, fileLimit)
	if errors.Is(err, fs.ErrNotExist) {
		return gates.Finding{Reason: gates.NoVerdict, Kind: Missing, Message: " is missing", Hint: "The engine ended before the picture was taken. The scene must not call quit()."}
	}
	// The header is read first, since a small file can claim a picture of any size.
	if header, err := png.DecodeConfig(bytes.NewReader(data)); err == nil && (header.Width != size.Width || header.Height != size.Height) {
		return gates.Finding{
			Reason: gates.FailVerdict, Message: fmt.Sprintf(" came out as %dx%d", header.Width, header.Height),
			Hint: "The project or the window manager sets the window's size. On Linux, unset DISPLAY and WAYLAND_DISPLAY to draw on a virtual display.",
		}
	}
	var picture image.Image
	if err == nil {
		picture, err = png.Decode(bytes.NewReader(data))
	}
	switch {
	case err != nil:
		return gates.Finding{Reason: gates.NoVerdict, Message: " cannot be read: " + err.Error(), Hint: "See that the disk has room."}
	case isFlat(picture):
		return gates.Finding{
			Reason: gates.FailVerdict, Kind: Blank, Message: " is blank",
			Hint: "All of it is one colour. A 3D scene needs a camera; one that fades in needs a longer `wait` in its [[screenshot]].",
		}
	}
	return gates.Finding{}
}

// isFlat passes over what is transparent: letterbox bars do not make a picture.
func isFlat(picture image.Image) bool {
	pixels, plain := picture.(*image.NRGBA)
	if !plain {
		pixels = image.NewNRGBA(picture.Bounds())
		draw.Draw(pixels, pixels.Rect, picture, pixels.Rect.Min, draw.Src)
	}
	low, high := [3]int{255, 255, 255}, [3]int{}
	for rest := pixels.Pix; len(rest) >= 4; rest = rest[4:] {
		if rest[3] == 0 {
			continue
		}
		for channel := range low {
			low[channel], high[channel] = min(low[channel], int(rest[channel])), max(high[channel], int(rest[channel]))
			if high[channel]-low[channel] > tolerance {
				return false
			}
		}
	}
	return true
}
