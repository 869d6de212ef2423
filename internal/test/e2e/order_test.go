package e2e

import (
	"fmt"
	"path/filepath"
	"testing"

	"gdgate/internal/test/env"
)

// A large project is split among engine runs, and only the first of them has the main scene.
func TestPreloadCycleInASplitTypecheck(t *testing.T) {
	t.Parallel()
	planted := readCase(t, env.Path("fixtures", "gauntlet", "faults", "ok-load-order.txtar"))
	planted.godot = replayingGodot(t)
	planted.write(t, false)
	for i := range 2000 {
		env.Write(t, filepath.Join(planted.dir, "art", fmt.Sprint(i, ".tres")), "[gd_resource type=\"Resource\" format=3]\n\n[resource]\n")
	}
	planted.judge(t)
}
