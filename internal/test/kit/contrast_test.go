package kit

import (
	"math"
	"testing"
)

func TestContrastAgainstPublishedValues(t *testing.T) {
	t.Parallel()
	cases := []struct {
		pair string
		want float64
	}{
		{"#000000 on #ffffff", 21},
		{"#ffffff on #000000", 21},
		{"#336699 on #336699", 1},
		{"#767676 on #ffffff", 4.54}, // the lightest grey that passes 4.5:1
		{"#777777 on #ffffff", 4.48},
		{"#595959 on #ffffff", 7.00},
		{"#ff0000 on #ffffff", 4.00},
		{"#00ff00 on #ffffff", 1.37},
		{"#0000ff on #ffffff", 8.59},
		{"#00000088 on #ffffff", 4.48}, // blends to #777777
		{"#000000 on #ffffff80", 0},
	}
	var pairs []string
	for _, c := range cases {
		pairs = append(pairs, c.pair)
	}
	for i, got := range ask[float64](withKit(t, ""), "contrast.gd", pairs) {
		if math.Abs(got-cases[i].want) > 0.005 {
			t.Errorf("%s: %v, want %v", pairs[i], got, cases[i].want)
		}
	}
}
