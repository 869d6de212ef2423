package kit

import (
	"testing"

	"gdgate/internal/test/env"
)

func TestTheExplorerFindsAWayRoundAWall(t *testing.T) {
	t.Parallel()
	p := withKit(t, "")
	p.write("pathfinding.gd", read(t, env.Path("internal", "scenerun", "trip", "pathfinding.gd")))
	p.write("test_way.gd", `extends "res://addons/gdgate/suite.gd"
func block(body: PhysicsBody2D, at: Vector2, size: Vector2) -> Node:
	var shape := CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.size = size
	body.position = at
	body.add_child(shape)
	return add_scene(body)
func test_way() -> void:
	block(StaticBody2D.new(), Vector2(100, -150), Vector2(20, 500))
	var hero := block(CharacterBody2D.new(), Vector2.ZERO, Vector2(10, 10))
	await wait_frames(2)
	var strides: Array[Vector3] = [Vector3(20, 0, 0), Vector3(-20, 0, 0), Vector3(0, 20, 0), Vector3(0, -20, 0)]
	var corners: Array = preload("res://pathfinding.gd").new(hero).corners_to(Vector3(200, 0, 0), strides)
	check(corners.size() <= 5 and corners.any(func(corner): return corner.y > 100), "it passes the wall's near end: %s" % [corners])
	check_near(corners[-1], Vector3(200, 0, 0), 20, "its end")
	check_equal(hero.position, Vector2.ZERO, "the hero has not moved")
`)
	p.run("test_way.gd").wantClean(t)
}
