# warnings-disable
extends Node
# autoload.gd for Godot 3, whose fonts are the same on every platform.


func _enter_tree() -> void:
	get_tree().set_meta("gdgate_driver", preload("gdgate_driver.gd").new(get_tree()))


func _ready() -> void:
	queue_free()
	var orders: File = File.new()
	if not OS.has_environment("GDGATE_PACK_ORDERS") or orders.open(OS.get_environment("GDGATE_PACK_ORDERS"), File.READ) != OK:
		return
	var files: PoolStringArray = orders.get_as_text().split("\f")[0].split("\n", false)
	for file in files:
		load("res://" + file)
	printerr("\ngdgate pack: loaded %d" % files.size())
