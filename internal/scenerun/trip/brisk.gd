extends RefCounted
## Plays a smoke run: the explorer's moves, kept short, and with no feedback, so that the seed alone decides them.

const _Moves = preload("moves.gd")
const _Player = preload("gdgate_player/player.gd")
const _Survey = preload("survey.gd")
const _Words = preload("gdgate_player/words.gd")

const _SECONDS_FOR_A_TARGET: float = 0.5
const _FRAMES_BETWEEN_STEPS: int = 2
## A button that ends the game waits for this share of the run.
const _BEFORE_QUITTING: float = 0.9

var _tree: SceneTree
var _player: _Player
var _moves: _Moves
var _seconds: float
var _frozen_since: float = INF


func _init(tree: SceneTree, seed_value: int, frames: int) -> void:
	_tree = tree
	_seconds = frames / 60.0
	var orders: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(OS.get_environment("GDGATE_TRIP")))
	orders["seed"] = seed_value
	_moves = _Moves.new(tree, orders)
	_moves.is_brisk = true
	_player = _Player.new(tree)
	_player.limit_seconds = _SECONDS_FOR_A_TARGET
	_player.clock.start(seed_value)
	var _connected: int = tree.process_frame.connect(_play, CONNECT_ONE_SHOT)


func _play() -> void:
	while true:
		await _player.frames(_FRAMES_BETWEEN_STEPS)
		var survey: _Survey = _Survey.new(_tree)
		var now: float = _player.clock.seconds
		_frozen_since = minf(_frozen_since, now) if survey.is_frozen() else INF
		assert(now - _frozen_since < _Survey.LONGEST_PAUSE, "the game is paused, and nothing is left that can take input")
		if is_finite(_frozen_since):
			continue
		_moves.shuns_quit = now < _seconds * _BEFORE_QUITTING
		var step: Dictionary = _moves.choose(survey)
		# On standard error, so that it is known which inputs came before an error.
		printerr("gdgate input: frame %d: %s" % [roundi(now * 60.0), _Words.of_step(step)])
		var fault: String = await _player.perform(step)
		if not fault.is_empty() and step.has("to"):
			_player.hands.release_all()
		_moves.note(step, false)
