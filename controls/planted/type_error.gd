extends Node
# Must not compile.

var lives: int = "three"
