extends "res://addons/gdgate/suite.gd"

const Game = preload("res://addons/gdgate/game.gd")
const STORE = "res://shop/store.tscn"

var earlier


func test_no_match():
	var game := await Game.start(self, STORE)
	await game.text("Tips").click()
	game.node("Nothing").get_node().free()


func test_wrong_text():
	earlier = await Game.start(self, STORE)
	earlier.limit_seconds = 1
	await earlier.node("Gold").expect_text("1")


func test_an_error_of_the_game():
	var game := await Game.start(self, STORE)
	await game.text("Break").click()
	await game.text("Mended").expect_visible()


func test_no_await():
	var game := await Game.start(self, STORE)
	game.text("Tip").click()
	await game.node("Gold").expect_text("49")


func test_no_last_await():
	var game := await Game.start(self, STORE)
	game.text("Tip").click()


func test_no_scene():
	await Game.start(self, "res://none.tscn")
	check(false, "never reached")


func test_an_earlier_game():
	await earlier.wait(1)


func test_too_long():
	var game := await Game.start(self, STORE)
	await_limit_seconds = 0
	await game.wait(1e6)


func test_the_next_one_is_unharmed():
	await_limit_seconds = 60
	var game := await Game.start(self)
	await game.text("New game").click()
	await game.text("Tip").click()
	await game.node("Gold").expect_text("49")
