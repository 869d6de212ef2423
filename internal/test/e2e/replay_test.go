package e2e

import (
	"fmt"
	"path/filepath"
	"sync"
	"testing"

	"gdgate/internal/test/env"
)

// replayLauncher is the real engine, but for --version, and for the built-in controls in a project
// that has no setting besides its name. Those would be most of the boots, and all alike, unless the debugger is attached.
// $LIST_CLASSES asks for listClasses, in a test that is not about the import.
const replayLauncher = `#!/bin/sh
engine='%s' tapes='%s'
case "$*" in
--version) tape=version ;;
"-d "*) ;;
*--import) [ -n "$LIST_CLASSES" ] && sh "$tapes/list-classes" && exit ;;
*/controls-*/*.gd) for script; do :; done; tape=${script##*/}$GDGATE_SUM ;;
esac
has_settings() { [ -e override.cfg ] || grep -qvE '^(config_version=5|\[application\]|config/name=.*|)$' project.godot; }
if [ -z "$tape" ] || { [ "$tape" != version ] && has_settings; }; then
	exec "$engine" "$@"
fi
tape=$tapes/$tape
if [ -n "$RECORD" ]; then
	# A launcher that fails when it is confined is not confined, and only so can this one write its tapes.
	: >"$tape.out"
	"$engine" "$@" >"$tape.out" 2>"$tape.err"
	code=$?
	# An end by a signal cannot be replayed as an exit code.
	[ $code -gt 128 ] || echo $code >"$tape.code"
fi
[ -e "$tape.code" ] || exec "$engine" "$@"
cat "$tape.out" && cat "$tape.err" >&2 && read -r code <"$tape.code" && exit "$code"
`

// listClasses stands in for an import, which costs as much as 25 boots, where that would only list
// global classes. It fails if the project has an asset, a uid or a plugin, or a class whose base is a path.
const listClasses = `sources() { find . -path './.*' -prune -o -type f "$@" -print; }
[ -z "$(sources ! -name '*.gd' ! -name '*.tscn' ! -name '*.godot' ! -name '*.toml' ! -name '*.cfg')" ] || exit
[ -z "$(sources -exec grep -qE 'uid://|editor_plugins' {} ';')" ] || exit
list=$(sources -name '*.gd' -exec grep -q '^class_name' {} ';' | while read -r file; do
	awk -v path="res://${file#./}" '
		BEGIN { base = "RefCounted" }
		/^(class_name|extends) / { for (i = 1; i < NF; i++) if ($i == "class_name") name = $(i + 1); else if ($i == "extends") base = $(i + 1) }
		END {
			if (base !~ /^[A-Za-z0-9_]+$/) exit 1
			printf "{\n\"base\": &\"%s\",\n\"class\": &\"%s\",\n\"icon\": \"\",\n", base, name
			printf "\"is_abstract\": false,\n\"is_tool\": false,\n\"language\": &\"GDScript\",\n\"path\": \"%s\"\n}, ", path
		}' "$file" || exit
done) || exit
mkdir -p .godot && echo "list=[${list%, }]" >.godot/global_script_class_cache.cfg
`

var recording sync.Once

// replayingGodot records the controls on the real engine once for each run of the tests.
func replayingGodot(t *testing.T) string {
	godot, tapes := env.Godot(t), filepath.Join(filepath.Dir(program), "tapes")
	launcher := filepath.Join(tapes, "godot")
	recording.Do(func() {
		env.Write(t, launcher, fmt.Sprintf(replayLauncher, godot, tapes))
		env.Write(t, filepath.Join(tapes, "list-classes"), listClasses)
		cmd := command(t, patience, passingProject(t), "controls", "--godot", launcher)
		cmd.Env = append(cmd.Env, "RECORD=1")
		finish(t, cmd).wants(t, 0, "gdgate tested itself")
	})
	if recorded, _ := filepath.Glob(filepath.Join(tapes, "*.gd*.code")); len(recorded) == 0 {
		t.Fatal("no control was recorded")
	}
	return launcher
}
