package files

import (
	"fmt"
	"os"
	"path/filepath"
)

// NewTempDir makes a temporary folder. Its path is absolute even if TMPDIR is not, since processes that start elsewhere are given it.
func NewTempDir(prefix string) (string, error) {
	dir, err := filepath.Abs(os.TempDir())
	if err == nil {
		dir, err = os.MkdirTemp(dir, prefix)
	}
	if err != nil {
		return "", fmt.Errorf("cannot make a temporary folder: %w; free some space, or point TMPDIR at a writable folder", err)
	}
	return dir, nil
}
