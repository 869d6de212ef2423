extends SceneTree
## Times the kit's search against one written inline, on the same room and the same packed states.

const PackedRoom = preload("res://tests/support/packed_room.gd")
const RoomLayout = preload("res://rules/room_layout.gd")
const Search = preload("res://addons/gdgate/search.gd")
const ROUNDS := 5  # The fastest of each counts.


func _initialize() -> void:
	var path := OS.get_cmdline_user_args()[0]
	var room := PackedRoom.new(RoomLayout.new(FileAccess.get_file_as_string(path), false))
	var figures := {}
	for repeat in ROUNDS:
		for search: Callable in [kit_analysis, inline_analysis, kit_shortest, inline_shortest]:
			var started := Time.get_ticks_usec()
			var found: Array = search.call(room)
			var seconds := (Time.get_ticks_usec() - started) / 1e6
			var earlier: Dictionary = figures.get(search.get_method(), {})
			var best: float = earlier.get("seconds", INF)
			figures[search.get_method()] = {"seconds": minf(seconds, best), "found": found}
	print(JSON.stringify(figures))
	quit()


func kit(room: PackedRoom) -> Search:
	var search := Search.new(room.step, PackedRoom.ACTIONS, room.is_won)
	search.reduce_many = room.step_many
	return search


func kit_shortest(room: PackedRoom) -> Array:
	var result := kit(room).shortest(room.start())
	return [result.explored, result.actions.size()]


func kit_analysis(room: PackedRoom) -> Array:
	var analysis := kit(room).analyse(room.start())
	return [analysis.explored, analysis.actions.size(), analysis.dead_ends.value]


func inline_shortest(room: PackedRoom) -> Array:
	return search_inline(room, false)


func inline_analysis(room: PackedRoom) -> Array:
	return search_inline(room, true)


# The rules are in the loop and every table is a local: no call is made for any move.
func search_inline(room: PackedRoom, whole: bool) -> Array:
	var bits := room.bits
	var field := room.field
	var lows := room.lows
	var highs := room.highs
	var object_bits := room.object_bits
	var solved := room.solved
	var beside := room.beside
	var gate_bits := room.gate_bits
	var latches := room.latches
	var commits := room.commits
	var queue := PackedInt64Array([room.start()])
	var parents := PackedInt32Array([-1])
	var numbers := {queue[0]: 0}
	var last_edge := PackedInt32Array([0])
	var edges := PackedInt64Array([0])
	var wins: Array[int] = []
	var current := -1
	while current + 1 < queue.size() and (whole or wins.is_empty()):
		current += 1
		var state := queue[current]
		if state & object_bits == solved:
			continue
		var row := (state & field) * 4
		for action in 4:
			var to := beside[row + action]
			if to == 0 or state & gate_bits[to]:
				continue
			var next := state & ~field | to
			var apart := state ^ to * lows
			if (apart - lows) & ~apart & highs:
				var beyond := beside[to * 4 + action]
				apart = state ^ beyond * lows
				if beyond == 0 or state & gate_bits[beyond] or (apart - lows) & ~apart & highs:
					continue
				var object := 0
				var shift := bits
				while state >> shift & field != to:
					object += 1
					shift += bits
				if commits[object] == to:
					continue
				next = (next ^ (to ^ beyond) << shift) & ~latches[(object << bits) + beyond]
			if next in numbers:
				if whole:
					var target: int = numbers[next]
					edges.append(current << 32 | last_edge[target])
					last_edge[target] = edges.size() - 1
				continue
			numbers[next] = queue.size()
			queue.append(next)
			parents.append(current)
			if whole:
				last_edge.append(0)
			if next & object_bits == solved:
				wins.append(queue.size() - 1)
				if not whole:
					break
	var found := [queue.size(), depth_of(wins[0], parents)]
	if whole:
		found.append(count_dead_ends(wins, parents, last_edge, edges))
	return found


func depth_of(number: int, parents: PackedInt32Array) -> int:
	return 0 if number == 0 else 1 + depth_of(parents[number], parents)


func count_dead_ends(pending: Array[int], parents: PackedInt32Array, last_edge: PackedInt32Array, edges: PackedInt64Array) -> int:
	var alive := PackedByteArray()
	alive.resize(parents.size())
	while not pending.is_empty():
		var number: int = pending.pop_back()
		if number < 0 or alive[number] == 1:
			continue
		alive[number] = 1
		pending.append(parents[number])
		var edge := last_edge[number]
		while edge != 0:
			pending.append(edges[edge] >> 32)
			edge = edges[edge] & 0xFFFFFFFF
	return alive.count(0)
