extends Node

signal paid(price)

static var starts := 0
static var notes: Array[String] = [
	"a (first", # ) note
]:
	set(value):
		notes = value

var gold := 50
var buyer := ""
var saw_scene := ""
var saw_radio := false


func _ready():
	starts += 1
	randomize()
	saw_scene = str(get_tree().current_scene.name) if get_tree().current_scene else ""
	saw_radio = has_node("/root/Radio")
	if FileAccess.file_exists("user://gold"):
		gold = FileAccess.get_file_as_string("user://gold").to_int()


func pay(price):
	gold -= price
	notes.append("paid")
	FileAccess.open("user://gold", FileAccess.WRITE).store_string(str(gold))
	paid.emit(price)
