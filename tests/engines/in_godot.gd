# Run by Godot 3.2: plays the outpost and the crypt with keys, from the first one's start to the second one's end.
extends SceneTree

const UNITS_PER_METRE = 32.0

var failures = 0


func _initialize():
	change_scene("res://outpost.tscn")
	play()


func check(holds, what):
	if not holds:
		failures += 1
		printerr("Failed: ", what, ", at ", feet())


func press(code, is_down):
	var event = InputEventKey.new()
	event.scancode = code
	event.pressed = is_down
	Input.parse_input_event(event)


func feet():
	var at = current_scene.player.global_transform.origin * UNITS_PER_METRE
	return Vector3(at.x, -at.z, at.y)


func face(x, y):
	current_scene.player.get_node("Eye").rotation.y = atan2(y - feet().y, x - feet().x) - PI / 2


func wait(seconds):
	for _frame in range(int(seconds * 60)):
		yield(self, "physics_frame")


# For at most four seconds, and no farther than an exit.
func walk(x, y):
	var scene = current_scene.filename
	press(KEY_W, true)
	for _frame in range(240):
		face(x, y)
		yield(self, "physics_frame")
		if current_scene.filename != scene or Vector2(x - feet().x, y - feet().y).length() < 6:
			break
	press(KEY_W, false)


func use(x, y):
	face(x, y)
	press(KEY_E, true)
	yield(wait(0.1), "completed")
	press(KEY_E, false)
	yield(wait(2), "completed")


func put(x, y, z):
	current_scene.player.arrive(Transform(Basis(), Vector3(x, z, -y) / UNITS_PER_METRE))


func message():
	return current_scene.get_node("Hud/Message").text


func play():
	yield(wait(0.5), "completed")
	check(feet().distance_to(Vector3(64, 224, 0)) < 1, "the player stands at the start")
	yield(walk(600, 224), "completed")
	check(feet().x < 464, "the shut gate is in the way")
	yield(walk(376, 152), "completed")
	yield(use(416, 152), "completed")
	yield(walk(400, 232), "completed")
	yield(walk(600, 232), "completed")
	check(feet().x > 590, "the lever opens the gate")

	yield(walk(560, 296), "completed")
	yield(use(560, 368), "completed")
	yield(walk(560, 368), "completed")
	yield(wait(5), "completed")
	check(abs(feet().z - 96) < 1, "the lift carries the player up")
	put(1536, 224, 0)
	yield(wait(1), "completed")
	check(feet().distance_to(Vector3(1296, 128, 0)) < 1, "the moat teleports")
	put(1920, 224, 0)
	yield(walk(1960, 224), "completed")
	yield(wait(0.5), "completed")
	check(current_scene.filename == "res://crypt.tscn", "the exit leads to the next level")

	yield(walk(800, 300), "completed")
	check(feet().y < 216, "the shut door is in the way")
	yield(use(800, 224), "completed")
	yield(walk(800, 224), "completed")
	yield(wait(8), "completed")
	yield(walk(800, 416), "completed")
	check(feet().y > 410 and abs(feet().z - 16) < 1, "the door opens and stays off the player, who climbs a step")
	put(1010, 864, 0)
	yield(use(1056, 864), "completed")
	check("bone key" in message(), "the gate is locked")
	put(96, 992, 0)
	yield(wait(0.5), "completed")
	put(1010, 872, 0)
	yield(use(1056, 872), "completed")
	yield(walk(1200, 872), "completed")
	check(feet().x > 1190, "the key opens the gate")
	put(1376, 900, 0)
	yield(walk(1376, 976), "completed")
	check(message() == "You have reached the end.", "the last exit ends the game")
	printerr("Failures: ", failures)
