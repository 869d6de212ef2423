#!/bin/sh
# Stands in for an import that would only list global classes.
# It fails if the project has an asset, a uid or a plugin, or a class whose base is a path.
sources() { find . -path './.*' -prune -o -type f "$@" -print; }
[ -z "$(sources ! -name '*.gd' ! -name '*.tscn' ! -name '*.tres' ! -name '*.godot' ! -name '*.toml' ! -name '*.cfg')" ] || exit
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
