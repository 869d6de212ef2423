package screenshot

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
)

const (
	// DefaultThreshold forgives dithering and rounding, and nothing that can be seen.
	DefaultThreshold = dither
	// MaxThreshold keeps a comparison from being one that can hardly fail.
	MaxThreshold = 127
)

// difference is the pixels in which pictures of one size differ.
type difference struct {
	pixels int
	region image.Rectangle
	// marks has a mark for each pixel, and zero for one that is the same.
	marks *image.Paletted
}

// The first colours of a difference's picture are the greys of what is the same.
const (
	greys       = 16
	changedMark = greys + iota - 1
	maskedMark
	frameMark
)

func newDifference(bounds image.Rectangle, masks []image.Rectangle) *difference {
	palette := make(color.Palette, frameMark+1)
	for i := range greys {
		palette[i] = color.Gray{uint8(180 + 5*i)}
	}
	palette[changedMark], palette[maskedMark], palette[frameMark] = color.RGBA{230, 0, 30, 255}, color.RGBA{120, 170, 240, 255}, color.RGBA{255, 140, 0, 255}
	d := &difference{marks: image.NewPaletted(bounds, palette)}
	for _, mask := range masks {
		mask = mask.Intersect(bounds)
		for y := mask.Min.Y; y < mask.Max.Y; y++ {
			row := d.marks.Pix[d.marks.PixOffset(mask.Min.X, y):][:mask.Dx()]
			for x := range row {
				row[x] = maskedMark
			}
		}
	}
	return d
}

// add marks each pixel outside the masks in which a channel is off by more than the threshold.
func (d *difference) add(a, b *image.NRGBA, threshold int) {
	width := a.Rect.Dx()
	for y := range a.Rect.Dy() {
		rowA, rowB, marks := a.Pix[y*a.Stride:][:4*width], b.Pix[y*b.Stride:][:4*width], d.marks.Pix[y*width:][:width]
		if bytes.Equal(rowA, rowB) {
			continue
		}
		first, last := width, -1
		for x := range marks {
			if marks[x] == 0 && distance([4]byte(rowA[4*x:]), [4]byte(rowB[4*x:])) > threshold {
				marks[x], first, last = changedMark, min(first, x), x
				d.pixels++
			}
		}
		if last >= 0 {
			d.region = d.region.Union(image.Rect(first, y, last+1, y+1))
		}
	}
}

func distance(a, b [4]byte) (farthest int) {
	if a == b || a[3] == 0 && b[3] == 0 {
		return 0
	}
	for i := range a {
		farthest = max(farthest, int(a[i])-int(b[i]), int(b[i])-int(a[i]))
	}
	return farthest
}

// unmasked returns the picture with the masks cut out of it, and counts what is left.
func (d *difference) unmasked(picture *image.NRGBA) (rest *image.NRGBA, pixels int) {
	rest = &image.NRGBA{Pix: bytes.Clone(picture.Pix), Stride: picture.Stride, Rect: picture.Rect}
	for i, mark := range d.marks.Pix {
		if mark == maskedMark {
			rest.Pix[4*i+3] = 0
		} else {
			pixels++
		}
	}
	return rest, pixels
}

// save draws the marks over a pale copy of the picture, with a frame by which a few pixels can be found.
func (d *difference) save(path string, picture *image.NRGBA) error {
	for i, mark := range d.marks.Pix {
		if pixel := picture.Pix[4*i:][:3]; mark == 0 {
			d.marks.Pix[i] = uint8((int(pixel[0]) + 2*int(pixel[1]) + int(pixel[2])) * greys / (4 * 256))
		}
	}
	for _, margin := range []int{6, 7, 8} {
		frame := d.region.Inset(-margin)
		for x := frame.Min.X; x < frame.Max.X; x++ {
			d.marks.SetColorIndex(x, frame.Min.Y, frameMark)
			d.marks.SetColorIndex(x, frame.Max.Y-1, frameMark)
		}
		for y := frame.Min.Y; y < frame.Max.Y; y++ {
			d.marks.SetColorIndex(frame.Min.X, y, frameMark)
			d.marks.SetColorIndex(frame.Max.X-1, y, frameMark)
		}
	}
	var out bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, d.marks); err != nil {
		return err
	}
	return os.WriteFile(path, out.Bytes(), 0o644)
}

func (d *difference) String() string {
	count := fmt.Sprintf("%d pixels", d.pixels)
	if d.pixels == 1 {
		count = "1 pixel"
	}
	return fmt.Sprintf("%s, within %dx%d at (%d, %d)", count, d.region.Dx(), d.region.Dy(), d.region.Min.X, d.region.Min.Y)
}

// asList is x, y, width and height.
func asList(r image.Rectangle) []int { return []int{r.Min.X, r.Min.Y, r.Dx(), r.Dy()} }
