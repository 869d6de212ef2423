package screenshot

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gdgate/internal/plan"
	"gdgate/internal/test/env"
)

func painted(width int, paint func(x, y int) color.NRGBA) string {
	picture := image.NewNRGBA(image.Rect(0, 0, width, 64))
	for i := range width * 64 {
		picture.SetNRGBA(i%width, i/width, paint(i%width, i/width))
	}
	var out bytes.Buffer
	_ = png.Encode(&out, picture)
	return out.String()
}

func TestPicturesAreJudgedByTheirPixels(t *testing.T) {
	grey := func(level int) color.NRGBA { return color.NRGBA{uint8(level), 77, 77, 255} }
	flat := painted(64, func(int, int) color.NRGBA { return grey(77) })
	dot := func(x, y int) color.NRGBA { return grey(77 + 9*(x/63)*(y/63)) }
	for name, c := range map[string]struct{ picture, alone, want string }{
		"one faint pixel": {picture: painted(64, dot)},
		"one colour":      {picture: flat, want: "fail-verdict: the 64x64 picture is blank"},
		"dithered":        {picture: painted(64, func(x, y int) color.NRGBA { return grey(77 + (x+y)%3) }), want: "is blank"},
		"letterboxed":     {picture: painted(64, func(x, _ int) color.NRGBA { return color.NRGBA{uint8(x / 32 * 200), 0, 0, uint8(x / 32 * 255)} }), want: "is blank"},
		"only an overlay": {picture: painted(64, dot), alone: flat, want: "is blank once the autoloads are hidden"},
		"covered":         {picture: flat, alone: painted(64, dot), want: "is blank"},
		"another size":    {picture: painted(65, dot), want: "fail-verdict: the 64x64 picture came out as 65x64"},
		"cut short":       {picture: flat[:len(flat)-20], want: "no-verdict: the 64x64 picture cannot be read"},
		"missing":         {want: "no-verdict: the 64x64 picture is missing"},
	} {
		dir := t.TempDir()
		for file, data := range map[string]string{"64x64.png": c.picture, "64x64.alone.png": c.alone} {
			if data != "" {
				env.Write(t, filepath.Join(dir, file), data)
			}
		}
		got := ""
		for _, finding := range Judge(plan.Suite{Path: "a.tscn", Shot: &plan.Shot{Sizes: []plan.Size{{Width: 64, Height: 64}}}}, "", dir, true).Findings {
			got += string(finding.Reason) + ": " + finding.Message
		}
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
		if _, err := os.Stat(filepath.Join(dir, "64x64.alone.png")); err == nil {
			t.Errorf("%s: the picture without autoloads is left among the artifacts", name)
		}
	}
}
