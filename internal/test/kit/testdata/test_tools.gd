extends "res://addons/gdgate/suite.gd"

const Oracle = preload("res://addons/gdgate/oracle.gd")
const Search = preload("res://addons/gdgate/search.gd")
const UndoFuzzer = preload("res://addons/gdgate/undo_fuzzer.gd")


class Session:
	var fault: String
	var history := [{"total": 0, "log": PackedInt32Array()}]
	var at := 0

	func _init(planted): fault = planted
	func state(): return self if fault == "object" else history[at]
	func legal_moves(): return [] if fault == "stuck" else [1, 2, 3]

	func play(move):
		if fault != "keeps the undone future":
			history.resize(at + 1)
		var entries = history[at].log if fault == "shares a packed array" else history[at].log.duplicate()
		entries.append(move)
		history.insert(at + 1, {"total": history[at].total + move, "log": entries})
		at += 1

	func undo():
		at = posmod(at - 1, history.size()) if fault == "wraps round" else maxi(at - (2 if fault == "skips" else 1), 0)

	func redo():
		if fault != "cannot redo":
			at = mini(at + 1, history.size() - 1)


func test_fuzzer():
	var fuzzer = UndoFuzzer.new(func(_random): return Session.new(""))
	check_none(fuzzer.run(5, 40, 1), "a sound session")
	check_equal(fuzzer.moves_played, 200, "every move is played")
	var faults = {
		"skips": "undo should", "wraps round": "undo should give the state after 0 moves", "cannot redo": "redo should",
		"keeps the undone future": "redo should", "shares a packed array": "undo should", "stuck": "no move",
		"object": "holds an object",
	}
	for fault in faults:
		rejects(fuzz.bind(func(_random): return Session.new(fault)), fault, faults[fault])
	rejects(fuzz.bind(func(_random): return RefCounted.new()), "no session", "no method state()")


func fuzz(new_session):
	check_none(UndoFuzzer.new(new_session).run(5, 40, 1), "planted")


func test_oracle():
	var even = func(n): return n % 2 == 0
	var oracle = Oracle.new(roll, even, func(n): return n & 1 == 0)
	check_none(oracle.run(100, 1), "solvers that agree")
	check(oracle.solvable + oracle.unsolvable == 100 and oracle.unsolvable > 20, "every case is counted")
	rejects(compare.bind(func(n): return n % 4 == 0, even), "a lost win", "says unsolvable and the plain one solvable")
	rejects(compare.bind(func(_n): return true, func(_n): return true), "only wins", "both outcomes")
	rejects(compare.bind(func(_n): return false, func(_n): return false), "only losses", "both outcomes")
	var gives_up = func(n): return null if n % 5 == 0 else n % 2 == 0
	rejects(compare.bind(gives_up, gives_up), "two solvers that give up", "undecided")
	var spoils = func(case):
		case[0] = case[0] % 4 * 2 if case[0] % 2 else 1
		return case[0] % 2 == 0
	var spoilt = Oracle.new(func(random): return [roll(random)], spoils, func(case): return case[0] % 2 == 0)
	rejects(func(): check_none(spoilt.run(20, 1), "planted"), "a solver that edits the case to suit it", "the fast solver")


func test_oracle_is_seeded():
	var oracle = Oracle.new(roll, func(_n): return true, func(_n): return false)
	check_equal(oracle.run(3, 7), oracle.run(3, 7), "one seed gives one sample")
	check(oracle.run(3, 7)[0].get_slice(": ", 2) != oracle.run(3, 8)[0].get_slice(": ", 2), "another gives another")


func roll(random): return random.randi_range(0, 1_000_000)
func compare(fast, plain): check_none(Oracle.new(roll, fast, plain).run(100, 1), "planted")
func add(state, action): return state + action if state < 9 else null
func never(_state): return false


func test_search_records_its_inputs():
	var search = Search.new(add, [1, 2], never)
	search.max_depth = 3
	search.notes = {"rules": 2}
	var result = search.shortest(4)
	search.notes["rules"] = 3
	var inputs = result.inputs
	check_equal([inputs.start, inputs.actions, inputs.max_depth, inputs.max_nodes, inputs.notes, inputs.filter],
			[4, "[1, 2]", 3, 2_000_000, {"rules": 2}, ""], "the record")
	check(inputs.reducer.ends_with("add") and inputs.is_won.ends_with("never"), "it names the callables")


func test_misuse_is_never_taken_for_unsolvable():
	refuses(Search.new(func(state, action):
		state.at += action
		return state, [1, -1], never), {"at": 0}, "must return a copy")
	refuses(Search.new(add, [1], never), RefCounted.new(), "set state_key")
	refuses(Search.new(add, "NESW", never), 0, "actions must be")
	refuses(Search.new(Callable(), [1], never), 0, "must be callable")
	var drift = [0]
	refuses(Search.new(func(state, _action):
		drift[0] += 1
		return state + drift[0], [0], func(state): return state > 5), 0, "deterministic")
	for setting in [["max_nodes", 0, "at least 1"], ["state_key", func(_state): return null, "gave null"],
			["reduce_many", func(_states): return [], "one result"]]:
		var search = Search.new(add, [1], never)
		search.set(setting[0], setting[1])
		refuses(search, 0, setting[2])


func refuses(search, start, because):
	for result in [search.shortest(start), search.analyse(start)]:
		check(result.outcome == Search.Outcome.NOT_RUN and because in str(result), "%s: %s" % [because, result])
