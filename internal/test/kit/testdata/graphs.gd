extends "res://probe.gd"
## Searches a graph that is given as a table of moves, in each way that the kit can be set up.

const Search = preload("res://addons/gdgate/search.gd")

var moves: Array
var won: Array


func answer(graph: Dictionary) -> Array:
	moves = graph["Moves"]
	won = graph["Won"]
	var plain := Search.new(step, [0, 1, 2], is_won)
	var listed := Search.new(step, func(_state: int) -> Array: return [0, 1, 2, 3], is_won)
	listed.filter = func(_state: int, action: int) -> bool: return action < 3
	var batched := Search.new(step, [0, 1, 2], is_won)
	batched.reduce_many = step_many
	var keyed := Search.new(step_counting, [0, 1, 2], func(state: Array) -> bool: return won[state[0]])
	keyed.state_key = func(state: Array) -> int: return state[0]
	return [figures(plain, 0, graph), figures(listed, 0, graph), figures(batched, 0, graph), figures(keyed, [0, 0], graph)]


func figures(search: Search, start: Variant, graph: Dictionary) -> Dictionary:
	search.max_depth = graph["MaxDepth"]
	search.max_nodes = graph["MaxNodes"]
	var result := search.shortest(start)
	var analysis := search.analyse(start)
	var found := {
		"Outcome": Search.Outcome.find_key(result.outcome), "Actions": result.actions, "Explored": result.explored,
		"AnalysisAgrees": analysis.outcome == result.outcome and analysis.actions == result.actions,
		"Complete": analysis.complete, "PathToDeadEnd": analysis.path_to_dead_end,
	}
	for name: String in ["reachable", "greatest_depth", "dead_ends", "first_dead_end"]:
		var figure: Search.Figure = analysis.get(name)
		found[name.to_pascal_case()] = {"Value": figure.value, "IsLowerBound": figure.is_lower_bound}
	return found


func step(state: int, action: int) -> Variant:
	var next: int = moves[state][action]
	return null if next < 0 else next


func step_many(states: Array) -> Array:
	var results := []
	for state: int in states:
		results.append_array([step(state, 0), step(state, 1), step(state, 2)])
	return results


# The count of moves is history, which the key must leave out.
func step_counting(state: Array, action: int) -> Variant:
	var from: int = state[0]
	var next: Variant = step(from, action)
	return null if next == null else [next, state[1] + 1]


func is_won(state: int) -> bool:
	return won[state]
