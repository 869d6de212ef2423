extends Node

var heard := []


func put(node, rect := Rect2(), properties := {}, parent = self):
	for key in properties:
		node.set(key, properties[key])
	parent.add_child(node)
	if rect.has_area():
		node.position = rect.position
		node.size = rect.size
	return node


func button(text, rect := Rect2(), parent = self):
	var made = put(Button.new(), rect, {"text": text}, parent)
	made.pressed.connect(hear.bind(text))
	return made


func hear(what):
	heard.append(what)
