extends RefCounted
## Names the states that the game is in: its scenes, screens, places and values. Each is told once.

const _Survey = preload("survey.gd")

const _CELL_PIXELS: float = 96.0
const _CELL_METRES: float = 3.0
## Anything that drops faster, in cells a second, has left the map.
const _FALLING: float = 10.0
const _AGE_SECONDS: float = 10.0
const _MOST_AGES: int = 18
const _MOST_LIVES: int = 5
const _MOST_GAUGES: int = 60
## A larger number is rounded to one of eight steps between two powers of two.
const _LARGEST_EXACT: float = 16.0
## So many fit on the line that tells them. The rest wait for the next.
const _MOST_NEWS: int = 40

var _tree: SceneTree
var _told: Dictionary = {}
var _news: Array[String] = []
## The reading of each gauge that was last shown, and every reading that each has had.
var _shown: Dictionary = {}
var _had: Dictionary = {}
var _readings: int = 0
var _advances: int = 0
var _scene_id: int = 0
var _scene_began: float = 0.0
var _age: int = 0
var _left: Dictionary = {}
var _variables: Dictionary = {}
var _number: RegEx = RegEx.create_from_string("\\d{1,9}")
var _named_getter: RegEx = RegEx.create_from_string("\\bget\\s*=\\s*\\w")


func _init(tree: SceneTree) -> void:
	_tree = tree
	var _connected: int = tree.node_added.connect(_notice)


func news() -> Array[String]:
	var first: Array[String] = _news.slice(0, _MOST_NEWS)
	_news = _news.slice(_MOST_NEWS)
	return first


## Whether the game has, since it was last observed, started a scene that it had been in before.
func came_back() -> bool:
	var scene: Node = _tree.get_current_scene()
	return scene != null and scene.get_instance_id() != _scene_id and _left.has(scene.get_scene_file_path())


## How often a label or a bar has changed before the player's eyes, to a reading that it had not had.
func readings() -> int:
	return _readings


## The same, with the new places, values and hints.
func advances() -> int:
	return _advances + _readings


func observe(survey: _Survey, seconds: float) -> void:
	var scene: Node = _tree.get_current_scene()
	if scene == null:
		return
	var path: String = scene.get_scene_file_path()
	if scene.get_instance_id() != _scene_id:
		_scene_id = scene.get_instance_id()
		_scene_began = seconds
		_left[path] = true
	var distinct: Dictionary = {}
	for name: String in survey.names:
		distinct[name] = true
	_tell("screen", [path, distinct.keys(), _tree.is_paused()])
	_tell("setting", [path, survey.settings])
	_age = mini(floori((seconds - _scene_began) / _AGE_SECONDS), _MOST_AGES)
	_tell("age", [path, _age])
	if Engine.has_meta(&"gdgate_progress"):
		_tell("hint", [str(Engine.get_meta(&"gdgate_progress"))])
	for node: Node in _tree.root.get_children():
		_observe_values(node)
	_observe_gauges(survey.gauges.slice(0, _MOST_GAUGES))
	if survey.hero != null:
		_observe_values(survey.hero)
		_observe_place(survey.hero, path)


func _notice(node: Node) -> void:
	if not node.get_scene_file_path().is_empty():
		_add("scene:" + node.get_scene_file_path())


func _observe_place(hero: Node, scene: String) -> void:
	var place: Vector3
	var drop: float = 0.0
	if hero is Node2D:
		# A game that is drawn enlarged has its places closer together.
		var zoom: float = maxf(1.0, hero.get_viewport().get_canvas_transform().get_scale().x)
		var flat: Vector2 = (hero as Node2D).get_global_position() * minf(roundf(zoom), 2.0) / _CELL_PIXELS
		place = Vector3(flat.x, flat.y, 0.0)
		drop = (hero as CharacterBody2D).get_velocity().y / _CELL_PIXELS if hero is CharacterBody2D else 0.0
	else:
		place = (hero as Node3D).get_global_position() / _CELL_METRES
		drop = -(hero as CharacterBody3D).get_velocity().y / _CELL_METRES if hero is CharacterBody3D else 0.0
	if drop < _FALLING:
		_tell("place", [scene, place.floor()])


func _observe_gauges(gauges: Array[Control]) -> void:
	var before: Dictionary = _shown
	_shown = {}
	for gauge: Control in gauges:
		var reading: int = _reading_of(gauge)
		var id: int = gauge.get_instance_id()
		_shown[id] = reading
		if reading < 0 or before.get(id) == reading:
			continue
		_tell("gauge", [_Survey.name_of(gauge), _rounded(reading)])
		if before.has(id) and not _had.has([id, reading]):
			_readings += 1
		_had[[id, reading]] = true


# It is below zero for a label with no number.
func _reading_of(gauge: Control) -> int:
	var bar: Range = gauge as Range
	if bar != null:
		# get_as_ratio() raises an error if the ends are equal.
		return roundi(10.0 * (bar.get_value() - bar.get_min()) / maxf(bar.get_max() - bar.get_min(), 0.001))
	var found: RegExMatch = _number.search((gauge as Label).get_text())
	return -1 if found == null else found.get_string().to_int()


func _rounded(number: int) -> int:
	return snappedi(number, maxi(1, floori(nearest_po2(absi(number)) / _LARGEST_EXACT)))


func _observe_values(node: Node) -> void:
	var script: Script = node.get_script()
	if script == null:
		return
	if not _variables.has(script.resource_path):
		_variables[script.resource_path] = _plain_variables(node, script)
	for name: String in _variables[script.resource_path]:
		var value: Variant = node.get(name)
		if value is Array or value is Dictionary:
			value = len(value)
		if value is int:
			var number: int = value
			value = _rounded(number)
			# To have lasted long with every life left is a state of its own.
			if number > 0 and number <= _MOST_LIVES:
				_tell("age", [script.resource_path, name, number, _age])
		if value is int or value is bool:
			_tell("value", [script.resource_path, name, value])


# Those with a getter are left out, since reading one would run the game's code.
func _plain_variables(node: Node, script: Script) -> Array[String]:
	var names: Array[String] = []
	var ancestor: Script = script
	while ancestor != null:
		if not ancestor is GDScript or _named_getter.search(ancestor.source_code) != null:
			return names
		ancestor = ancestor.get_base_script()
	for property: Dictionary in script.get_script_property_list():
		if property["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE and not node.has_method("@%s_getter" % property["name"]):
			names.append(property["name"])
	return names


func _tell(kind: String, parts: Array) -> void:
	_add("%s:%x" % [kind, parts.hash()])


func _add(state: String) -> void:
	if not _told.has(state):
		_told[state] = true
		_advances += int(state.get_slice(":", 0) in ["place", "value", "hint"])
		var _inserted: int = _news.insert(0 if state.begins_with("scene:") else _news.size(), state)
