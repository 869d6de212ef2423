extends "res://addons/gdgate/suite.gd"

const Game = preload("res://addons/gdgate/game.gd")
const REPEATABLE: bool = true


func _play(seed_value: int) -> Array:
	var game: Game = await Game.start(self, "res://dice.tscn", seed_value)
	await game.wait(30)
	return current_scene.call(&"read")


func test_the_clock_and_every_generator_repeat() -> void:
	var first: Array = await _play(5)
	check_near(first[0] / 1000.0, 30.0, 0.2, "the clock has followed the game")
	check_equal(first.slice(1, 3), ["Time.get_ticks_msec() randomize()", false], "text, and no script among the arguments")
	check_equal(await _play(5), first, "the same seed")
	var other: Array = await _play(6)
	check(other[3] != first[3] and other[4] != first[4] and other[5] != first[5], "another seed")


func test_the_date_goes_on_and_a_loop_that_waits_ends() -> void:
	var game: Game = await Game.start(self, "res://dice.tscn")
	await game.wait(30)
	var before: float = current_scene.call(&"read")[6]
	await game.restart()
	check(current_scene.call(&"read")[6] > before, "no save lies in the future")
	current_scene.call(&"spin")
	check_equal(current_scene.call(&"capture"), true, "the mouse can be captured with no window")
	check(DirAccess.get_files_at("res://").has("dice.tscn"), "the project's files can still be listed")


func test_a_sound_follows_the_time_of_the_game() -> void:
	var game: Game = await Game.start(self, "res://dice.tscn")
	var flat: Node = current_scene.call(&"sound", AudioStreamPlayer.new(), 1.0, false)
	var quick: Node = current_scene.call(&"sound", AudioStreamPlayer2D.new(), 2.0, false)
	var looping: Node = current_scene.call(&"sound", AudioStreamPlayer3D.new(), 1.0, true)
	await game.wait(15)
	check_near(current_scene.get("position"), 15.0, 0.4, "its position")
	check_equal(current_scene.get("ended"), [quick], "twice the pitch is half the time")
	await game.wait(10)
	check_equal([current_scene.get("ended"), flat.playing, looping.playing], [[quick, flat], false, true], "each ends once, and a loop never")


func test_a_generator_of_sound_is_not_drained_in_real_time() -> void:
	await Game.start(self, "res://dice.tscn")
	var hum: AudioStreamGeneratorPlayback = current_scene.call(&"hum")
	OS.delay_msec(300)
	check_equal(hum.get_frames_available(), 0, "a game that fills it with randf() would draw other numbers in each run")


func test_a_threaded_load_takes_no_time_of_the_game() -> void:
	var game: Game = await Game.start(self, "res://dice.tscn")
	check_equal(current_scene.call(&"request", "res://slow.tres"), OK, "the request")
	await game.wait(0.05)
	check_equal(ResourceLoader.load_threaded_get_status("res://slow.tres"), ResourceLoader.THREAD_LOAD_LOADED, "it is done")
	ResourceLoader.load_threaded_get("res://slow.tres")


func test_the_game_can_read_back_a_picture_with_no_renderer() -> void:
	await Game.start(self, "res://dice.tscn")
	check_equal(current_scene.call(&"thumbnail"), root.size, "its size")
