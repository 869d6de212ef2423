extends RefCounted
## Knows how much each move promises: it has been little tried, it leads to things that have been, or it gets the game on.
## It learns that from what follows the move, and never from names.

const _Rooms = preload("rooms.gd")

## A move that ends the game, or throws it back to an earlier scene, is made so much less often.
const _QUIT_SHARE: float = 0.01
const _SETBACK_SHARE: float = 0.4
## So many untried things make a door as promising as it can be by itself.
const _FULL_ROOM: float = 3.0
## What lies behind a further door counts for this share.
const _FURTHER: float = 0.7
const _DOOR_GAIN: float = 5.0
const _LEAST_DOOR: float = 0.01
## After so many tries a door's gain is halved. What is untried behind it may be out of reach.
const _DOOR_PATIENCE: float = 15.0
## For the things that the last door brought up.
const _ROOM_GAIN: float = 5.0
## After so many steps among the same things, a move that has once changed them is made twice as often. One of them may be the way out.
const _BORING_STEPS: float = 20.0
const _MOST_BOREDOM: float = 6.0
## The share of a move's yield that is its last result. One that is untried is taken to yield a little.
const _FORGETTING: float = 0.15
const _FIRST_YIELD: float = 0.12
const _LEAST_GREED: float = 0.04
const _YIELD_GAIN: float = 8.0
## What a move that closes something is worth to a greedy player.
const _WAY_BACK: float = 0.2

## While this is set, the moves that get the game on are made, as a player who wants to win would make them.
var is_greedy: bool = false

var _tried: Dictionary
var _quits: Array
## For each move that has brought up things: how much they promised. It is below zero for a move that only closes something.
var _doors: Dictionary
## For each move: how often a new place, value or reading has followed it.
var _yields: Dictionary
var _last_move: String = ""
var _setbacks: Dictionary = {}
var _rooms: _Rooms = _Rooms.new()
var _left_to_try: float = 0.0
var _scenes: Dictionary = {}


func _init(orders: Dictionary) -> void:
	_tried = orders["tried"]
	_quits = orders["quits"]
	_doors = orders.get("doors", {})
	_yields = orders.get("yields", {})


## How much a move is worth among those of its sort.
func novelty(move: String) -> float:
	var tries: float = _tried.get(move, 0.0)
	return (6.0 if tries == 0.0 else 0.4 + 1.0 / sqrt(tries)) * (_ROOM_GAIN if _rooms.room.has(move) else 1.0)


## How much more or less often it is made than that, for where it leads.
func outlook(move: String) -> float:
	var gain: float = _setbacks.get(move, 1.0) * (_QUIT_SHARE if _quits.has(move) else 1.0)
	var door: float = door_of(move)
	var promise: float = maxf(door, 0.0) / (1.0 + _tried.get(move, 0.0) / _DOOR_PATIENCE)
	if is_greedy and _rooms.steps_in_room < 2.0 * _BORING_STEPS:
		return gain * (_LEAST_GREED + _YIELD_GAIN * yield_of(move) ** 2.0 + promise ** 2.0 + (_WAY_BACK if door < -0.4 else 0.0))
	if absf(door) > _LEAST_DOOR and _rooms.steps_in_room > _BORING_STEPS:
		return gain * minf(1.0 + _rooms.steps_in_room / _BORING_STEPS, _MOST_BOREDOM)
	if door < 0.0:
		return gain / (1.0 + minf(_left_to_try, _FULL_ROOM))
	return gain * (1.0 + _DOOR_GAIN * promise)


func is_door(move: String) -> bool:
	return door_of(move) > _LEAST_DOOR


func is_harmful(move: String) -> bool:
	return _setbacks.has(move) or _quits.has(move)


func door_of(move: String) -> float:
	return _doors.get(move, 0.0)


func yield_of(move: String) -> float:
	return _yields.get(move, _FIRST_YIELD)


## An effect may take a moment, so the move before gets some of the credit.
func note_yield(move: String, has_yielded: bool) -> void:
	if has_yielded and not _last_move.is_empty():
		_yields[_last_move] = lerpf(yield_of(_last_move), 1.0, _FORGETTING / 2.0)
	if not move.is_empty():
		_yields[move] = lerpf(yield_of(move), float(has_yielded), _FORGETTING)
	_last_move = move


func count(move: String) -> void:
	_tried[move] = _tried.get(move, 0.0) + 1.0


func note_setback(move: String, was_setback: bool) -> void:
	if was_setback:
		_setbacks[move] = _setbacks.get(move, 1.0) * _SETBACK_SHARE
	else:
		# A death comes after whichever move happened to be the last.
		var _blamed: bool = _setbacks.erase(move)


## Takes the things that are there after a move, as the moves that use them. [param move] is "" for a step of a route.
func note_things(move: String, scene: String, things: Array[String]) -> void:
	var change: _Rooms.Change = _rooms.note(things)
	var is_new_scene: bool = not _scenes.has(scene)
	_scenes[scene] = true
	_left_to_try = _untried_in(_rooms.things_in_room())
	if move.is_empty():
		return
	if is_new_scene:
		_doors[move] = 1.0
	elif change == _Rooms.Change.OPENED:
		_doors[move] = _promise_of(_rooms.things_in_room())
	elif change == _Rooms.Change.CLOSED:
		_doors[move] = -1.0
	else:
		# A timer may have opened what this move was given the credit for.
		_doors[move] = _doors.get(move, 0.0) / 2.0


func _promise_of(things: Array) -> float:
	var further: float = 0.0
	for thing: String in things:
		further = maxf(further, door_of(thing))
	return maxf(minf(_untried_in(things) / _FULL_ROOM, 1.0), _FURTHER * further)


func _untried_in(things: Array) -> float:
	var sum: float = 0.0
	for thing: String in things:
		sum += 1.0 / (1.0 + _tried.get(thing, 0.0))
	return sum
