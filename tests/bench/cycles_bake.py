"""Run by Blender: bakes an exported glTF's diffuse light into a picture of its lightmap's size, and prints the seconds.

usage: blender --background --python cycles_bake.py -- FILE WIDTH HEIGHT"""
import importlib
import sys
import time

bpy = importlib.import_module("bpy")
# Blender 3.4's importer uses a name that Debian's numpy no longer has.
vars(importlib.import_module("numpy"))["bool"] = bool
path, width, height = sys.argv[sys.argv.index("--") + 1:]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=path)
scene = bpy.context.scene
scene.render.engine = "CYCLES"
scene.render.threads_mode, scene.render.threads = "FIXED", 2
scene.cycles.samples, scene.cycles.max_bounces, scene.cycles.diffuse_bounces = 16, 1, 1
scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = False
picture = bpy.data.images.new("Baked", int(width), int(height))
for material in bpy.data.materials:
    material.node_tree.nodes.active = material.node_tree.nodes.new("ShaderNodeTexImage")
    material.node_tree.nodes.active.image = picture
bpy.ops.object.select_all(action="DESELECT")
level = bpy.context.view_layer.objects.active = bpy.data.objects["Level"]
level.select_set(True)
level.data.uv_layers.active_index = 1
began = time.monotonic()
bpy.ops.object.bake(type="DIFFUSE", pass_filter={"DIRECT", "INDIRECT"}, margin=1)
seconds = time.monotonic() - began
assert max(picture.pixels[:][::4]) > 0.1, "the bake is black"
print("seconds", seconds)
