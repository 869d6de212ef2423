extends "res://addons/gdgate/suite.gd"
# What moves here is masked in each of the ways, so the picture settles only if all of them work.

var stage: Node2D
var blinking: Array[CanvasItem] = []


func before_each():
	stage = Node2D.new()
	root.add_child(stage)
	box(Vector2(0, 0), Color.RED)


func after_each():
	stage.free()


func box(at: Vector2, color: Color) -> ColorRect:
	var rect := ColorRect.new()
	rect.position = at
	rect.size = Vector2(20, 20)
	rect.color = color
	stage.add_child(rect)
	return rect


func test_masks_hide_what_moves():
	var sprite := Sprite2D.new()
	var image := Image.create(8, 8, false, Image.FORMAT_RGB8)
	image.fill(Color.WHITE)
	sprite.texture = ImageTexture.create_from_image(image)
	sprite.position = Vector2(130, 10)
	stage.add_child(sprite)
	blinking = [box(Vector2(40, 0), Color.WHITE), box(Vector2(80, 0), Color.WHITE), sprite]
	process_frame.connect(blink)
	await check_picture("masked", [blinking[0], Rect2(70, 0, 40, 30), str(sprite.get_path())])
	process_frame.disconnect(blink)


func blink():
	for item in blinking:
		item.modulate = Color(randf(), randf(), randf())
