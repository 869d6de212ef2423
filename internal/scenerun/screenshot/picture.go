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

	"gdgate/internal/plan"
	"gdgate/internal/sys/files"
)

const (
	// dither is how far, out of 255, dithering moves the channels of one flat colour.
	dither    = 3
	fileLimit = 5 * maxSide * maxSide
)

// pngFile is a picture that has been read, and is decoded only when its pixels are wanted.
type pngFile struct {
	path string
	data []byte
	size plan.Size
}

// readPNG goes by the header first, since a small file can claim a picture of any size.
func readPNG(path string) (pngFile, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > fileLimit {
		return pngFile{}, fmt.Errorf("it is larger than the limit of %d MiB", fileLimit>>20)
	}
	data, err := files.Read(path, fileLimit)
	if failure, named := errors.AsType[*fs.PathError](err); named {
		err = failure.Err
	}
	if err != nil {
		return pngFile{}, err
	}
	header, err := png.DecodeConfig(bytes.NewReader(data))
	switch {
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return pngFile{}, errPointer
	case len(data) == 0:
		return pngFile{}, errors.New("it is empty")
	case err != nil:
		return pngFile{}, err
	case max(header.Width, header.Height) > maxSide:
		return pngFile{}, fmt.Errorf("it is %dx%d, and the limit is %d pixels a side", header.Width, header.Height, maxSide)
	}
	return pngFile{path, data, plan.Size{Width: header.Width, Height: header.Height}}, nil
}

var errPointer = errors.New("it is a Git LFS pointer, not the picture")

// decode takes any kind of PNG, such as one to which an optimiser has given a palette.
func (f pngFile) decode() (*image.NRGBA, error) {
	decoded, err := png.Decode(bytes.NewReader(f.data))
	if err != nil {
		return nil, err
	}
	pixels, plain := decoded.(*image.NRGBA)
	if opaque, ok := decoded.(*image.RGBA); ok { // a PNG without alpha, whose bytes are the same either way
		pixels = (*image.NRGBA)(opaque)
	} else if !plain {
		pixels = image.NewNRGBA(decoded.Bounds())
		draw.Draw(pixels, pixels.Rect, decoded, pixels.Rect.Min, draw.Src)
	}
	return pixels, nil
}

// isFlat passes over what is transparent: letterbox bars do not make a picture.
func isFlat(pixels *image.NRGBA) bool {
	low, high := [3]int{255, 255, 255}, [3]int{}
	for rest := pixels.Pix; len(rest) >= 4; rest = rest[4:] {
		if rest[3] == 0 {
			continue
		}
		for channel := range low {
			low[channel], high[channel] = min(low[channel], int(rest[channel])), max(high[channel], int(rest[channel]))
			if high[channel]-low[channel] > dither {
				return false
			}
		}
	}
	return true
}
