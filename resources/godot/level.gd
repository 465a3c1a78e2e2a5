extends Node3D
## The root of a level from Merlon. It keeps the player's items, shows messages, and goes on to other levels.

## The scene in this folder that an exit leads to, without its ending.
@export var next_level := ""
## By name, where the player can arrive from another level.
@export var places := {}

var _message_seconds := 0.0

@onready var player = $Player
@onready var _message = $Hud/Message


func _ready() -> void:
	var place = _carried().get("place", "")
	_carried().erase("place")
	if places.has(place):
		player.arrive(places[place])


func _physics_process(delta: float) -> void:
	_message_seconds -= delta
	_message.visible = _message_seconds > 0.0


## One of the nodes of the level's model, or null.
func part(part_name: String):
	return $Model.find_child(part_name, true, false)


func say(text: String, seconds := 4.0) -> void:
	if text != "":
		_message.text = text
		_message_seconds = seconds


func give(item: String) -> void:
	_carried()["items"].append(item)


func has_item(item: String) -> bool:
	return _carried()["items"].has(item)


## Goes to that level, or with "" to the next. Where there is no such scene, the game ends.
func leave(level: String, place: String) -> void:
	var wanted: String = next_level if level == "" else level
	var path: String = scene_file_path.get_base_dir().path_join(wanted + ".tscn")
	if ResourceLoader.exists(path):
		_carried()["place"] = place
		get_tree().call_deferred("change_scene_to_file", path)
	else:
		say("You have reached the end.", INF)
		player.set_physics_process(false)


## What outlasts a change of scene.
func _carried() -> Dictionary:
	var root = get_tree().root
	if not root.has_meta("merlon"):
		root.set_meta("merlon", {"items": []})
	return root.get_meta("merlon")
