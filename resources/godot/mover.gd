extends Node
## Moves one node of the level's model: a door, a lift, a gate or a platform.

## The node's name.
@export var part := ""
## At even times on the way out, how it has been turned and how far it has been shifted.
@export var poses := []
@export var seconds := 1.0
## What it does at the end: "toggles", "returns", "stays", "repeats" or "loops".
@export var then := "returns"
@export var wait := 0.0
## It starts with the level.
@export var always := false
## It opens again rather than shut on the player.
@export var is_door := false

var _node = null
var _built: Transform3D
var _into_parent: Transform3D
var _along := 0.0
var _way := 0.0
var _waiting := 0.0


func _ready() -> void:
	_node = owner.part(part)
	if _node == null:
		return
	_built = _node.global_transform
	_into_parent = _node.get_parent().global_transform.affine_inverse()
	_make_animatable(_node)
	if always:
		_way = 1.0


func _physics_process(delta: float) -> void:
	_waiting = max(0.0, _waiting - delta)
	if _node == null or _way == 0.0 or _waiting > 0.0:
		return
	if is_door and _way < 0.0 and _is_over_player():
		_way = 1.0
	_along = clamp(_along + _way * delta / seconds, 0.0, 1.0)
	var place: float = _along * (poses.size() - 1)
	var first := int(min(place, poses.size() - 2))
	var pose: Transform3D = poses[first].interpolate_with(poses[first + 1], place - first)
	_node.transform = _into_parent * Transform3D(pose.basis * _built.basis, _built.origin + pose.origin)
	if _along == (1.0 if _way > 0.0 else 0.0):
		_arrive()


func start() -> void:
	if _way == 0.0:
		_way = -1.0 if then == "toggles" and _along == 1.0 else 1.0


func _arrive() -> void:
	if then == "loops":
		_along = 0.0
	elif then == "repeats" or (then == "returns" and _way > 0.0):
		_way = -_way
		_waiting = wait
	else:
		_way = 0.0


func _is_over_player() -> bool:
	var box: AABB = _node.get_aabb()
	var at: Vector3 = _node.to_local(owner.player.global_transform.origin)
	var plan := Rect2(box.position.x, box.position.z, box.size.x, box.size.z)
	return plan.grow(owner.player.radius * 0.9).has_point(Vector2(at.x, at.z))


## Godot imports a solid node with a static body, which would not push the player.
func _make_animatable(node: Node) -> void:
	for child in node.get_children():
		if child.get_class() != "StaticBody3D":
			_make_animatable(child)
			continue
		var body := AnimatableBody3D.new()
		body.sync_to_physics = false
		body.transform = child.transform
		for shape in child.get_children():
			child.remove_child(shape)
			body.add_child(shape)
		node.add_child(body)
		child.queue_free()
