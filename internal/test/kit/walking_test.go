package kit

import (
	"testing"

	"gdgate/internal/test/env"
)

func TestTheExplorerFindsAWayRoundAWallAndLearnsToAim(t *testing.T) {
	t.Parallel()
	p := withKit(t, "")
	for _, name := range []string{"pathfinding.gd", "gaze.gd"} {
		p.write(name, read(t, env.Path("internal", "scenerun", "trip", name)))
	}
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
func turn(gaze, camera: Camera3D, step: Dictionary) -> void:
	camera.rotation += Vector3(step.by[1] * 0.002, step.by[0] * -0.003, 0)
	gaze.learn(step)
	gaze.look(camera)
func test_aim() -> void:
	var camera: Camera3D = add_scene(Camera3D.new())
	var gaze = preload("res://gaze.gd").new()
	gaze.look(camera)
	turn(gaze, camera, {"do": "look", "by": [100, 30]})
	turn(gaze, camera, gaze.face(Vector3(-3, 1, 5)))
	check_near(-camera.basis.z, Vector3(-3, 1, 5).normalized(), 0.01, "it faces the place")
`)
	p.run("test_way.gd").wantClean(t)
}
