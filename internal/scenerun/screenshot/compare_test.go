package screenshot

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gdgate/internal/plan"
	"gdgate/internal/test/env"
)

const onSoftware = `"renderer": "gl_compatibility", "adapter": "llvmpipe (LLVM 15.0.6, 256 bits)"`

var here = take{Renderer: "gl_compatibility", Adapter: "llvmpipe"}.platform()

// page has a white left edge, a transparent right one, and a patch of this much red at (20, 30) to (23, 32).
func page(red uint8) string {
	return painted(64, func(x, y int) color.NRGBA {
		switch {
		case x < 4:
			return color.NRGBA{255, 255, 255, 255}
		case x > 60:
			return color.NRGBA{}
		case image.Pt(x, y).In(image.Rect(20, 30, 23, 32)):
			return color.NRGBA{red, 0, 0, 255}
		}
		return color.NRGBA{0, 0, 0, 255}
	})
}

func redrawn(data string, into draw.Image) string {
	decoded, _ := png.Decode(strings.NewReader(data))
	draw.Draw(into, into.Bounds(), decoded, image.Point{}, draw.Src)
	var out bytes.Buffer
	_ = png.Encode(&out, into)
	return out.String()
}

// claiming is a PNG whose header gives a size that its data does not have.
func claiming(side uint32) string {
	data := []byte(page(0))
	binary.BigEndian.PutUint32(data[16:], side)
	binary.BigEndian.PutUint32(data[20:], side)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return string(data)
}

func comparedShot(comparison plan.Comparison) plan.Suite {
	comparison.Threshold = DefaultThreshold
	return plan.Suite{Name: "shot:ui/a.tscn:night", Path: "ui/a.tscn", Shot: &plan.Shot{Sizes: []plan.Size{{Width: 64, Height: 64}}}, Comparison: &comparison}
}

func TestPicturesAreComparedWithBaselines(t *testing.T) {
	square := image.Rect(0, 0, 64, 64)
	masked := func(area string) string { return `, "masks": [{"name": "Clock", "found": true, "area": ` + area + `}]` }
	for name, c := range map[string]struct {
		baseline, picture, earlier, take, platform string
		comparison                                 plan.Comparison
		result                                     Result
		want                                       string
	}{
		"the same":              {baseline: page(0), result: Same},
		"within the threshold":  {baseline: page(3), result: Same},
		"beyond it":             {baseline: page(4), result: Changed, want: "picture-changed: the 64x64 picture differs from its baseline in 6 pixels, within 3x2 at (20, 30)"},
		"all are allowed":       {baseline: page(99), comparison: plan.Comparison{AllowedPixels: 6}, result: Same},
		"one too many":          {baseline: page(99), comparison: plan.Comparison{AllowedPixels: 5}, result: Changed, want: "in 6 pixels"},
		"every one is allowed":  {baseline: page(99), comparison: plan.Comparison{AllowedPixels: 4096}, want: "4096 are allowed"},
		"masked":                {baseline: page(99), take: masked("[20, 30, 3, 2]"), result: Same},
		"masked but for one":    {baseline: page(99), take: masked("[-9, -9, 31, 99]"), picture: page(200), result: Changed, want: "2 pixels, within 1x2 at (22, 30)"},
		"a mask outside":        {baseline: page(0), take: masked("[64, 0, 9, 9]"), want: "fail-verdict: the 64x64 picture has nothing under the mask Clock"},
		"a mask with no node":   {baseline: page(0), take: `, "masks": [{"name": "Clock"}]`, want: "has no node for the mask Clock"},
		"a mask over all":       {baseline: page(0), take: masked("[0, 0, 64, 64]"), want: "masks that cover everything"},
		"a mask over all drawn": {baseline: page(0), take: masked("[0, 0, 4, 64]"), want: "masks that cover everything"},
		"moving":                {baseline: page(0), earlier: page(99), result: Moving, want: "never settles: after 3 seconds it still moves in 6 pixels, within 3x2 at (20, 30)"},
		"faintly moving":        {baseline: page(0), earlier: page(2), result: Same},
		"with a palette":        {baseline: redrawn(page(0), image.NewPaletted(square, append(palette.WebSafe[:216:216], color.NRGBA{9, 9, 9, 0}))), result: Same},
		"with 16 bits":          {baseline: redrawn(page(0), image.NewNRGBA64(square)), result: Same},
		"with no letterbox":     {baseline: redrawn(page(0), image.NewGray(square)), result: Changed, want: "192 pixels, within 3x64 at (61, 0)"},
		"another size":          {baseline: claiming(8192), result: Changed, want: "in size: it is 64x64, and was 8192x8192"},
		"oversized":             {baseline: claiming(100_000), result: New, want: "no-baseline: the 64x64 picture has a baseline that cannot be read: it is 100000x100000, and the limit is 8192"},
		"cut short":             {baseline: page(9)[:90], result: New, want: "has a baseline that cannot be read"},
		"left to Git LFS":       {baseline: "version https://git-lfs.github.com/spec/v1\n", result: New, want: "Git LFS pointer"},
		"missing":               {result: New, want: "no-baseline: the 64x64 picture has no baseline"},
		"of another platform":   {baseline: page(0), platform: "plan9-mobile", result: New, want: "was drawn on " + here + ", but has a baseline only for plan9-mobile"},
		"a stray renderer":      {baseline: page(0), take: `, "renderer": "../x"`, want: "no-verdict: the 64x64 picture cannot be read"},
		"to approve":            {baseline: page(99), comparison: plan.Comparison{Purpose: plan.ToApprove}, result: Changed},
		"moving, to approve":    {earlier: page(99), comparison: plan.Comparison{Purpose: plan.ToApprove}, result: Moving, want: "never settles"},
	} {
		root, dir := t.TempDir(), t.TempDir()
		baseline := func(platform string) string {
			return filepath.Join(root, "gdgate.baselines", platform, "shot", "ui", "a.tscn", "night", "64x64.png")
		}
		if c.picture == "" {
			c.picture = page(0)
		}
		if c.platform == "" {
			c.platform = here
		}
		if c.baseline != "" {
			env.Write(t, baseline(c.platform), c.baseline)
		}
		if c.earlier != "" {
			env.Write(t, filepath.Join(dir, "64x64.earlier0.png"), c.earlier)
			c.take += `, "earlier": 1`
		}
		env.Write(t, filepath.Join(dir, "64x64.png"), c.picture)
		env.Write(t, filepath.Join(dir, "64x64.take.json"), "{"+onSoftware+c.take+"}")

		judged := Judge(comparedShot(c.comparison), root, dir, true)
		got, picture := "", Picture{}
		for _, finding := range judged.Findings {
			got += string(finding.Reason) + ": " + finding.Message
		}
		if len(judged.Pictures) > 0 {
			picture = judged.Pictures[0]
		}
		if !strings.Contains(got, c.want) || (got == "") != (c.want == "") || picture.Result != c.result {
			t.Errorf("%s: got %q and %q, want %q and %q", name, picture.Result, got, c.result, c.want)
		}
		if c.result != "" && c.result != Moving && !slices.Equal(judged.Baselines, []string{baseline(here)}) {
			t.Errorf("%s: it says that it read %q", name, judged.Baselines)
		}
		if now, _ := os.ReadFile(baseline(c.platform)); string(now) != c.baseline {
			t.Errorf("%s: judging wrote a baseline", name)
		}
		left, _ := filepath.Glob(filepath.Join(dir, "*"))
		if want := slices.DeleteFunc([]string{picture.Before, picture.Difference, filepath.Join(dir, "64x64.png")}, func(path string) bool { return path == "" }); !slices.Equal(left, want) {
			t.Errorf("%s: the artifacts are %q, want %q", name, left, want)
		}
	}
}

func TestAPictureWithNoRecordOfItsTakingIsRed(t *testing.T) {
	dir := t.TempDir()
	env.Write(t, filepath.Join(dir, "64x64.png"), page(0))
	if got := Judge(comparedShot(plan.Comparison{Purpose: plan.ToApprove}), t.TempDir(), dir, true); len(got.Findings) != 1 || len(got.Pictures) != 0 {
		t.Errorf("%+v", got)
	}
}

func TestOnlyAWholeSuiteThatIsToldToCompareMustTakeAPicture(t *testing.T) {
	for _, c := range []struct{ inferred, whole, red bool }{{false, true, true}, {true, true, false}, {false, false, false}} {
		suite := plan.Suite{Name: "a", Comparison: &plan.Comparison{Inferred: c.inferred}}
		if got := Judge(suite, t.TempDir(), t.TempDir(), c.whole).Findings; (len(got) > 0) != c.red {
			t.Errorf("%+v: %+v", c, got)
		}
	}
}

func TestTheDifferenceShowsChangesAndMasks(t *testing.T) {
	decode := func(data string) *image.NRGBA { pixels, _ := pngFile{data: []byte(data)}.decode(); return pixels }
	d, path := newDifference(image.Rect(0, 0, 64, 64), []image.Rectangle{image.Rect(50, 50, 99, 99)}), filepath.Join(t.TempDir(), "d.png")
	d.add(decode(page(0)), decode(page(99)), 0)
	if err := d.save(path, decode(page(0))); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	for at, want := range map[image.Point]color.NRGBA{
		{22, 31}: {230, 0, 30, 255}, {23, 31}: {180, 180, 180, 255}, {0, 0}: {255, 255, 255, 255}, {14, 31}: {255, 140, 0, 255}, {63, 63}: {120, 170, 240, 255},
	} {
		if got := decode(string(data)).NRGBAAt(at.X, at.Y); got != want {
			t.Errorf("%v is %v, want %v", at, got, want)
		}
	}
}

func TestBaselinesThatNoSuiteUsesAreNamed(t *testing.T) {
	root := t.TempDir()
	for _, key := range strings.Fields(`a/shot/ui/a.tscn/night/64x64.png b/shot/ui/a.tscn/night/64x64.png a/shot/ui/a.tscn/night/65x64.png
		a/shot/ui/a.tscn/64x64.png a/tests/test_a.gd/any.png a/tests/test_b.gd/any.png a/tests/test_b.gd/._any.png a/Thumbs.db .gdignore`) {
		env.Write(t, BaselinesIn(root).Path(key), "")
	}
	suites := []plan.Suite{comparedShot(plan.Comparison{}), {Name: "tests/test_a.gd", Comparison: &plan.Comparison{}}, {Name: "tests/test_b.gd"}}
	if got := UnusedNote(root, suites); !strings.Contains(got, ": a/shot/ui/a.tscn/64x64.png, a/shot/ui/a.tscn/night/65x64.png, a/tests/test_b.gd/any.png. ") {
		t.Error(got)
	}
	if got := UnusedNote(t.TempDir(), suites); got != "" {
		t.Error(got)
	}
}

func TestNoSuiteNameLeadsOutOfTheBaselines(t *testing.T) {
	for _, name := range []string{"../up", "/top", "a/../b", `C:\x`, "a//b", "what?", "dot./x", strings.Repeat("n", 300)} {
		if folder := folderOf(plan.Suite{Name: name}); strings.ContainsAny(folder, `/\:?.`) || len(folder) > 100 {
			t.Errorf("%q is kept in %q", name, folder)
		}
	}
}
