extends RefCounted
## Follows the player from room to room. A room is the things that one move brought up, such as a dialog or a menu.

enum Change { NONE, OPENED, CLOSED }

const _MOST_BEHIND: int = 6
## If this share of what appears was there before, the player has only gone back.
const _FAMILIAR: float = 0.8

## The things of the present room. They are the keys.
var room: Dictionary = {}
var steps_in_room: int = 0

var _shown: Dictionary = {}
## For each room that is open behind this one: what was shown, and the room. The nearest is first.
var _behind: Array[Array] = []


## Takes the things that are there after a step.
func note(things: Array[String]) -> Change:
	var before: Dictionary = _shown
	var appeared: Dictionary = {}
	_shown = {}
	for thing: String in things:
		_shown[thing] = true
		if not before.has(thing):
			appeared[thing] = true
	var has_lost: bool = _shown.size() - appeared.size() < before.size()
	steps_in_room = 0 if has_lost or not appeared.is_empty() else steps_in_room + 1
	if steps_in_room > 0:
		return Change.NONE
	if appeared.is_empty() or has_lost and _goes_back_to(appeared):
		return Change.CLOSED
	_behind.push_front([before, room])
	_behind = _behind.slice(0, _MOST_BEHIND)
	room = appeared
	return Change.OPENED


## The things of the room that are still there.
func things_in_room() -> Array:
	return room.keys().filter(func(thing: String) -> bool: return _shown.has(thing))


func _goes_back_to(appeared: Dictionary) -> bool:
	for depth: int in _behind.size():
		var shown: Dictionary = _behind[depth][0]
		var known: int = appeared.keys().filter(func(thing: String) -> bool: return shown.has(thing)).size()
		if known >= _FAMILIAR * appeared.size():
			room = _behind[depth][1]
			_behind = _behind.slice(depth + 1)
			return true
	return false
