#!/bin/sh
# The real engine, but for what would be alike in most starts. fixtures/README.md lists that.
# replay_test.go fills in the two paths.
engine='ENGINE_PATH' here='TAPES_PATH'

# Half of an import is the editor's help and the text of its unseen windows.
import() {
	[ -n "$LIST_CLASSES" ] && sh "$here/list-classes.sh" && exit
	needs_text=$(find . -path './.*' -prune -o -type f -print | grep -iE '\.(tt[fc]|ot[fc]|woff2?|pf[bm]|fnt|font|fontdata)$')
	[ -n "$needs_text" ] || grep -q editor_plugins project.godot || set -- "$@" --text-driver Dummy
	mkdir -p "$XDG_CACHE_HOME/godot"
	cp "$here"/editor_doc_cache* "$XDG_CACHE_HOME/godot" 2>/dev/null && exec "$engine" "$@"
	"$engine" "$@" || exit
	for help in "$XDG_CACHE_HOME"/godot/editor_doc_cache*; do
		cp "$help" "$here/$$" 2>/dev/null && mv "$here/$$" "$here/${help##*/}"
	done
	exit 0
}

# The controls depend on neither the project's name nor the path of its main scene.
settings() {
	grep -vE '^(\[application\]|config/name=.*|run/main_scene="res://.*|)$' project.godot | cksum
}

case "$*" in
--version) tape=bare/version ;;
"-d "*) exec "$engine" "$@" ;;
*--import) import "$@" ;;
--tapes) settings && exit ;;
*/controls-*/*.gd)
	[ -e override.cfg ] && exec "$engine" "$@"
	for script; do :; done
	tape=$(if [ -n "$BARE_CONTROLS" ]; then echo bare; else settings; fi)/${script##*/}$GDGATE_SUM
	;;
*) exec "$engine" "$@" ;;
esac

if [ -n "$RECORD_IN" ]; then
	# A launcher that fails when it is confined is not confined, and only so can this one write its tapes.
	tape=$RECORD_IN/${tape##*/}
	: >"$tape.out"
	"$engine" "$@" >"$tape.out" 2>"$tape.err"
	code=$?
	# An end by a signal cannot be replayed as an exit code.
	[ $code -gt 128 ] || echo $code >"$tape.code"
else
	tape=$here/$tape
fi
[ -e "$tape.code" ] || exec "$engine" "$@"
cat "$tape.out" && cat "$tape.err" >&2 && read -r code <"$tape.code" && exit "$code"
