extends SceneTree
# A line that ends in #+ counts and runs. One that ends in #- counts and never runs.

signal fired
enum Kind { A = 1 }
const LIMIT = 3

static var shared = 7 #+
var plain = 1 #+
var unset: int
@export
var annotated := 5 #+
var held: int = 0: #+
	set(value):
		held = value #+
	get:
		return held #+
var made = func(): #+
	return 1 #+
var table = { #+
	"a": len("b"),
}


class Base:
	var first = overridden() #+
	func overridden():
		return 0 #-


class Derived extends Base:
	var second = 2 #+
	func overridden():
		return 1 #+


class Late extends Node:
	@onready var late = 4 #+
	func before_ready():
		pass #+


static func _static_init():
	shared += 1 #+


func defaults(x = 1,
		y = len("a")):
	return x + y #+


func short(): return 1 #+


func never():
	"""A string for a comment."""
	const LOCAL = 1
	return LOCAL #-


func decide(n):
	var unused #+
	if n == 0: #+
		pass #+
	elif ( #+
		n == 1
	):
		pass #+
	elif n == 99: #+
		pass #-
	else:
		pass #+
	match n: #+
		0: #+
			pass #+
		1, 2: pass #+
		var other when other > 99: #+
			pass #-
		_: #+
			pass #+
	if n == 9: pass #+
	else: pass #+


func loops():
	var turns := 0 #+
	for i in 2: #+
		if i == 0: #+
			continue #+
		break #+
	while turns < 2: #+
		turns += 1 #+
	for i in 0: #+
		pass #-
	if false: #+
		pass #-


func spread():
	var list = [ #+
		1,
	]
	@warning_ignore("unused_variable")
	var quiet = (1 + #+
		2)
	(
		list #+
	).clear()
	(list #+
		.clear())
	list.map(func(x): #+
		return x) #-
	assert(list.is_empty()) #+


func waits():
	await fired #+
	return #+


func _initialize():
	held += defaults() + short() + made.call() + Derived.new().second #+
	for n in [0, 1, 2, 5]: #+
		decide(n) #+
	loops(); spread(); waits() #+
	fired.emit() #+
	var late := Late.new() #+
	late.before_ready() #+
	root.add_child(late) #+
	await process_frame #+
	printraw("half a ") #+
	print("line") #+
	quit() #+
