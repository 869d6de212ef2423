extends SceneTree
## Shows one scene at each size, in a new instance each time, and saves what the window holds.
## gdgate judges the pictures.

const Shutter = preload("gdgate_shutter.gd")

var _scene: PackedScene
var _frames: int = OS.get_environment("GDGATE_SHOT_FRAMES").to_int()
var _shutter: Shutter = Shutter.new(self)
# An initialiser runs before any autoload is made.
var _seeded: bool = _seed_chance()


func _initialize() -> void:
	if Shutter.is_wanted():
		_shutter.shield()
	if OS.get_environment("GDGATE_SHOT_SETTLES") == "false":
		_shutter.gaps = []
	await process_frame
	var path: String = OS.get_environment("GDGATE_SHOT_SCENE")
	_scene = load(path) as PackedScene
	if DisplayServer.get_name() == "headless":
		_fail("the engine was started headless, so it draws nothing")
		return
	if _scene == null or not _scene.can_instantiate():
		_fail("%s does not load as a scene" % path)
		return
	# A pointer that happens to lie over the window must not show as a hover.
	root.gui_disable_input = true
	var sizes: PackedStringArray = OS.get_environment("GDGATE_SHOT_SIZES").split(" ")
	for size: String in sizes:
		var wanted: Vector2i = Vector2i(size.get_slice("x", 0).to_int(), size.get_slice("x", 1).to_int())
		await _shutter.resize(wanted)
		await _shoot(OS.get_environment("GDGATE_ARTIFACTS").path_join(size))
	print("SCREENSHOT TEST: PASS - %d checks" % sizes.size())
	quit()


func _fail(why: String) -> void:
	print("SCREENSHOT TEST: FAIL - ", why)
	quit(1)


func _shoot(stem: String) -> void:
	var overlays: Array[Node] = root.find_children("*", "", true, false).filter(_draws)
	_seeded = _seed_chance()
	var instance: Node = _scene.instantiate()
	# As with a main scene, current_scene is set by the time that _ready() runs.
	var _connected: int = instance.connect(&"tree_entered", set_current_scene.bind(instance), CONNECT_ONE_SHOT)
	root.add_child(instance)
	for _frame: int in _frames:
		await process_frame
	if Shutter.is_wanted():
		_require_saved(stem + ".png", await _shutter.settle(stem, _masks(), {}, func() -> bool: return true))
	else:
		_save(stem + ".png")
	# What autoloads draw over every scene would make an empty one look like something.
	if not overlays.is_empty():
		_show(overlays, false)
		_save(stem + ".alone.png")
		_show(overlays, true)
	if current_scene != null:
		current_scene.queue_free()
	paused = false
	await process_frame


func _draws(node: Node) -> bool:
	return node is CanvasItem or node is GeometryInstance3D


## Goes to the server directly, so that the project's code is told of nothing.
func _show(nodes: Array[Node], shown: bool) -> void:
	for index: int in nodes.size():
		if not is_instance_valid(nodes[index]) or not nodes[index].is_inside_tree():
			continue
		var flat: CanvasItem = nodes[index] as CanvasItem
		var solid: GeometryInstance3D = nodes[index] as GeometryInstance3D
		if flat != null:
			RenderingServer.canvas_item_set_visible(flat.get_canvas_item(), shown and flat.is_visible_in_tree())
		else:
			RenderingServer.instance_set_visible(solid.get_instance(), shown and solid.is_visible_in_tree())


func _save(path: String) -> void:
	_require_saved(path, _shutter.capture().save_png(path))


func _require_saved(path: String, error: Error) -> void:
	if error != OK:
		_fail("%s cannot be written: %s" % [path, error_string(error)])


func _masks() -> Array:
	var masks: Array = JSON.parse_string(OS.get_environment("GDGATE_SHOT_MASKS"))
	for index: int in masks.size():
		if masks[index] is Array:
			var sides: Array[float] = []
			var given: Array = masks[index]
			sides.assign(given)
			masks[index] = Rect2(sides[0], sides[1], sides[2], sides[3])
	return masks


func _seed_chance() -> bool:
	seed(Shutter.SEED)
	return true
