extends RefCounted
## Turns a 3D camera towards something with the mouse. It learns how far a move of the mouse turns it by watching.

const _LEAST_TURN: float = 0.01
const _LONGEST_MOVE: float = 4000.0

## Radians to the left and upwards for each pixel. Zero is not known.
var _gain: Vector2 = Vector2.ZERO
var _camera: WeakRef = weakref(null)
var _before: Vector2


## The yaw and the pitch of a direction.
static func angles_of(direction: Vector3) -> Vector2:
	return Vector2(atan2(-direction.x, -direction.z), atan2(direction.y, Vector2(direction.x, direction.z).length()))


static func heading_of(camera: Camera3D) -> Vector2:
	return angles_of(-camera.get_global_transform().basis.z)


## Call it before each step. There may be no camera.
func look(camera: Camera3D) -> void:
	_camera = weakref(camera)
	if camera != null:
		_before = heading_of(camera)


## Call it after each step.
func learn(step: Dictionary) -> void:
	var camera: Camera3D = _camera.get_ref()
	if step["do"] != "look" or camera == null or not camera.is_inside_tree():
		return
	var turn: Vector2 = _turn_to(heading_of(camera))
	for axis: int in 2:
		var pixels: float = step["by"][axis]
		if _gain[axis] == 0.0 and absf(turn[axis]) > _LEAST_TURN and pixels != 0.0:
			_gain[axis] = turn[axis] / pixels


func can_turn() -> bool:
	return _gain.x != 0.0 and _camera.get_ref() != null


## The step that brings a place into the middle of the view.
func face(place: Vector3) -> Dictionary:
	var camera: Camera3D = _camera.get_ref()
	var turn: Vector2 = _turn_to(angles_of(place - camera.get_global_position()))
	var by: Vector2 = Vector2(turn.x / _gain.x, 0.0 if _gain.y == 0.0 else turn.y / _gain.y).limit_length(_LONGEST_MOVE).round()
	return {"do": "look", "by": [by.x, by.y]}


func _turn_to(heading: Vector2) -> Vector2:
	return Vector2(wrapf(heading.x - _before.x, -PI, PI), heading.y - _before.y)
