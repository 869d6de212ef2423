package e2e

import (
	"fmt"
	"path/filepath"
	"sync"
	"testing"

	"gdgate/internal/test/env"
)

// replayLauncher is the real engine, but for --version, and for the built-in controls in a project
// that has no setting besides its name. Those would be most of the boots, and all alike.
const replayLauncher = `#!/bin/sh
engine='%s' tapes='%s'
case "$*" in
--version) tape=version ;;
*/controls-*/*.gd) for script; do :; done; tape=${script##*/}$GDGATE_SUM ;;
esac
has_settings() { [ -e override.cfg ] || grep -qvE '^(config_version=5|\[application\]|config/name=.*|)$' project.godot; }
if [ -z "$tape" ] || { [ "$tape" != version ] && has_settings; }; then
	exec "$engine" "$@"
fi
tape=$tapes/$tape
if [ -n "$RECORD" ]; then
	"$engine" "$@" >"$tape.out" 2>"$tape.err"
	code=$?
	# An end by a signal cannot be replayed as an exit code.
	[ $code -gt 128 ] || echo $code >"$tape.code"
fi
[ -e "$tape.code" ] || exec "$engine" "$@"
cat "$tape.out" && cat "$tape.err" >&2 && read -r code <"$tape.code" && exit "$code"
`

var recording sync.Once

// replayingGodot records the controls on the real engine once for each run of the tests.
func replayingGodot(t *testing.T) string {
	godot, tapes := env.Godot(t), filepath.Join(filepath.Dir(program), "tapes")
	launcher := filepath.Join(tapes, "godot")
	recording.Do(func() {
		env.Write(t, launcher, fmt.Sprintf(replayLauncher, godot, tapes))
		cmd := command(t, patience, passingProject(t), "controls", "--godot", launcher)
		cmd.Env = append(cmd.Env, "RECORD=1")
		finish(t, cmd).wants(t, 0, "as planted")
	})
	if recorded, _ := filepath.Glob(filepath.Join(tapes, "*.gd*.code")); len(recorded) == 0 {
		t.Fatal("no control was recorded")
	}
	return launcher
}
