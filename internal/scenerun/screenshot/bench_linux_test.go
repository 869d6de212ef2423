package screenshot

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"path/filepath"
	"syscall"
	"testing"

	"gdgate/internal/plan"
	"gdgate/internal/test/env"
)

// screen is a gradient with a patch of this colour, in which one pixel of so many has grain.
// It has letterbox bars, so that it is saved with alpha as the engine's pictures are.
func screen(grainEvery int, patch color.Color) string {
	picture, chance := image.NewNRGBA(image.Rect(0, 0, 1280, 720)), rand.New(rand.NewPCG(1, 1))
	for y := 1; y < 719; y++ {
		for x := range 1280 {
			var grain uint8
			if chance.IntN(grainEvery) == 0 {
				grain = uint8(chance.IntN(24))
			}
			picture.SetNRGBA(x, y, color.NRGBA{uint8(x/8) + grain, uint8(y/4) + grain, 90 + grain, 255})
		}
	}
	draw.Draw(picture, image.Rect(670, 300, 679, 312), image.NewUniform(patch), image.Point{}, draw.Src)
	var out bytes.Buffer
	_ = png.Encode(&out, picture)
	return out.String()
}

// BenchmarkComparison judges one picture from its files, and writes the difference if there is one.
func BenchmarkComparison(b *testing.B) {
	for _, kind := range []struct {
		name       string
		grainEvery int
	}{{"menu", 100}, {"textured", 1}} {
		baseline := screen(kind.grainEvery, color.White)
		b.Run(kind.name+"/same", func(b *testing.B) { benchmarkJudge(b, baseline, baseline, Same) })
		b.Run(kind.name+"/changed", func(b *testing.B) { benchmarkJudge(b, baseline, screen(kind.grainEvery, color.Black), Changed) })
	}
}

func cpuMilliseconds() float64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e6
}

func benchmarkJudge(b *testing.B, baseline, picture string, want Result) {
	root, dir, suite := b.TempDir(), b.TempDir(), comparedShot(plan.Comparison{})
	suite.Shot.Sizes[0] = plan.Size{Width: 1280, Height: 720}
	env.Write(b, BaselinesIn(root).Path(here+"/"+folderOf(suite)+"/1280x720.png"), baseline)
	env.Write(b, filepath.Join(dir, "1280x720.png"), picture)
	before := cpuMilliseconds()
	for b.Loop() {
		env.Write(b, filepath.Join(dir, "1280x720"+takeSuffix), "{"+onSoftware+"}")
		if got := Judge(suite, root, dir, true).Pictures[0].Result; got != want {
			b.Fatalf("it is %s", got)
		}
	}
	b.ReportMetric((cpuMilliseconds()-before)/float64(b.N), "CPU-ms/op")
	b.ReportMetric(float64(len(picture))/1000, "kB")
}
