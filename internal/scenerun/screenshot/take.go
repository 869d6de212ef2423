package screenshot

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"gdgate/internal/sys/files"
)

// What shutter.gd leaves beside a picture. None of it stays among the artifacts.
const (
	takeSuffix = ".take.json"
	// maxEarlier bounds the earlier pictures of a scene that did not settle.
	maxEarlier = 8
)

func earlierPath(stem string, index int) string { return fmt.Sprintf("%s.earlier%d.png", stem, index) }

// take is what the engine tells of a picture that is to be compared.
type take struct {
	Renderer, Adapter string
	// Earlier counts the pictures before the last, which are kept only if no two in a row were the same.
	Earlier int
	Masks   []mask
	// Test, File and Line are where the kit was called.
	Test, File string
	Line       int
}

type mask struct {
	Name  string
	Found bool
	// Area is x, y, width and height.
	Area [4]int
}

func (m mask) rect() image.Rectangle {
	return image.Rect(m.Area[0], m.Area[1], m.Area[0]+m.Area[2], m.Area[1]+m.Area[3])
}

var (
	rendererName = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)
	// A driver that draws on the processor rounds edges and blends in its own way.
	softwareAdapter = regexp.MustCompile(`(?i)llvmpipe|softpipe|swiftshader|basic render|software`)
)

func readTake(stem string) (t take, err error) {
	data, err := files.Read(stem+takeSuffix, 1<<20)
	if err == nil {
		err = json.Unmarshal(data, &t)
	}
	if err == nil && (!rendererName.MatchString(t.Renderer) || t.Earlier < 0 || t.Earlier > maxEarlier) {
		err = errors.New("it is not as gdgate writes it")
	}
	return t, err
}

func removeTake(stem string) {
	_ = os.Remove(stem + takeSuffix)
	for index := range maxEarlier {
		_ = os.Remove(earlierPath(stem, index))
	}
}

// takenIn names the pictures that the kit left in dir.
func takenIn(dir string) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), takeSuffix); ok && filepath.IsLocal(name) {
			names = append(names, name)
		}
	}
	return names
}

// platform names the system and the renderer, as in linux-gl_compatibility-software.
func (t take) platform() string {
	name := strings.Replace(runtime.GOOS, "darwin", "macos", 1) + "-" + t.Renderer
	if softwareAdapter.MatchString(t.Adapter) {
		name += "-software"
	}
	return name
}
