extends Area3D
## A wall with an action, a trigger or a pick-up. On layer 2 it is used; otherwise it is entered.

## Lists of items. The player needs one of each list.
@export var needs := []
@export var refusal := ""
@export var message := ""
@export var once := false
## The names of the nodes under Movers that it starts.
@export var starts := []
## The items that it gives, and the name of the model's node that then goes.
@export var gives := []
@export var removes := ""
## The name of the model's node that it goes along with.
@export var rides := ""
## With one pose, it puts the player there.
@export var teleports_to := []
## As a teleporter's wall, it works only for one who comes from its +z.
@export var only_from_front := false
@export var exits := false
@export var level := ""
@export var place := ""

var _is_spent := false
var _carrier = null
var _on_carrier: Transform3D


func _ready() -> void:
	body_entered.connect(_on_entered)
	if rides != "":
		_carrier = owner.part(rides)
	if _carrier != null:
		_on_carrier = _carrier.global_transform.affine_inverse() * global_transform
	set_physics_process(_carrier != null)


func _physics_process(_delta: float) -> void:
	global_transform = (_carrier.global_transform * _on_carrier).orthonormalized()


func set_off() -> void:
	if _is_spent or (only_from_front and to_local(owner.player.global_transform.origin).z < 0.0):
		return
	for any_of in needs:
		if not _has_any(any_of):
			owner.say(refusal)
			return
	_is_spent = once
	owner.say(message)
	for item in gives:
		owner.give(item)
	for mover in starts:
		owner.get_node("Movers").get_node(mover).start()
	if removes != "":
		for node in [owner.part(removes), owner.part(removes + " skin")]:
			if node != null:
				node.hide()
	for pose in teleports_to:
		owner.player.arrive(pose)
	if exits:
		owner.leave(level, place)


func _on_entered(body: Node) -> void:
	if body == owner.player:
		set_off()


func _has_any(items: Array) -> bool:
	for item in items:
		if owner.has_item(item):
			return true
	return false
