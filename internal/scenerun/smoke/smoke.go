// Package smoke makes suites that run a scene of the game for a while, and may play it at random.
package smoke

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"gdgate/internal/plan"
	"gdgate/internal/scenerun/player"
	"gdgate/internal/scenerun/trip"
	"gdgate/internal/sys/files"
)

const (
	// FPS is the fixed rate at which a scene runs, so that game time does not wait for the clock.
	FPS = 60
	// DefaultSeed keeps a hook from being red on one commit and green on the next by chance.
	DefaultSeed = "1"
	closingLine = "GDGATE SMOKE TEST: PASS - 1 check"
)

var (
	//go:embed driver.gd
	driver []byte
	//go:embed driver3.gd
	driver3 []byte
)

// The main loop is the project's own, if it has one, with no more added than this.
const (
	launcher  = "extends %s\n\nvar gdgate_driver: RefCounted = preload(\"gdgate_driver.gd\").new(self)\n"
	launcher3 = "# warnings-disable\nextends %s\n\nvar gdgate_driver: Reference = preload(\"gdgate_driver.gd\").new(self)\n"
)

// IsOwn tells gdgate's closing line from the game's log, which is never a result.
func IsOwn(line string) bool { return line == closingLine }

// Frames is the length of a run of this much game time. Zero stands for the default.
func Frames(duration time.Duration, play bool) int {
	switch {
	case duration != 0:
	case play:
		duration = 20 * time.Second
	default:
		duration = 5 * time.Second
	}
	return max(1, int(duration.Seconds()*FPS+0.5))
}

// Launch writes the driver into dir. It returns the suite that has the engine start the scene under that driver.
func Launch(suite plan.Suite, dir string, major int) (plan.Suite, []string, error) {
	script, mainLoop := driver, launcher
	if major == 3 {
		script, mainLoop = driver3, launcher3
	}
	run, base := suite.Smoke, "SceneTree"
	if run.MainLoop != "" {
		base = strconv.Quote("res://" + run.MainLoop)
	}
	// Named beside a script, a scene is started exactly as the main scene is.
	suite.EngineArgs = slices.Concat(suite.EngineArgs, []string{suite.EnginePath()})
	suite.Path, suite.FixedFPS = filepath.Join(dir, "gdgate_smoke.gd"), FPS
	loads := filepath.Join(dir, "gdgate_loads.txt")
	env, err := shutOutDesktop(dir)
	if run.Trip != "" || run.Play {
		explorer, variable, tripErr := trip.Write(dir, cmp.Or(run.Trip, run.Moves, trip.Orders{}.String()))
		env, err = append(env, variable), errors.Join(err, tripErr)
		if run.Trip != "" {
			script = explorer
		}
	}
	err = errors.Join(err, player.Write(dir),
		files.Write(suite.Path, fmt.Appendf(nil, mainLoop, base)),
		files.Write(filepath.Join(dir, "gdgate_driver.gd"), script),
		files.Write(loads, []byte(strings.Join(run.Scenes, "\n")+"\f"+strings.Join(run.Others, "\n"))))
	if err != nil {
		return suite, nil, fmt.Errorf("%w; free some space, or point TMPDIR at a writable folder", err)
	}
	return suite, append(env,
		"GDGATE_SMOKE_FRAMES="+strconv.Itoa(run.Frames), "GDGATE_SMOKE_PLAY="+strconv.FormatBool(run.Play),
		"GDGATE_SMOKE_LOADS="+loads, "GDGATE_SMOKE_REAL_TIME="+strconv.FormatBool(run.RealTime),
		"GDGATE_SMOKE_TEMP="+strconv.FormatBool(run.UsesTemp)), nil
}

// shutOutDesktop puts programs that do nothing before those with which OS.shell_open starts a browser and
// OS.alert waits for a person. Only on Linux does the engine look for them on PATH.
func shutOutDesktop(dir string) (env []string, err error) {
	if runtime.GOOS != "linux" {
		return nil, nil
	}
	bin := filepath.Join(dir, "gdgate_bin")
	err = errors.Join(os.RemoveAll(bin), os.MkdirAll(bin, 0o755)) // a second start finds those of the first
	for _, name := range strings.Fields("xdg-open gio gvfs-open kde-open kde-open5 zenity kdialog Xdialog xmessage") {
		err = errors.Join(err, os.Symlink("/bin/true", filepath.Join(bin, name)))
	}
	return []string{"PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH")}, err
}
