extends RefCounted
## Keeps the recorded steps, joins those that are one to a reader, and writes them as a test.

const _Clock = preload("gdgate_player/clock.gd")
const _Words = preload("gdgate_player/words.gd")

## What the player itself takes between two steps.
const _STEP_SECONDS: float = 2.0 / 60.0
## A key that is down for less than this was only tapped.
const _TAP_SECONDS: float = 0.15
## A step waits 10 seconds for its target, so only a pause near that is worth a line.
const _LONG_PAUSE_SECONDS: float = 8.0
## A game that quits within this time of a step was told to by that step.
const _QUIT_SECONDS: float = 3.0

var _clock: _Clock
var _steps: Array[Dictionary] = []
var _held: Array[String] = []
var _last_at: float = 0.0
var _ending: String = ""


func _init(clock: _Clock) -> void:
	_clock = clock


func add(step: Dictionary) -> void:
	var pause: float = _clock.seconds - _last_at
	var target: Dictionary = step.get("target", {})
	var waits_by_itself: bool = _held.is_empty() and not target.is_empty() and not target.has("point")
	if pause > (_LONG_PAUSE_SECONDS if waits_by_itself else _STEP_SECONDS + 0.02):
		_steps.append({"do": "wait", "seconds": snappedf(pause - _STEP_SECONDS, 0.01)})
	_steps.append(step)
	_changed()


func add_click(verb: String, target: Dictionary, is_second: bool) -> void:
	if is_second and _last() == {"do": "click", "target": target}:
		_steps[-1]["do"] = "double_click"
		_changed()
	else:
		add({"do": verb, "target": target})


## Adds to a scroll or a look that is still going on.
func add_amount(step: Dictionary, by: Vector2) -> void:
	var goes_on: bool = _last().get("do") == step["do"] and _last().get("target") == step.get("target")
	if goes_on and _clock.seconds - _last_at < 0.5:
		var so_far: Array = _last()["by"]
		_steps[-1]["by"] = [so_far[0] + by.x, so_far[1] + by.y]
		_changed()
	else:
		step["by"] = [by.x, by.y]
		add(step)


## The click on a field becomes a part of the typing, which clicks it too.
func add_letter(letter: String, field: Dictionary) -> void:
	if _last() == {"do": "click", "target": field}:
		_steps[-1].merge({"do": "type", "text": ""}, true)
	elif _last().get("do") != "type":
		add({"do": "type", "text": ""})
	_steps[-1]["text"] += letter
	_changed()


## Whether there was a typed letter to take back.
func erase_letter() -> bool:
	var typed: String = _last().get("text", "")
	if not typed.is_empty():
		_steps[-1]["text"] = typed.left(-1)
		_changed()
	return not typed.is_empty()


func hold(step: Dictionary) -> void:
	if not _held.has(_name_of(step)):
		add(step)
		_held.append(_name_of(step))


## A hold with nothing but time before its release is one press.
func release(step: Dictionary) -> void:
	if not _held.has(_name_of(step)):
		return
	if str(_last().get("do")).begins_with("hold") and _name_of(_last()) == _name_of(step):
		var seconds: float = _clock.seconds - _last_at
		_steps[-1]["do"] = "key" if step.has("key") else "press"
		if seconds >= _TAP_SECONDS:
			_steps[-1]["seconds"] = snappedf(seconds, 0.01)
		_changed()
	else:
		add(step)
	_held.erase(_name_of(step))


func add_scene(path: String) -> void:
	_steps.append({"scene": path})
	if _held.is_empty():
		_last_at = _clock.seconds
	save()


## A test cannot outlive its game, so the step that quit it is left as a comment.
func close(game_quit: bool) -> void:
	if game_quit and _last().has("do") and _clock.seconds - _last_at < _QUIT_SECONDS:
		_ending = "\t# This quit the game, which would end the test: %s\n" % _Words.line(_last())
		_steps.pop_back()
	while _last().get("do") == "wait":
		_steps.pop_back()
	save()


## Done after each change, since the game may crash or be ended at any time.
func save() -> void:
	var source: String = _Words.suite(OS.get_environment("GDGATE_RECORD_TEST"), [], OS.get_environment("GDGATE_RECORD_SCENE"))
	for step: Dictionary in _steps:
		source += "\t%s\n" % (_Words.line(step) if step.has("do") else "await game.expect_scene(%s)" % JSON.stringify(step["scene"]))
	var path: String = OS.get_environment("GDGATE_RECORD_TO")
	var file: FileAccess = FileAccess.open(path + ".new", FileAccess.WRITE)
	if file != null:
		# Called by name, because it returns a value only from Godot 4.4 on.
		file.call(&"store_string", source + _ending)
		file.close()
		var _moved: Error = DirAccess.rename_absolute(path + ".new", path)


func _changed() -> void:
	_last_at = _clock.seconds
	save()


func _last() -> Dictionary:
	return {} if _steps.is_empty() else _steps[-1]


func _name_of(step: Dictionary) -> String:
	return "key %s" % step["key"] if step.has("key") else "action %s" % step["action"]
