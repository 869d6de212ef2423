extends "res://shop/page.gd"

var walked := 0.0
var looked := Vector2.ZERO


func _ready():
	put(Camera2D.new(), Rect2(), {"position": Vector2(1000, 1000), "zoom": Vector2(2, 2)})
	var room = put(Area2D.new(), Rect2(), {"name": "Room", "position": Vector2(850, 900)})
	# The shape is off the node's position, and has nothing in its middle.
	var outline = [Vector2(20, 0), Vector2(80, 0), Vector2(80, 10), Vector2(30, 10), Vector2(30, 60), Vector2(20, 60)]
	put(CollisionPolygon2D.new(), Rect2(), {"polygon": PackedVector2Array(outline)}, room)
	room.input_event.connect(func(_viewport, event, _shape): if event.is_pressed(): hear("Room"))
	put(Camera3D.new(), Rect2(), {"position": Vector3(0, 0, 10)})
	_crate("Crate", Vector3(3, 0, 0), 2.0)
	_crate("Wall", Vector3(0, -3, 1), 3.0)
	_crate("Behind", Vector3(0, -3.5, -2), 0.5)


func _crate(title, at, side):
	var body = put(StaticBody3D.new(), Rect2(), {"name": title, "position": at})
	var shape := BoxShape3D.new()
	shape.size = Vector3.ONE * side
	put(CollisionShape3D.new(), Rect2(), {"shape": shape}, body)
	body.input_event.connect(func(_camera, event, _at, _normal, _shape): if event.is_pressed(): hear(title))


func _physics_process(delta):
	walked += Input.get_axis("ui_left", "ui_right") * delta


func _unhandled_input(event):
	if event is InputEventMouseMotion:
		looked += event.relative
	elif event is InputEventKey and event.is_pressed():
		hear(event.as_text_keycode())
	elif event is InputEventScreenTouch:
		hear("%s %s" % ["down" if event.pressed else "up", Vector2i(event.position)])
	elif event is InputEventJoypadButton and event.is_pressed():
		hear("pad %d" % event.button_index)
