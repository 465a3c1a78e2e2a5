"""Run by Blender, with the crypt's glTF as the last argument. Its door must open in the timeline."""
import importlib
import sys

bpy = importlib.import_module("bpy")
# Blender 3.4's importer uses a name that Debian's numpy no longer has.
vars(importlib.import_module("numpy"))["bool"] = bool

bpy.ops.import_scene.gltf(filepath=sys.argv[-1])
scene = bpy.context.scene
doors = [thing for thing in scene.objects if thing.name.startswith("Door ")]
assert len(doors) == 1, doors
heights = []
for frame in range(0, 9 * scene.render.fps, 4):
    scene.frame_set(frame)
    heights.append(doors[0].matrix_world.translation.z)
assert max(heights) - heights[0] > 56 / 32, heights
assert abs(heights[-1] - heights[0]) < 1e-3, heights
assert scene.objects["east gate"]["motion"]["needs"] == "bone key"
assert scene.objects["way out"]["trigger"]["does"] == "exit"
assert any(thing.type == "ARMATURE" for thing in scene.objects)
