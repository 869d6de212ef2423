// Package screenshot takes a scene's screenshots with a script of its own, and judges those pictures and the kit's.
package screenshot

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"gdgate/fixtures"
	"gdgate/internal/plan"
)

// FPS is the fixed rate at which a scene runs, so that a slow machine sees it at the same moment.
const FPS = 60

// CompareVariable tells the camera and the kit that their pictures are compared.
const CompareVariable = "GDGATE_COMPARE=1"

//go:embed camera.gd
var camera []byte

// Camera writes the script into dir, and returns the suite that runs it on a screenshot's scene.
func Camera(suite plan.Suite, dir string, adapt func(script []byte) []byte) (plan.Suite, []string, error) {
	scene := suite.EnginePath()
	sizes := make([]string, len(suite.Shot.Sizes))
	for i, size := range suite.Shot.Sizes {
		sizes[i] = size.String()
	}
	suite.Path, suite.FixedFPS = filepath.Join(dir, "gdgate_camera.gd"), FPS
	suite.EngineArgs = append([]string{"--windowed", "--resolution", sizes[0]}, suite.EngineArgs...)
	env := []string{
		"GDGATE_SHOT_SCENE=" + scene, "GDGATE_SHOT_SIZES=" + strings.Join(sizes, " "),
		"GDGATE_SHOT_FRAMES=" + strconv.Itoa(suite.Shot.Frames),
	}
	if suite.Comparison != nil {
		env = append(env, CompareVariable, "GDGATE_SHOT_MASKS="+masksOf(*suite.Comparison), "GDGATE_SHOT_SETTLES="+strconv.FormatBool(!suite.Comparison.InMotion))
	}
	shutter, err := fs.ReadFile(fixtures.Kit(), "internal/shutter.gd")
	err = errors.Join(err,
		os.WriteFile(suite.Path, adapt(camera), 0o644),
		os.WriteFile(filepath.Join(dir, "gdgate_shutter.gd"), shutter, 0o644))
	if err != nil {
		return suite, nil, fmt.Errorf("%w; free some space, or point TMPDIR at a writable folder", err)
	}
	return suite, env, nil
}

func masksOf(comparison plan.Comparison) string {
	masks := []any{}
	for _, path := range comparison.NodeMasks {
		masks = append(masks, path)
	}
	for _, rect := range comparison.RectMasks {
		masks = append(masks, asList(rect))
	}
	data, _ := json.Marshal(masks)
	return string(data)
}
