extends Resource

@export var names := []
