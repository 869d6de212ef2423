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
	%Speaker.play()


func _on_tick():
	ticks += 1
