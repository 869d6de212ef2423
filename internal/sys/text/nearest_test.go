package text

import "testing"

func TestTheNearestNameComesFirst(t *testing.T) {
	names := []string{"hud", "tests/test_rules.gd", "timeout", "import_timeout", "timeout"}
	for _, c := range []struct {
		wanted, want string
		measure      Measure
	}{
		{"TimeOt", "timeout", WholeName},
		{"import_timeuot", "import_timeout", WholeName},
		{"rulse", "tests/test_rules.gd", PartOfName},
	} {
		if got := Nearest(c.wanted, names, c.measure); len(got) != 4 || got[0].Name != c.want {
			t.Errorf("%s: got %v, want %s first and each name once", c.wanted, got, c.want)
		}
	}
}
