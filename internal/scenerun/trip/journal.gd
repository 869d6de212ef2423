extends RefCounted
## Tells gdgate of each step and what came of it. That goes to standard error, so that it is known which steps came before an error.

const _Words = preload("gdgate_player/words.gd")


## The orders of this process.
static func orders() -> Dictionary:
	return JSON.parse_string(FileAccess.get_file_as_string(OS.get_environment("GDGATE_TRIP")))


## [param move] is the choice that the step came from, or "".
static func begin(step: Dictionary, move: String) -> void:
	_say({"step": step, "move": move, "words": _Words.of_step(step), "code": _Words.line(step)})


## [param door] and [param yielded] are what curiosity.gd now knows of the step's move.
static func arrive(fault: String, seconds: float, states: Array[String], door: float = 0.0, yielded: float = 0.0) -> void:
	_say({
		"missed": not fault.is_empty(), "seconds": snappedf(seconds, 0.01), "states": states,
		"door": snappedf(door, 0.01), "yield": snappedf(yielded, 0.01),
	})


static func show(picture: String) -> void:
	_say({"picture": picture})


static func end(seconds: float, states: Array[String]) -> void:
	_say({"end": true, "seconds": snappedf(seconds, 0.01), "states": states})


## The game quits in a way that a test would outlive.
static func quit() -> void:
	_say({"quit": true})


static func _say(event: Dictionary) -> void:
	printerr("gdgate trip: " + JSON.stringify(event))
