extends CharacterBody3D
## Walks with W, A, S and D, runs with Shift, jumps with Space and uses with E. Esc frees the mouse.
##
## Its shape starts a step above its feet, and rays find the floor. That is how it climbs stairs and rides lifts.

const SOLID_LAYER := 1
const USABLE_LAYER := 2
const RADIANS_A_PIXEL := 0.003

@export var radius := 0.5
@export var step := 0.75
@export var speed := 8.75
@export var jump_speed := 8.5
@export var gravity := 37.5
@export var reach := 2.0

var _rise := 0.0
var _is_on_floor := false
var _was_using := false

@onready var _eye = $Eye


func _ready() -> void:
	Input.set_mouse_mode(Input.MOUSE_MODE_CAPTURED)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_cancel"):
		Input.set_mouse_mode(Input.MOUSE_MODE_VISIBLE)
	elif event is InputEventMouseButton:
		Input.set_mouse_mode(Input.MOUSE_MODE_CAPTURED)
	elif event is InputEventMouseMotion and Input.get_mouse_mode() == Input.MOUSE_MODE_CAPTURED:
		_eye.rotation.y -= event.relative.x * RADIANS_A_PIXEL
		_eye.rotation.x = clamp(_eye.rotation.x - event.relative.y * RADIANS_A_PIXEL, -1.5, 1.5)


func _physics_process(delta: float) -> void:
	var wish := Vector3(_held(KEY_D) - _held(KEY_A), 0.0, _held(KEY_S) - _held(KEY_W))
	velocity = wish.normalized().rotated(Vector3.UP, _eye.rotation.y) * speed * (1.0 + _held(KEY_SHIFT))
	if _is_on_floor and _held(KEY_SPACE) > 0.0:
		_rise = jump_speed
		_is_on_floor = false
	if not _is_on_floor:
		_rise -= gravity * delta
	velocity.y = _rise
	move_and_slide()
	_stand()
	var is_using: bool = _held(KEY_E) > 0.0
	if is_using and not _was_using:
		_use()
	_was_using = is_using


## Puts the feet there, looking down its -z.
func arrive(pose: Transform3D) -> void:
	global_transform.origin = pose.origin
	_eye.rotation = Vector3(0.0, pose.basis.get_euler().y, 0.0)
	_rise = 0.0


func _held(key) -> float:
	return 1.0 if Input.is_physical_key_pressed(key) else 0.0


func _stand() -> void:
	var feet: Vector3 = global_transform.origin
	# One who is on the floor keeps to it down a step.
	var lowest: Vector3 = feet + Vector3.DOWN * (step if _is_on_floor else 0.0)
	var highest := -INF
	for corner in [Vector3.ZERO, Vector3(1, 0, 1), Vector3(1, 0, -1), Vector3(-1, 0, 1), Vector3(-1, 0, -1)]:
		var aside: Vector3 = corner * radius * 0.9
		var hit := _cast(feet + aside + Vector3.UP * (step + radius), lowest + aside, SOLID_LAYER)
		if hit.has("position"):
			highest = max(highest, hit["position"].y)
	_is_on_floor = highest > -INF and _rise <= 0.0
	if highest > feet.y or _is_on_floor:
		global_transform.origin.y = highest
	if _is_on_floor:
		_rise = 0.0


## As in Merlon, it is the heading that counts, and a lever need not be as high as the eye.
func _use() -> void:
	var ahead: Vector3 = Vector3.FORWARD.rotated(Vector3.UP, _eye.rotation.y) * reach
	for share in [1.0, 0.6, 0.2]:
		var from: Vector3 = global_transform.origin + _eye.transform.origin * share
		var met = _cast(from, from + ahead, SOLID_LAYER | USABLE_LAYER).get("collider")
		if met != null and met.has_method("set_off"):
			met.set_off()
			return


func _cast(from: Vector3, to: Vector3, layers: int) -> Dictionary:
	var ray := PhysicsRayQueryParameters3D.create(from, to, layers)
	ray.collide_with_areas = true
	return get_world_3d().direct_space_state.intersect_ray(ray)
