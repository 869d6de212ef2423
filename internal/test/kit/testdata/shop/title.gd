extends "res://shop/page.gd"

const STORE = "res://shop/store.tscn"

var loading := false


func _ready():
	var start = button("New game", Rect2(-300, 100, 200, 40))
	start.pressed.connect(_load)
	create_tween().tween_property(start, "position:x", 100, 2.0)
	# An unseen strip over the middle of the button.
	put(Control.new(), Rect2(0, 110, 600, 20))


func _load():
	ResourceLoader.load_threaded_request(STORE)
	loading = true


func _process(_delta):
	if loading and ResourceLoader.load_threaded_get_status(STORE) == ResourceLoader.THREAD_LOAD_LOADED:
		get_tree().change_scene_to_packed(ResourceLoader.load_threaded_get(STORE))
