#!/usr/bin/env python3
"""Rewrites a folder that Merlon has exported for Godot 4 in the words of Godot 3.2, which is the one that Debian has.

Only names and notations change, so the test runs the scripts' own logic on the scenes' own figures.
usage: for_godot_3.py FOLDER"""
import re
import sys
from pathlib import Path

NAMES = [(r"\bNode3D\b", "Spatial"), (r"\b(Character|Animatable)Body3D\b", "KinematicBody"), (r"\bTexture2D\b", "Texture"),
         (r"\b(Area|Transform|StaticBody|Camera|CollisionShape|BoxShape)3D\b", r"\1")]
SCRIPTS = [
    (r"^@", ""), ("find_child", "find_node"), ("scene_file_path", "filename"), ("path_join", "plus_file"),
    ("change_scene_to_file", "change_scene"), ("is_physical_key_pressed", "is_key_pressed"), (r"^\t+body.sync_to_physics.*\n", ""),
    (r"(\w+)\.connect\((\w+)\)", r'connect("\1", self, "\2")'), (r"^\tvelocity =", "\tvar velocity ="),
    (r"move_and_slide\(\)", "move_and_slide(velocity)"),
    (r"\tvar ray := .*\n.*\n.*\n", "\treturn get_world().direct_space_state.intersect_ray(from, to, [], layers, true, true)\n"),
]
SCENES = [
    ("format=3", "format=2"), (r'id="(\d+)"', r"id=\1"), (r'Resource\("(\d+)"\)', r"Resource(\1)"),
    ('type="PanoramaSkyMaterial"', 'type="PanoramaSky"'), ('type="Sky"', 'type="Resource"'),
]


def rewrite(path: Path, changes: list[tuple[str, str]]) -> None:
    text = path.read_text()
    for old, new in changes + NAMES:
        text = re.sub(old, new, text, flags=re.MULTILINE)
    path.write_text(re.sub(r"^size = (.*)", halved, text, flags=re.MULTILINE))


def halved(size: re.Match[str]) -> str:
    halves = [float(side) / 2 for side in size[1].removeprefix("Vector3(").removesuffix(")").split(",")]
    return f"extents = Vector3({halves[0]}, {halves[1]}, {halves[2]})"


def main() -> None:
    folder = Path(sys.argv[1])
    for script in folder.glob("merlon/*.gd"):
        rewrite(script, SCRIPTS)
    for scene in folder.glob("*.tscn"):
        rewrite(scene, SCENES)
    rewrite(folder / "project.godot", [("config_version=5", "config_version=4")])


if __name__ == "__main__":
    main()
