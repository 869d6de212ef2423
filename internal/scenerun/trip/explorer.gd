extends RefCounted
## Makes one trip through the game: it follows a route, plays on from there, and tells gdgate each step and each new state.
## The engine itself starts the scene, as it would the main scene.

const _Clock = preload("gdgate_player/clock.gd")
const _Evidence = preload("gdgate_player/evidence.gd")
const _Journal = preload("journal.gd")
const _Moves = preload("moves.gd")
const _Player = preload("gdgate_player/player.gd")
const _StandIns = preload("gdgate_player/stand_ins.gd")
const _States = preload("states.gd")
const _Steady = preload("gdgate_player/steady.gd")
const _Survey = preload("survey.gd")

const _SECONDS_FOR_A_TARGET: float = 2.0
const _MOST_OVERTIME: float = 15.0

var _tree: SceneTree
var _orders: Dictionary = _Journal.orders()
var _player: _Player
var _moves: _Moves
var _states: _States
var _survey: _Survey
var _evidence: _Evidence
var _has_picture: bool = false
var _frozen_since: float = INF
var _is_over: bool = false
var _end_msec: float = INF


func _init(tree: SceneTree) -> void:
	_tree = tree
	_player = _Player.new(tree)
	_Clock.make_repeatable()
	if _StandIns.are_possible():
		_Steady.exit.instead = _quit
	var earlier_starts: int = _orders["earlier_starts"]
	_player.clock.start(OS.get_environment("GDGATE_SEED").to_int(), earlier_starts)
	_moves = _Moves.new(tree, _orders)
	_states = _States.new(tree)
	var _connected: int = _tree.root.tree_entered.connect(_player.hands.size_window)
	_connected = _tree.root.tree_exiting.connect(_close)
	_connected = _tree.process_frame.connect(_travel, CONNECT_ONE_SHOT)
	if _orders["pictures"]:
		_evidence = _Evidence.new(tree.root)
		_connected = _player.aimed.connect(_take_picture)
		# Drawing every frame would make a long route take minutes.
		RenderingServer.render_loop_enabled = false


func _travel() -> void:
	if _orders["wall"] > 0.0:
		_end_msec = Time.get_ticks_msec() + _orders["wall"] * 1000.0
	await _player.frames(1)
	_look()
	_arrive("", "")
	var start_msec: int = Time.get_ticks_msec()
	var route: Array = _orders["route"]
	for step: Dictionary in route:
		if _goes_on():
			await _take(step, "")
	var least: float = _player.clock.seconds + _orders["seconds"]
	var most: float = least + _orders["seconds"] * _MOST_OVERTIME
	# Where the game is quick and its start is not, the trip goes on until it has been worth that start.
	var starts: int = _orders["starts"]
	var worth_msec: int = maxi(2 * Time.get_ticks_msec(), starts * start_msec)
	while _goes_on() and _player.clock.seconds < (most if Time.get_ticks_msec() < worth_msec else least):
		await _play_on()
	# A player often closes the window with a menu open.
	if _goes_on() and _orders["seconds"] > 0.0 and not _orders["interrupts"]:
		_moves.interrupts = true
		await _play_on()
	if not _is_over and _orders["seconds"] > 0.0 and _orders["vocabulary"]["closing"]:
		await _take({"do": "close_window"}, "")
	_Journal.end(_player.clock.seconds, _states.news())
	_player.hands.leave()
	_tree.quit()


func _play_on() -> void:
	if is_finite(_frozen_since):
		await _take({"do": "wait", "seconds": _Survey.LONGEST_PAUSE}, "")
	else:
		var step: Dictionary = _moves.choose()
		await _take(step, _moves.chosen)


func _goes_on() -> bool:
	return not _is_over and Time.get_ticks_msec() < _end_msec


func _take(step: Dictionary, move: String) -> void:
	_Journal.begin(step, move)
	_has_picture = false
	_player.limit_seconds = step.get("limit", _SECONDS_FOR_A_TARGET)
	# A wait is the chance for a thread of the game's own to finish its load.
	var lets_load: bool = step["do"] == "wait" and OS.get_environment("GDGATE_SMOKE_REAL_TIME") == "true"
	_player.clock.in_real_time = lets_load or _orders["watched"]
	var fault: String = await _player.perform(step)
	if not fault.is_empty() and step.has("to"):
		_player.hands.release_all()
	_moves.note(step, _states.came_back())
	var readings: int = _states.readings()
	var advances: int = _states.advances()
	_look()
	if _states.readings() > readings:
		_moves.steps.reward(step)
	_moves.curiosity.note_yield(move, _states.advances() > advances)
	_arrive(fault, move)


func _look() -> void:
	_survey = _Survey.new(_tree)
	_moves.look(_survey)
	_states.observe(_survey, _player.clock.seconds)


func _arrive(fault: String, move: String) -> void:
	var seconds: float = _player.clock.seconds
	_take_picture(Vector2.INF)
	_Journal.arrive(fault, seconds, _states.news(), _moves.curiosity.door_of(move), _moves.curiosity.yield_of(move))
	_frozen_since = minf(_frozen_since, seconds) if _survey.is_frozen() else INF
	_is_over = seconds - _frozen_since > _Survey.LONGEST_PAUSE - 0.1
	assert(not _is_over, "the game is paused, and nothing is left that can take input")


func _quit(exit_code: int) -> void:
	_Journal.quit()
	_tree.quit(exit_code)


## Also runs when the game quits by itself, and never after a crash.
func _close() -> void:
	print("\nGDGATE SMOKE TEST: PASS - 1 check")


func _take_picture(pixel: Vector2) -> void:
	if _evidence != null and not _has_picture:
		_has_picture = true
		RenderingServer.force_draw(false)
		_Journal.show(_evidence.picture(pixel, false))
