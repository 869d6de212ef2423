extends "res://addons/gdgate/suite.gd"
## The player by itself, as smoke runs and the recorder use it.

const Evidence = preload("res://addons/gdgate/internal/player/evidence.gd")
const Expectations = preload("res://addons/gdgate/internal/expectations.gd")
const Finder = preload("res://addons/gdgate/internal/player/finder.gd")
const Naming = preload("res://addons/gdgate/internal/player/naming.gd")
const Outline = preload("res://addons/gdgate/internal/player/outline.gd")
const Player = preload("res://addons/gdgate/internal/player/player.gd")
const Screen = preload("res://addons/gdgate/internal/player/screen.gd")
const Words = preload("res://addons/gdgate/internal/player/words.gd")

var player: Player


class Card extends Control:
	var disabled := true


func before_each():
	player = Player.new(self)
	player.limit_seconds = 0.2
	player.start(1)


func after_each():
	player.stop()


func refuses(step, why):
	var fault = await player.perform(JSON.parse_string(JSON.stringify(step)))
	check(fault.contains(why), '%s: want "%s" in "%s"' % [step, why, fault])


func refuses_click(target, why):
	await refuses({"do": "click", "target": target}, why)


func test_a_step_says_what_it_saw():
	var page = add_scene("res://shop/widgets.tscn")
	await refuses_click({"text": "Bonjuor"}, 'nothing matches. The nearest: "Bonjour"')
	await refuses_click({"node": "Scroler"}, 'The nearest: "Scroller"')
	await refuses_click({"group": "side"}, 'The nearest: "sides"')
	await refuses_click({"text": "Twin"}, "there are 2 matches: Button Left/")
	await refuses_click({"text": "Twin", "nth": 2}, "there are only 2 matches")
	await refuses_click({"text": "Twin", "within": {"node": "Middle"}}, "for what it is within, nothing matches")
	await refuses_click({"text": "Off"}, "it is disabled")
	page.put(Card.new(), Rect2(0, 500, 40, 60), {"name": "Card"})
	await refuses_click({"node": "Card"}, "it is disabled")
	await refuses_click({"text": "Under"}, "it is covered by ColorRect Shade")
	await refuses_click({"text": "Unseen"}, "it is hidden")
	page.button("Unseen").hide()
	await refuses_click({"text": "Unseen"}, "all 2 matches are hidden")
	await refuses_click({"text": "Away"}, "it is off the screen")
	await refuses_click({"text": "Pulse"}, "it is still moving")
	await refuses({"do": "drag_to", "target": {"node": "Shade"}, "to": {"node": "Bin"}}, "at Bin, nothing matches")
	await refuses({"do": "press", "action": "fly"}, "no action named fly")
	await refuses({"do": "key", "key": "Entre"}, "no such key")
	await refuses({"do": "release", "action": "ui_up"}, "it is not held")
	await refuses({"do": "dance"}, "no step named")
	await refuses({"do": "click"}, 'needs "target"')
	paused = true
	await refuses_click({"text": "Ask"}, "while the game is paused")
	paused = false
	page.get_node("Sure").popup_centered()
	await refuses_click({"text": "Ask"}, "it is covered by ConfirmationDialog Sure")
	check_equal(page.heard, [], "none of them clicked")


func test_what_covers_the_world():
	var world = add_scene("res://shop/world.tscn")
	await refuses_click({"node": "Behind"}, "it is covered by StaticBody3D Wall")
	var room = Outline.of(Finder.find(root, {"node": "Room"})[0]).position + Vector2(4, 4)
	check_equal(Naming.target_of(Naming.thing_at(Screen.new(root), room)), {"node": "Room"}, "an area has a name")
	world.get_node("Room").input_pickable = false
	await refuses_click({"node": "Room"}, "it cannot be picked")
	world.put(ColorRect.new(), Rect2(0, 0, 2000, 2000), {"name": "Fade"}, world.put(CanvasLayer.new()))
	await refuses_click({"node": "Crate"}, "/Fade")


func test_an_expectation_says_what_it_saw():
	add_scene("res://shop/widgets.tscn")
	var expect = Expectations.new(root, player)
	check_equal(expect.text({"node": "Left"}, "Twi", true), 'it is "Twin"', "a text")
	check_equal(expect.visible({"text": "Unseen"}), "it is hidden", "visible")
	check(expect.hidden({"node": "Shade"}).ends_with("is visible"), "hidden")
	check(expect.count({"text": "Twin"}, 1).begins_with("the count is 2"), "a count")
	check_equal(expect.property({"node": "Shade"}, "position:x", 1), "it is 335.0", "a property")
	check(expect.property({"node": "Shade"}, "colour", null).ends_with("has no such property"), "a misspelt property")
	check_equal(expect.scene("gets.tscn"), "it is res://shop/widgets.tscn (Widgets)", "a scene")
	var tree = Evidence.new(root).tree()
	check(tree.contains('"Off" disabled') and tree.contains('"Unseen" hidden') and tree.contains('- "Item 3"'), "the scene tree")


func test_the_best_target():
	add_scene("res://shop/widgets.tscn")
	await wait_frames(3)
	var best := {
		Vector2(50, 15): {"text": "Bonjour"},
		Vector2(740, 15): {"text": "Twin", "within": {"node": "Right"}},
		Vector2(250, 65): {"text": "Item 0"},
		Vector2(50, 215): {"node": "Level"},
		Vector2(750, 100): {"node": "Notes"},
		Vector2(860, 520): {"text": "Inside"},
	}
	for pixel in best:
		check_equal(Naming.target_of(Naming.thing_at(Screen.new(root), pixel)), best[pixel], "at %s" % pixel)
	check_equal(Naming.thing_at(Screen.new(root), Vector2(20, 600)), null, "only the world is there")
	for twin in 2:
		current_scene.button("Same", Rect2(0, 400 + twin * 50, 60, 30))
	var last = Finder.find(root, {"text": "Same"})[1]
	check_equal(Naming.target_of(last), {"text": "Same", "within": {"node": "Widgets"}, "nth": 1}, "when nothing else tells them apart")


func test_words_and_lines():
	var bag := {"class": "Slot", "within": {"node": "Bag"}, "nth": 1, "at": [0.25, 1]}
	for row in [
		[{"do": "drag_to", "target": {"text": 'A "b"?'}, "to": bag}, r'drag "A \"b\"?" to the Slot [1] in Bag at (0.25, 1)',
			r'game.text("A \"b\"?").drag_to(game.node("Bag").of_class("Slot").nth(1).at(0.25, 1))'],
		[{"do": "type", "target": {"node": "Name"}, "text": "a\n"}, r'type "a\n" into Name', r'game.node("Name").type("a\n")'],
		[{"do": "press", "action": "jump", "seconds": 0.5}, "press jump for 0.5 s", 'game.press("jump", 0.5)'],
		[{"do": "pad_axis", "axis": 1, "value": -1}, "push the gamepad's LEFT_Y to -1", "game.pad_axis(JOY_AXIS_LEFT_Y, -1)"],
		[{"do": "scroll", "target": {"point": [3, 40]}, "by": [0, 2]}, "scroll the point (3, 40) by (0, 2)", "game.point(3, 40).scroll(Vector2(0, 2))"],
	]:
		var step = JSON.parse_string(JSON.stringify(row[0]))
		check_equal([Words.of_step(step), Words.line(step)], [row[1], "await " + row[2]], row[1])
