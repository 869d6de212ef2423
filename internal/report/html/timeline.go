package html

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

const (
	maxLanes   = 32
	laneHeight = 22
	slowest    = 5
)

// timeline is drawn as SVG, whose attributes the page's policy allows where it forbids inline styles.
type timeline struct {
	Bars    []bar
	Ticks   []tick
	Height  int
	Slowest []*row
}

// bar is a suite, or if Row is nil, a phase of the run.
type bar struct {
	Row      *row
	Label    string
	X, Width string
	Y        int
	// Roomy means that some of the label fits in it.
	Roomy bool
}

type tick struct{ X, Label string }

func newTimeline(p *page) *timeline {
	ran := slices.DeleteFunc(slices.Clone(p.Rows), func(r *row) bool { return r.Kind != suiteRow || r.Seconds <= 0 })
	if len(ran) == 0 {
		return nil
	}
	slices.SortStableFunc(ran, func(a, b *row) int { return cmp.Compare(a.Start, b.Start) })
	total := p.Seconds
	for _, row := range ran {
		total = max(total, row.Start+row.Seconds)
	}
	percent := func(value float64) string { return fmt.Sprintf("%.3f%%", 100*max(0, value)/total) }
	t := &timeline{}
	add := func(row *row, label string, start, length float64, lane int) {
		t.Bars = append(t.Bars, bar{row, label, percent(start), percent(max(length, total/1000)), lane * laneHeight, length > total/25})
	}
	imported := 0.0
	if p.Import != nil {
		imported = p.Import.Seconds
		add(nil, "import", 0, imported, 0)
	}
	add(nil, "self-test and type-check", imported, ran[0].Start-imported, 0)
	var lanes []float64
	for _, row := range ran {
		lane := freeLane(&lanes, row.Start)
		lanes[lane] = row.Start + row.Seconds
		add(row, row.Name, row.Start, row.Seconds, lane)
	}
	if end := slices.Max(lanes); p.Mutation != nil {
		add(nil, "mutants", end, total-end, 0)
	}
	t.Height = len(lanes) * laneHeight
	for step, i := tickStep(total), 0.0; i*step < total*0.93 && i < 10; i++ {
		t.Ticks = append(t.Ticks, tick{percent(i * step), fmt.Sprintf("%.6gs", i*step)})
	}
	slices.SortStableFunc(ran, func(a, b *row) int { return cmp.Compare(b.Seconds, a.Seconds) })
	t.Slowest = ran[:min(slowest, len(ran))]
	return t
}

// freeLane is given the time until which each lane is taken, and opens a new one if it must.
func freeLane(lanes *[]float64, start float64) int {
	if lane := slices.IndexFunc(*lanes, func(end float64) bool { return end <= start }); lane >= 0 {
		return lane
	}
	if len(*lanes) == maxLanes {
		return slices.Index(*lanes, slices.Min(*lanes))
	}
	*lanes = append(*lanes, 0)
	return len(*lanes) - 1
}

// tickStep is a round number that divides the run into at most seven parts.
func tickStep(total float64) float64 {
	magnitude := math.Pow(10, math.Floor(math.Log10(total/7)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*magnitude >= total/7 {
			return factor * magnitude
		}
	}
	return 10 * magnitude
}
