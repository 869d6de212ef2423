extends Node
# No suite loads this, as no suite loads most of a game.

@onready var fuel: ProgressBar = $Panel/FuelBar
