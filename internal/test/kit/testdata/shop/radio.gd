extends Node

@export var station := "none"
@export var timer: Timer

var ticks := 0
var dice := RandomNumberGenerator.new()


func _ready():
	dice.randomize()
	var tune := AudioStreamWAV.new()
	tune.data = PackedByteArray(range(44100))
	%Speaker.stream = tune
	# The suites that start no game must not end in a leak.
	if get_tree().current_scene:
		%Speaker.play()


func _on_tick():
	ticks += 1
