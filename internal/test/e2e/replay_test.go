package e2e

import (
	"fmt"
	"path/filepath"
	"sync"
	"testing"

	"gdgate/internal/test/env"
)

// replayLauncher is the real engine, but for the built-in controls in a project that has no setting
// besides its name. Those would be six of every nine boots, and all alike.
const replayLauncher = `#!/bin/sh
engine='%s' tapes='%s'
case "$*" in
*/controls-*/*.gd) for script; do :; done; tape=${script##*/}$GDGATE_SUM ;;
esac
if [ -z "$tape" ] || [ -e override.cfg ] || grep -qvE '^(config_version=5|\[application\]|config/name=.*|)$' project.godot; then
	exec "$engine" "$@"
fi
tape=$tapes/$tape
if [ -n "$RECORD" ]; then
	"$engine" "$@" >"$tape.out" 2>"$tape.err"
	echo $? >"$tape.code"
fi
cat "$tape.out" && cat "$tape.err" >&2 && read -r code <"$tape.code" && exit "$code"
`

var recording sync.Once

// replayingGodot records the controls on the real engine once for each run of the tests.
func replayingGodot(t *testing.T) string {
	tapes := filepath.Join(filepath.Dir(program), "tapes")
	launcher := filepath.Join(tapes, "godot")
	recording.Do(func() {
		env.Write(t, launcher, fmt.Sprintf(replayLauncher, env.Godot(t), tapes))
		cmd := command(t, patience, passingProject(t), "controls", "--godot", launcher)
		cmd.Env = append(cmd.Env, "RECORD=1")
		finish(t, cmd).wants(t, 0, "9 of 9 as planted")
	})
	if recorded, _ := filepath.Glob(filepath.Join(tapes, "*.code")); len(recorded) != 6 {
		t.Fatalf("%d controls were recorded, not 6", len(recorded))
	}
	return launcher
}
