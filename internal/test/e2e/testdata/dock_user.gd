@tool
extends EditorPlugin
## Uses the dock as a person would, and prints a line for each thing that holds. With SHOTS set, it saves pictures there.

const PATIENCE_MSEC = 180_000

var dock: Control
var findings: Tree
var suites: Tree
var last_said = []


func _enter_tree():
	if DisplayServer.get_name() != "headless":
		use.call_deferred()


func find_dock():
	await until("there is a dock", func(): return get_tree().root.find_children("gdgate", "VBoxContainer", true, false))
	dock = get_tree().root.find_children("gdgate", "VBoxContainer", true, false)[0]
	findings = dock.find_children("*", "Tree", true, false)[0]
	suites = dock.find_children("*", "Tree", true, false)[1]
	make_bottom_panel_item_visible(dock)


func use():
	await find_dock()
	await until("the game is green", says.bind("GREEN  1 suite passed"))
	await break_and_mend()
	await run_jobs()
	await change_an_asset()
	await lose_gdgate()
	printerr("dock: done")


func break_and_mend():
	EditorInterface.open_scene_from_path("res://hud.tscn")
	var hud = EditorInterface.get_edited_scene_root()
	hud.get_child(0).name = "Score"
	hud.get_node("Start").pressed.connect(Callable(hud, "_on_quit"), CONNECT_PERSIST)
	EditorInterface.save_scene()
	await until("a save is red", says.bind("1 broken reference and 1 leftover"))
	activate(row(findings, "_on_quit"))
	await until("the scene has its node selected", func():
		return EditorInterface.get_selection().get_selected_nodes() == [hud.get_node("Start")])
	activate(row(findings, "has no node ScoreLabel"))
	await until("the script is at its line", func(): return is_open("res://hud.gd") and code().get_caret_line() == 6)
	row(suites, "tests/test_hud.gd").collapsed = false
	await shoot("red")
	code().text = code().text.replace("$ScoreLabel", "$Score")
	FileAccess.open("res://hud.gd", FileAccess.WRITE).store_string(code().text)
	code().tag_saved_version()
	hud.get_node("Start").pressed.disconnect(Callable(hud, "_on_quit"))
	EditorInterface.save_scene()
	await until("mended is green", says.bind("GREEN"))


func run_jobs():
	click(row(suites, "test_shows_the_score"), 0)
	await until("one test runs", job_ends.bind("test_shows_the_score: GREEN PARTIAL"))
	click(row(suites, "test_starts_at_zero"), 1)
	await until("the debugger stops", func(): return is_open("res://tests/test_hud.gd") and code().get_executing_lines())
	press("Stop")
	await until("debugging ends", job_ends.bind("not judged"))
	make_bottom_panel_item_visible(dock)
	press("Coverage")
	await until("coverage ends", job_ends.bind("Coverage: GREEN"))
	EditorInterface.edit_script(load("res://hud.gd"))
	await until("the lines that never ran are marked", func(): return is_open("res://hud.gd") and marked_lines() == [11, 12])
	await shoot("coverage")
	EditorInterface.get_editor_settings().set_setting("gdgate/explore_time", "1s")
	press("Explore")
	await until("the search shows progress", says.bind(" lines, "))
	await until("the search fails", job_ends.bind("Explore: RED  play met 1 failure"))
	click(row(findings, "script-error"), 0)
	await until("the route fails again", job_ends.bind("Route: RED  play met 1 failure"))
	await shoot("explore")


## The editor has no focus, so the import is left to gdgate.
func change_an_asset():
	var product = Array(DirAccess.get_files_at("res://.godot/imported")).filter(func(name): return name.ends_with(".ctex"))[0]
	product = "res://.godot/imported/" + product
	var before = FileAccess.get_md5(product)
	var picture = FileAccess.get_file_as_string("res://dot.svg").replace("red", "blue")
	FileAccess.open("res://dot.svg", FileAccess.WRITE).store_string(picture)
	var gaps = []
	await until("gdgate imports", func():
		for needed in [product, "res://.godot/global_script_class_cache.cfg", "res://.godot/uid_cache.bin"]:
			if not FileAccess.file_exists(needed):
				gaps.append(needed)
		return says("GREEN") and FileAccess.get_md5(product) != before)
	await until("the editor's cache was never short of a file", gaps.is_empty)


func lose_gdgate():
	OS.execute("sh", ["-c", "kill -9 %d" % dock._watcher._pid])
	await until("a death is told", func(): return says("gdgate is not running") and not says("GREEN"))
	EditorInterface.get_editor_settings().set_setting("gdgate/program", "/no/gdgate")
	await until("a missing gdgate is told", says.bind("gdgate was not found"))
	await shoot("missing")
	FileAccess.open("res://gdgate.toml", FileAccess.WRITE).store_string("strict = 3")
	EditorInterface.get_editor_settings().set_setting("gdgate/program", "")
	await until("a refusal is told", func(): return says("REFUSED") and says("gdgate.toml:1"))
	DirAccess.remove_absolute("res://gdgate.toml")
	press("Check again")
	await until("it comes back", says.bind("GREEN"))
	var watcher = dock._watcher._pid
	dock = null
	EditorInterface.set_plugin_enabled("gdgate", false)
	await until("gdgate ends with the plugin", func(): return not OS.is_process_running(watcher))
	EditorInterface.set_plugin_enabled("gdgate", true)
	await find_dock()
	await until("it starts with the plugin", says.bind("GREEN"))


func until(what, holds):
	var end = Time.get_ticks_msec() + PATIENCE_MSEC
	while not holds.call():
		await get_tree().process_frame
		if dock != null and texts() != last_said:
			last_said = texts()
			printerr("it says ", last_said)
		if Time.get_ticks_msec() > end:
			await shoot("stuck")
			printerr("dock: done, but never: ", what)
			await tree_exited
	printerr("dock: ", what)


func texts():
	var labels = dock.find_children("*", "Label", true, false)
	return labels.filter(func(label): return label.get_parent().visible).map(func(label): return label.text)


func says(text):
	return texts().any(func(said): return text in said)


func job_ends(text):
	return says(text) and not dock._worker.is_running()


func row(tree, text):
	var item = tree.get_root()
	while text not in item.get_text(0):
		item = item.get_next_in_tree()
	return item


func activate(item):
	item.select(0)
	item.get_tree().item_activated.emit()


func click(item, button):
	item.get_tree().button_clicked.emit(item, 0, button, MOUSE_BUTTON_LEFT)


func press(text):
	dock.find_children("*", "Button", true, false).filter(func(button): return button.text == text)[0].pressed.emit()


func is_open(path):
	var script = EditorInterface.get_script_editor().get_current_script()
	return script != null and script.resource_path == path


func code():
	return EditorInterface.get_script_editor().get_current_editor().get_base_editor()


func marked_lines():
	var last = code().get_gutter_count() - 1
	return range(1, code().get_line_count() + 1).filter(func(line): return is_same(code().get_line_gutter_metadata(line - 1, last), true))


func shoot(title):
	if OS.has_environment("SHOTS"):
		await get_tree().create_timer(1.0).timeout
		RenderingServer.force_draw()
		get_viewport().get_texture().get_image().save_png(OS.get_environment("SHOTS").path_join(title + ".png"))
