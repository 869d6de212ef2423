package kit

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
)

// The manifest tells a file of an older kit, which may be replaced, from one that the user edited.
const manifestName = "installed.sha256"

// A manifest holds the digest of each file as it was installed.
type manifest map[string]string

// A line that cannot be read vouches for no file, which errs towards refusing.
func readManifest(root *os.Root) (manifest, error) {
	text, err := root.ReadFile(manifestName)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read %s/%s: %w; delete it and install again", Dir, manifestName, err)
	}
	installed := manifest{}
	for line := range strings.Lines(string(text)) {
		if sum, name, ok := strings.Cut(strings.TrimSpace(line), "  "); ok && fs.ValidPath(name) {
			installed[name] = sum
		}
	}
	return installed, nil
}

func formatManifest(files map[string][]byte) []byte {
	var text []byte
	for _, name := range slices.Sorted(maps.Keys(files)) {
		text = fmt.Appendf(text, "%s  %s\n", digest(files[name]), name)
	}
	return text
}

// Line endings that git changed on checkout are no edit.
func digest(data []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))))
}
