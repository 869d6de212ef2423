extends "res://addons/gdgate/suite.gd"

const Game = preload("res://addons/gdgate/game.gd")
const TITLE = "res://shop/title.tscn"
const STORE = "res://shop/store.tscn"
const WIDGETS = "res://shop/widgets.tscn"


func heard():
	var all = current_scene.heard.duplicate()
	current_scene.heard.clear()
	return all


func test_buy_a_sword() -> void:
	var game := await Game.start(self, TITLE)
	await game.text("New game").click()
	await game.node("NameField").type("Ada")
	await game.text("Sword").drag_to(game.node("Bag"))
	await game.node("Gold").expect_text("40")
	await game.expect_scene("store.tscn")
	check_equal(Purse.buyer, "Ada", "the name was typed")


func test_a_restart_keeps_only_the_save():
	var game := await Game.start(self, STORE)
	check_equal([Purse.gold, Purse.saw_scene, Purse.saw_radio], [50, "Store", true], "a clean start, with all in the tree")
	check_equal(root.get_children().map(func(node): return str(node.name)), ["Purse", "Radio", "Store"], "the engine's order")
	await game.text("Your name").type("Ada")
	await game.expect_signal(Purse.paid, game.text("Tip").click)
	await game.wait(2.5)
	check_equal(Radio.ticks, 2, "time is the game's")
	Radio.station = "rock"
	paused = true
	await game.restart()
	await game.node("Gold").expect_text("49")
	check_equal([Purse.buyer, Purse.starts, Purse.notes.size(), paused], ["", 1, 1, false], "variables start afresh, static ones too")
	check_equal([Radio.ticks, Radio.station, Radio.timer.get_parent()], [0, "jazz", Radio], "and so does a scene's")
	await game.group("radios").node("Timer").expect_signal("timeout")
	await game.node("Radio").expect_property("ticks", 1)


func test_a_sound_that_the_game_awaits_is_not_outrun():
	var game := await Game.start(self, STORE)
	var speaker: AudioStreamPlayer = game.node("Speaker").get_node()
	game.limit_seconds = 2
	speaker.play(speaker.stream.get_length() - 0.4)
	await game.expect_signal(speaker.finished)


func test_resources_start_afresh():
	var game := await Game.start(self, STORE)
	var wares = load("res://shop/wares.tres")
	wares.names.append("Shield")
	await game.restart()
	check_equal(wares.names, ["Sword"], "one that stayed in memory")


func test_random_numbers_repeat():
	var seen := []
	for start in 2:
		await Game.start(self, STORE)
		seen.append([randi(), Radio.dice.randi()])
	check_equal(seen[0], seen[1], "after randomize()")


func test_autoloads_without_a_game():
	check(autoload("Purse").is_inside_tree() and Purse.gold == 50, "they are there for a test that asks")


func test_finding():
	var game := await Game.start(self, WIDGETS)
	await game.text("Bonjour").click()
	await game.tooltip("Greets").expect_text("Bonjour")
	await game.text("Rich words").expect_visible()
	await game.text_containing("Rich").expect_text_containing("words")
	await game.text("Unseen").expect_hidden()
	await game.text("Twin").expect_count(2)
	await game.node("Right").text("Twin").click()
	await game.group("sides").nth(0).of_class("BaseButton").click()
	await game.node("Widgets/Left").expect_text("Twin")
	await game.text("Pulse").click()
	await game.text("Inside").click()
	check_equal(heard(), ["KEY_HELLO", "Twin", "Right", "Twin", "Left", "Pulse", "Inside"], "each click landed")
	check_equal([game.text("Twin").count(), game.node("Left").get_text()], [2, "Twin"], "reading does not wait")


func test_lists():
	var game := await Game.start(self, WIDGETS)
	await game.text("Food").click()
	await game.text("In Food").click()
	for text in ["Item 25", "Item 2", "Row 25", "Row 1", "Deep 25", "Deep 0"]:
		await game.text(text).click()
	check_equal(heard(), ["In Food", "Item 25", "Item 2", "Row 25", "Row 1", "Deep 25", "Deep 0"], "each was scrolled to")
	await game.text("Item 3").double_click()
	var before: int = Engine.get_process_frames()
	await game.text("Item 3").right_click(1)
	check(Engine.get_process_frames() - before >= 60, "the button was held")
	check_equal(heard(), ["Item 3", "open 3", "menu 3"], "the other clicks")
	await game.node("Scroller").scroll(Vector2(0, 3))
	await game.node("Scroller").expect_property("scroll_vertical", func(value): return value > 30)
	await game.node("Volume").at(0.75, 0.5).click()
	await game.node("Volume").expect_property("value", 75)
	await game.node("Notes").type("c\nD")
	await game.node("Notes").expect_property("text", "a\nbc\nD")
	await game.node("Notes").fill("é")
	await game.type("!")
	await game.node("Notes").expect_text("é!")


func test_menus():
	var game := await Game.start(self, WIDGETS)
	# On a slow machine the release of the click that opens a menu would choose what lies under it.
	game.node("Level").get_node().get_popup().about_to_popup.connect(OS.delay_msec.bind(450), CONNECT_DEFERRED | CONNECT_ONE_SHOT)
	for level in [3, 38]:
		await game.node("Level").click()
		await game.text("Level %d" % level).click()
		await game.node("Level").expect_property("selected", level)
	for text in ["Edit", "Edit two", "File", "More", "Inner", "Ask", "OK"]:
		await game.text(text).click()
	check_equal(heard(), ["Edit two", "Inner", "Ask", "confirmed"], "menus and a dialog")


func test_the_world():
	var game := await Game.start(self, "res://shop/world.tscn")
	var world = current_scene
	await game.node("Room").click()
	await game.node("Crate").click()
	await game.key("Ctrl+S")
	await game.hold_key("Shift")
	await game.key("A")
	await game.release_key("Shift")
	await game.pad_button(JOY_BUTTON_X)
	await game.point(10, 20).tap()
	await game.point(10, 20).swipe_to(game.point(50, 20))
	var touches = ["down (10, 20)", "up (10, 20)", "down (10, 20)", "up (50, 20)"]
	check_equal(heard(), ["Room", "Crate", "Ctrl", "Ctrl+S", "Shift", "Shift+A", "pad 2"] + touches, "each input came")
	await game.press("ui_right", 60)
	check_near(world.walked, 60.0, 0.02, "a minute's walk")
	await game.hold_until("ui_left", func(): return world.walked < 55)
	await game.pad_axis(JOY_AXIS_LEFT_X, 1.0, 2)
	check_near(world.walked, 57.0, 0.1, "back, and on by the stick")
	await game.hold("ui_right")
	await game.expect(func(): return world.walked > 58, "the walk goes on")
	await game.release("ui_right")
	await game.point(5, 5).hover()
	world.looked = Vector2.ZERO
	await game.look(Vector2(200, -50))
	check_near(world.looked, Vector2(200, -50), 0.01, "mouse look")
