extends RefCounted
## Saves what the window holds, once that has settled, with a record by which gdgate compares it.
## gdgate's screenshots and the kit each carry a copy of this file, and the two are the same.

## Frames between pictures: 3 seconds in all, and primes, so that no loop of an animation hides in them.
const GAPS: Array[int] = [5, 7, 11, 13, 17, 23, 29, 37, 41]
## How many earlier pictures show what moves in a scene that never settles.
const EARLIER_KEPT: int = 3
## How many frames a window manager may take to resize the window.
const RESIZE_FRAMES: int = 120
const SEED: int = 1

## With none, the first picture is the one.
var gaps: Array[int] = GAPS

var _tree: SceneTree


func _init(tree: SceneTree) -> void:
	_tree = tree


## Whether gdgate is going to compare this process's pictures.
static func is_wanted() -> bool:
	return OS.has_environment("GDGATE_COMPARE")


## Keeps the real pointer, and other windows that come and go, from showing as hover or focus.
func shield() -> void:
	_tree.root.mouse_passthrough = true
	DisplayServer.window_set_window_event_callback(Callable())


func resize(size: Vector2i) -> void:
	_tree.root.mode = Window.MODE_WINDOWED
	_tree.root.borderless = true
	for _frame: int in RESIZE_FRAMES:
		_tree.root.size = size
		await _tree.process_frame
		if _tree.root.size == size:
			return


## The window as the stretch settings fill it. Letterbox bars stay transparent.
func capture() -> Image:
	var root: Window = _tree.root
	# A forced draw also works in low-processor mode and in a window that is covered.
	RenderingServer.force_draw()
	var drawn: Image = root.get_texture().get_image()
	var placed: Rect2 = root.get_final_transform() * root.global_canvas_transform.affine_inverse() * root.get_visible_rect()
	var area: Rect2i = Rect2i(placed.position.round(), placed.size.round())
	drawn.convert(Image.FORMAT_RGB8)
	drawn.convert(Image.FORMAT_RGBA8)
	if drawn.get_size() != area.size:
		drawn.resize(area.size.x, area.size.y, Image.INTERPOLATE_NEAREST)
	var picture: Image = Image.create(root.size.x, root.size.y, false, Image.FORMAT_RGBA8)
	picture.blit_rect(drawn, Rect2i(Vector2i.ZERO, area.size), area.position)
	return picture


## Takes pictures until two in a row agree outside the masks, and saves the last as [param stem].png.
## A mask is a node, its path from the current scene, or a rectangle. [param record] is saved with more in it.
## It gives up, with ERR_SKIP, once [param goes_on] returns false.
func settle(stem: String, masks: Array, record: Dictionary, goes_on: Callable) -> Error:
	var pictures: Array[Image] = [capture()]
	var areas: Array[Rect2i] = _areas_of(masks)
	for gap: int in gaps:
		for _frame: int in gap:
			await _tree.process_frame
			if not goes_on.call():
				return ERR_SKIP
		pictures.push_front(capture())
		pictures = pictures.slice(0, EARLIER_KEPT + 1)
		# A node that moves is masked wherever it has been.
		var now: Array[Rect2i] = _areas_of(masks)
		for index: int in areas.size():
			areas[index] = _joined(areas[index], now[index])
		if _unmasked(pictures[0], areas) == _unmasked(pictures[1], areas):
			pictures = [pictures[0]]
			break
	var earlier: int = pictures.size() - 1
	for index: int in earlier:
		var _missed: Error = pictures[index + 1].save_png("%s.earlier%d.png" % [stem, index])
	var error: Error = pictures[0].save_png(stem + ".png")
	if error != OK:
		return error
	record["earlier"] = earlier
	record["masks"] = _described(masks, areas)
	return _write(stem + ".take.json", record)


func _write(path: String, record: Dictionary) -> Error:
	record["renderer"] = _renderer()
	record["adapter"] = RenderingServer.get_video_adapter_name()
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	if file == null:
		return FileAccess.get_open_error()
	# Called by name, because it returns a value only from Godot 4.4 on.
	file.call(&"store_string", JSON.stringify(record))
	file.close()
	return OK


# Before Godot 4.4 the engine does not say which of its two other renderers it took.
func _renderer() -> String:
	if RenderingServer.get_rendering_device() == null:
		return "gl_compatibility"
	if RenderingServer.has_method(&"get_current_rendering_method"):
		return RenderingServer.call(&"get_current_rendering_method")
	return "rendering_device"


func _unmasked(picture: Image, areas: Array[Rect2i]) -> PackedByteArray:
	var rest: Image = picture.duplicate()
	for area: Rect2i in areas:
		rest.fill_rect(area, Color.TRANSPARENT)
	return rest.get_data()


func _described(masks: Array, areas: Array[Rect2i]) -> Array[Dictionary]:
	var described: Array[Dictionary] = []
	for index: int in masks.size():
		var area: Rect2i = areas[index]
		var sides: Array[int] = [area.position.x, area.position.y, area.size.x, area.size.y]
		var node: Node = _node_of(masks[index])
		var name: String = str(sides) if _is_rect(masks[index]) else str(masks[index])
		if node != null and typeof(masks[index]) == TYPE_OBJECT:
			name = node.get_name()
		described.append({"name": name, "found": node != null or _is_rect(masks[index]), "area": sides})
	return described


func _is_rect(mask: Variant) -> bool:
	return typeof(mask) == TYPE_RECT2 or typeof(mask) == TYPE_RECT2I


func _node_of(mask: Variant) -> Node:
	if typeof(mask) in [TYPE_STRING, TYPE_STRING_NAME, TYPE_NODE_PATH]:
		var start: Node = _tree.root if _tree.current_scene == null else _tree.current_scene
		return start.get_node_or_null(str(mask))
	if is_instance_valid(mask) and mask is Node:
		var node: Node = mask
		return node if node.is_inside_tree() else null
	return null


func _areas_of(masks: Array) -> Array[Rect2i]:
	var areas: Array[Rect2i] = []
	for mask: Variant in masks:
		var node: Node = _node_of(mask)
		if _is_rect(mask):
			var given: Rect2 = mask
			areas.append(_pixels_under(given))
		else:
			areas.append(Rect2i() if node == null else _area_of(node))
	return areas


# The node counts even while it is hidden, as one that blinks is. Its children count only if they show.
func _area_of(node: Node) -> Rect2i:
	var area: Rect2i = _pixels_under(_drawn_by(node))
	for child: Node in node.get_children():
		var shown: Variant = child.call(&"is_visible") if child.has_method(&"is_visible") else true
		if not is_same(shown, false) and not child is SubViewport:
			area = _joined(area, _area_of(child))
	return area


func _drawn_by(node: Node) -> Rect2:
	var to_window: Transform2D = node.get_viewport().get_screen_transform()
	if node is Window and node != _tree.root:
		var window: Window = node
		return _tree.root.get_screen_transform() * Rect2(window.get_position_with_decorations(), window.get_size_with_decorations())
	if node is Control:
		var control: Control = node
		return to_window * control.get_global_transform_with_canvas() * Rect2(Vector2.ZERO, control.get_size())
	if node is CanvasItem:
		var item: CanvasItem = node
		var drawn: Rect2 = RenderingServer.call(&"debug_canvas_item_get_rect", item.get_canvas_item())
		return to_window * item.get_global_transform_with_canvas() * drawn
	var camera: Camera3D = node.get_viewport().get_camera_3d()
	if not node is GeometryInstance3D or camera == null:
		return Rect2()
	var solid: GeometryInstance3D = node
	var box: Rect2 = Rect2()
	for index: int in 8:
		var corner: Vector3 = solid.get_global_transform() * solid.get_aabb().get_endpoint(index)
		if camera.is_position_behind(corner):
			return Rect2()
		var seen: Vector2 = to_window * camera.unproject_position(corner)
		box = Rect2(seen, Vector2.ZERO) if index == 0 else box.expand(seen)
	return box


func _pixels_under(area: Rect2) -> Rect2i:
	if not area.has_area():
		return Rect2i()
	return Rect2i(area.position.floor(), area.end.ceil() - area.position.floor())


func _joined(one: Rect2i, other: Rect2i) -> Rect2i:
	if not one.has_area():
		return other
	return one.merge(other) if other.has_area() else one
