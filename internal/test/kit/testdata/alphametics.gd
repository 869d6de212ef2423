extends "res://probe.gd"


func answer(sum: String) -> int:
	return preload("res://rules/alphametic.gd").new(sum).answers().size()
