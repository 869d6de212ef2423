package html

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"image"
	"image/jpeg"
	_ "image/png" // a format of pictures
	"io"
	"math"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // a format of pictures
	"golang.org/x/sync/errgroup"
)

const (
	// A small file can claim any size, so what is decoded is bounded by its header.
	maxDecodedPixels = 8192 * 8192
	// keptPixels is the most that a browser is asked to decode for one picture.
	keptPixels = 2560 * 1600
)

// picture is one on the contact sheet, or a side of a change. Source is "" if it could not be read.
type picture struct {
	Name          string
	Source        template.URL
	Width, Height int
	Reduced       bool

	file   string
	row    *row
	urgent bool
}

func (p *picture) unread() bool { return p.Source == "" }

// sheet is the pictures of one suite.
type sheet struct {
	Row      *row
	Pictures []*picture
}

// choosePictures takes each suite's first picture before any suite's second, so that one suite
// cannot crowd out the rest.
func choosePictures(rows []*row) (chosen []*picture, all int) {
	found, kept := make([][]string, len(rows)), make([]int, len(rows))
	for i, row := range rows {
		found[i] = row.withoutSteps(row.Taken())
		all += len(found[i])
	}
	for room := min(all, maxPictures); room > 0; {
		for i := range rows {
			if kept[i] < len(found[i]) && room > 0 {
				kept[i], room = kept[i]+1, room-1
			}
		}
	}
	for i, row := range rows {
		for _, file := range found[i][:kept[i]] {
			chosen = append(chosen, &picture{Name: strings.TrimSuffix(path.Base(file), path.Ext(file)), file: file, row: row, urgent: row.Failed()})
		}
	}
	return chosen, all
}

func (p *page) addPictures(files files) {
	pictures, allPictures := choosePictures(p.Rows)
	changes, allChanges := chooseChanges(p.Rows)
	wanted := slices.Concat(pictures, p.addFlows())
	for _, change := range changes {
		wanted = append(wanted, change.Sides...)
	}
	loadAll(files, wanted)
	p.addSheets(pictures, allPictures)
	p.addChanges(changes, allChanges)
}

// loadAll shares the page's room for pictures among these.
func loadAll(files files, pictures []*picture) {
	claims := make([]claim, len(pictures))
	for i, picture := range pictures {
		// A huge picture of few bytes is reduced all the same, and may then take more.
		claims[i] = claim{max(16<<10, files.size(picture.file)), picture.urgent}
	}
	var work errgroup.Group
	work.SetLimit(min(4, runtime.GOMAXPROCS(0)))
	for i, room := range share(pictureBytes, maxPictureBytes, claims) {
		work.Go(func() error { return pictures[i].load(files, room) })
	}
	_ = work.Wait() // one that cannot be read is counted as not shown
}

func (p *page) addSheets(pictures []*picture, all int) {
	for _, picture := range pictures {
		if picture.unread() {
			continue
		}
		if len(p.Sheets) == 0 || p.Sheets[len(p.Sheets)-1].Row != picture.row {
			p.Sheets = append(p.Sheets, &sheet{Row: picture.row})
		}
		last := p.Sheets[len(p.Sheets)-1]
		last.Pictures, p.Pictures = append(last.Pictures, picture), p.Pictures+1
		if picture.Reduced {
			p.PicturesReduced++
		}
	}
	p.PicturesCut = all - p.Pictures
}

// load goes by what the file holds, not by its name.
func (p *picture) load(files files, room int) error {
	file, err := files.open(p.file)
	if err != nil {
		return err
	}
	defer file.Close()
	whole := func() io.Reader { return io.NewSectionReader(file, 0, math.MaxInt64) }
	header, format, err := image.DecodeConfig(whole())
	p.Width, p.Height = header.Width, header.Height
	if err != nil || min(p.Width, p.Height) < 1 || p.Width > maxDecodedPixels/p.Height {
		return err
	}
	data, err := io.ReadAll(io.LimitReader(whole(), int64(room)+1))
	if p.Reduced = len(data) > room || p.Width*p.Height > keptPixels; p.Reduced {
		format = "jpeg"
		data, err = reduce(whole(), room)
	}
	if err == nil {
		p.Source = template.URL("data:image/" + format + ";base64," + base64.StdEncoding.EncodeToString(data))
	}
	return err
}

// reduce makes a JPEG that fits the room, at the largest size that is likely to.
func reduce(file io.Reader, room int) ([]byte, error) {
	const pixelsPerByte = 6
	original, _, err := image.Decode(file)
	if err != nil {
		return nil, err
	}
	size := original.Bounds().Size()
	scale := min(1, math.Sqrt(float64(min(keptPixels, room*pixelsPerByte))/float64(size.X*size.Y)))
	for ; ; scale *= 0.6 {
		small := image.NewRGBA(image.Rect(0, 0, max(1, int(float64(size.X)*scale)), max(1, int(float64(size.Y)*scale))))
		draw.ApproxBiLinear.Scale(small, small.Rect, original, original.Bounds(), draw.Src, nil)
		var out bytes.Buffer
		if err := jpeg.Encode(&out, small, &jpeg.Options{Quality: 80}); err != nil || out.Len() <= room || small.Rect.Size() == image.Pt(1, 1) {
			return out.Bytes(), err
		}
	}
}
