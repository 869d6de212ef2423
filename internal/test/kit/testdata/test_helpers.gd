extends "res://addons/gdgate/suite.gd"

var button


func before_all():
	button = Button.new()
	button.position = Vector2(20, 20)
	button.size = Vector2(80, 30)
	add_scene(button)


func before_each():
	button.show()


func test_differences():
	rejects(check_equal.bind([{"a": 1, "b": 1}], [{"a": 2}], "x"), "a nested value", 'at [0]["a"]: got 1, want 2; at [0]["b"]: got 1, want nothing')
	rejects(check_equal.bind(range(9), range(1, 9), "x"), "many", "and more")
	rejects(check_equal.bind("a\nb", "a\nc", "x"), "text", "at line 2, column 1")


func test_near():
	check_near(Vector2(1, 1), Vector2(1, 1.05), 0.1, "close")
	rejects(check_near.bind(1, 2, 0.5, "x"), "far", "off by 1")


func test_scenes_are_freed():
	var packed = PackedScene.new()
	var node = Node.new()
	packed.pack(node)
	node.free()
	check(add_scene(packed).is_inside_tree(), "added")
	rejects(add_scene.bind(button), "a node with a parent", "has a parent")
	rejects(add_scene.bind(3), "no scene", "is none")


func test_input():
	check(button.is_inside_tree(), "what before_all added stays")
	@warning_ignore("missing_await")
	click(button)
	await wait_for(button.pressed, "clicked")
	@warning_ignore("missing_await")
	press_action("ui_home", 30)
	await wait_for(Input.is_action_pressed.bind("ui_home"), "held")


func test_released():
	await wait_frames()
	check(not Input.is_action_pressed("ui_home"), "the last test's action is released")
	await press_action("ui_home")
	check(not Input.is_action_pressed("ui_home"), "and so is this one")
