extends "res://probe.gd"


func answer(pair: String) -> float:
	return preload("res://addons/gdgate/contrast.gd").ratio(Color(pair.get_slice(" ", 0)), Color(pair.get_slice(" ", 2)))
