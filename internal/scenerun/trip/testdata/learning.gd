extends SceneTree

const Curiosity = preload("curiosity.gd")
const Player = preload("gdgate_player/player.gd")
const States = preload("states.gd")
const Steps = preload("steps.gd")
const Survey = preload("survey.gd")


func _initialize():
	await process_frame
	doors()
	yields()
	readings()
	await closing()
	quit()


func expect(holds, what):
	print("ok " if holds else "WRONG ", what)


func doors():
	var curiosity = Curiosity.new({"tried": {}, "quits": []})
	var desk: Array[String] = ["open", "idle"]
	var dialog: Array[String] = ["name", "save", "cancel"]
	curiosity.note_things("", "desk", desk)
	curiosity.note_things("open", "desk", dialog)
	expect(curiosity.novelty("save") > curiosity.novelty("idle"), "what has just appeared comes first")
	curiosity.note_things("cancel", "desk", desk)
	expect(curiosity.outlook("open") > 3 * curiosity.outlook("idle"), "a door to untried things is taken more often")
	curiosity.note_things("open", "desk", dialog)
	expect(curiosity.outlook("cancel") < 0.5, "the way back is no door, and waits until the room is tried")
	var fresh = curiosity.outlook("open")
	for thing in dialog:
		for count in 50:
			curiosity.count(thing)
	curiosity.note_things("cancel", "desk", desk)
	curiosity.note_things("open", "desk", dialog)
	expect(curiosity.outlook("open") < fresh / 3, "a door to tried things loses its draw")


func yields():
	var curiosity = Curiosity.new({"tried": {}, "quits": []})
	for count in 10:
		curiosity.note_yield("attack", true)
		curiosity.note_yield("look", false)
		curiosity.note_yield("wait", false)
	curiosity.is_greedy = true
	expect(curiosity.outlook("attack") > 10 * curiosity.outlook("look"), "a greedy player keeps to what yields")


func readings():
	var states = States.new(self)
	var label = Label.new()
	label.text = "HP 30"
	root.add_child(label)
	current_scene = label
	var counts = []
	for text in ["HP 30", "HP 29", "HP 30"]:
		label.text = text
		states.observe(Survey.new(self), 0.0)
		counts.append(states.readings())
	expect(counts == [0, 1, 1], "only a change to a new reading counts")


func closing():
	var player = Player.new(self)
	player.start(1)
	var dialog = Window.new()
	dialog.visible = false
	dialog.size = Vector2i(300, 200)
	dialog.exclusive = true
	dialog.close_requested.connect(dialog.hide)
	root.add_child(dialog)
	dialog.popup_centered()
	var steps = Steps.new(self, RandomNumberGenerator.new(), {"vocabulary": {}, "only": []})
	await player.perform(steps.close(Survey.new(self).windows[0]))
	expect(not dialog.visible, "a dialog with no button is closed by its cross")
