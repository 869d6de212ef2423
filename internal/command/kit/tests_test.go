package kit

import (
	"os"
	"path/filepath"
	"testing"
)

func TestWritingATestNeverOverwrites(t *testing.T) {
	dir := t.TempDir()
	for _, c := range [][2]string{{"one", "tests/t.gd"}, {"two", "tests/t_2.gd"}, {"one", "tests/t.gd"}} {
		name, err := WriteTest(dir, "tests/t.gd", c[0])
		if text, _ := os.ReadFile(filepath.Join(dir, name)); err != nil || name != c[1] || string(text) != c[0] {
			t.Errorf("%v went to %s, which holds %q: %v", c, name, text, err)
		}
	}
}
