extends RefCounted
## Plays a smoke run: the explorer's moves, kept short, and with no feedback, so that the seed alone decides them.
## If the orders have a route, it plays that instead, at the same pace.

const _Clock = preload("gdgate_player/clock.gd")
const _Journal = preload("journal.gd")
const _Moves = preload("moves.gd")
const _Player = preload("gdgate_player/player.gd")
const _States = preload("states.gd")
const _Survey = preload("survey.gd")
const _Words = preload("gdgate_player/words.gd")

const _SECONDS_FOR_A_TARGET: float = 0.5
const _FRAMES_BETWEEN_STEPS: int = 2
## A button that ends the game waits for this share of the run.
const _BEFORE_QUITTING: float = 0.9

var _tree: SceneTree
var _player: _Player
var _moves: _Moves
var _states: _States
var _route: Array
var _is_replay: bool
var _hears_closing: bool
var _is_time_up: bool = false
var _has_ended: bool = false
var _seconds: float
var _frozen_since: float = INF


func _init(tree: SceneTree, seed_value: int, frames: int) -> void:
	_tree = tree
	_seconds = frames / 60.0
	var orders: Dictionary = _Journal.orders()
	orders["seed"] = seed_value
	_moves = _Moves.new(tree, orders)
	_moves.steps.is_brisk = true
	_player = _Player.new(tree)
	_player.limit_seconds = _SECONDS_FOR_A_TARGET
	_states = _States.new(tree)
	_route = orders["route"]
	_is_replay = not _route.is_empty()
	_hears_closing = orders["vocabulary"]["closing"]
	_Clock.make_repeatable()
	var earlier_starts: int = orders["earlier_starts"]
	_player.clock.start(seed_value, earlier_starts)
	var _connected: int = tree.process_frame.connect(_play, CONNECT_ONE_SHOT)


## Ends the run. A game that listens for the window's close button gets that first, as a last step.
func end() -> void:
	_is_time_up = true
	if not _hears_closing:
		_quit()


func _quit() -> void:
	if not _has_ended:
		_has_ended = true
		_Journal.end(_player.clock.seconds, _states.news())
		_player.stop()
		_tree.quit()


func _play() -> void:
	while not _has_ended:
		await _player.frames(_FRAMES_BETWEEN_STEPS)
		if _is_time_up and not _is_replay and not _has_ended:
			await _take({"do": "close_window"})
			_quit()
			return
		var survey: _Survey = _Survey.new(_tree)
		var now: float = _player.clock.seconds
		_frozen_since = minf(_frozen_since, now) if survey.is_frozen() else INF
		assert(now - _frozen_since < _Survey.LONGEST_PAUSE, "the game is paused, and nothing is left that can take input")
		if is_finite(_frozen_since) or _has_ended:
			continue
		if _is_replay and _route.is_empty():
			_quit()
			return
		_moves.steps.shuns_quit = now < _seconds * _BEFORE_QUITTING
		_moves.look(survey)
		var step: Dictionary = _route.pop_front() if _is_replay else _moves.choose()
		await _take(step)


func _take(step: Dictionary) -> void:
	# For whoever reads the log.
	printerr("gdgate input: frame %d: %s" % [roundi(_player.clock.seconds * 60.0), _Words.of_step(step)])
	_Journal.begin(step, "")
	var fault: String = await _player.perform(step)
	if _has_ended:
		return
	if not fault.is_empty() and step.has("to"):
		_player.hands.release_all()
	_moves.note(step, false)
	_Journal.arrive(fault, _player.clock.seconds, _states.news())
