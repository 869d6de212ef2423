extends Node
## Brings the driver of a smoke run into an exported game. A template takes no script on its command line, but it does take an autoload.
## If it is given a list, it also loads those files, and looks for glyphs in the fonts.
## Its style is that of the driver, for the same reasons.

const _Driver = preload("gdgate_driver.gd")

var _tree: SceneTree = Engine.get_main_loop() as SceneTree


func _init() -> void:
	_tree.set_meta(&"gdgate_driver", _Driver.new(_tree))
	# A game may count the root's children, so this leaves before any of them enters the tree.
	var _connected: int = _tree.root.tree_entered.connect(_tree.root.remove_child.bind(self))
	_connected = _tree.root.ready.connect(_load_all)


func _load_all() -> void:
	queue_free()
	if not OS.has_environment("GDGATE_PACK_ORDERS"):
		return
	var lists: PackedStringArray = FileAccess.get_file_as_string(OS.get_environment("GDGATE_PACK_ORDERS")).split("\f")
	var files: PackedStringArray = lists[0].split("\n", false)
	var index: int = 0
	while index < files.size():
		var _loaded: Resource = load("res://" + files[index])
		index += 1
	_look_for_glyphs(lists[1].split("\n", false), lists[2])
	printerr("\ngdgate pack: loaded %d" % index)


func _look_for_glyphs(paths: PackedStringArray, glyphs: String) -> void:
	var fonts: Array[Font] = [ThemeDB.fallback_font]
	var index: int = 0
	while index < paths.size():
		fonts.append(load("res://" + paths[index]) as Font)
		index += 1
	index = 0
	while index < glyphs.length():
		if not fonts.any(_has_glyph.bind(glyphs.unicode_at(index))):
			printerr("gdgate pack: no glyph %d" % glyphs.unicode_at(index))
		index += 1


func _has_glyph(font: Font, glyph: int) -> bool:
	return font != null and font.has_char(glyph)
