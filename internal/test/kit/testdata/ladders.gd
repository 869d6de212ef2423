extends "res://probe.gd"

var ladder := preload("res://rules/word_ladder.gd").new(preload("res://data/content.gd").words())


func answer(ends: String) -> int:
	return ladder.rung_count(ends.get_slice(" ", 0), ends.get_slice(" ", 1))
