#!/usr/bin/env python3
"""Writes the starter kit of models into the folder given, as OBJ files in metres with one material library.

The pieces fit a grid of 4 metres. They have no texture coordinates: Merlon projects their textures as it does a wall's."""
import json
import math
import random
import sys
from pathlib import Path

Point = tuple[float, float, float]
Face = tuple[str, int, list[Point]]
"""A material, a smoothing group, and corners anticlockwise from outside, with z up."""

TEXTURES = {"stone": "STONEGRY", "trim": "STONESND", "paving": "FLAGSTON", "plank": "WOODPLNK", "timber": "WOODDARK",
            "iron": "METALPLT", "rock": "ROCKGREY", "leaves": "GRASSGRN"}
COLOURS = {"flame": "1 0.86 0.5", "skin": "1 0.8 0.62", "robe": "0.1 0.25 0.9", "beard": "1 1 1", "eye": "0 0 0"}


def skin(material: str, rings: list[list[Point]], smooth: int = 0) -> list[Face]:
    """A closed tube through rings that run anticlockwise, from the bottom up."""
    faces: list[Face] = [(material, 0, rings[0][::-1]), (material, 0, rings[-1])]
    for low, high in zip(rings, rings[1:]):
        faces += [(material, smooth, [low[i - 1], low[i], high[i], high[i - 1]]) for i in range(len(low))]
    return faces


def block(material: str, x0: float, y0: float, z0: float, x1: float, y1: float, z1: float) -> list[Face]:
    return skin(material, [[(x0, y0, z), (x1, y0, z), (x1, y1, z), (x0, y1, z)] for z in (z0, z1)])


def lathe(material: str, sides: int, profile: list[tuple[float, float]], smooth: int = 0, rough: float = 0) -> list[Face]:
    """Turns pairs of radius and height about the upright."""
    dice = random.Random(sides)

    def corner(radius: float, z: float, step: int) -> Point:
        reach, angle = radius * (1 + rough * (2 * dice.random() - 1)), 2 * math.pi * (step + 0.5) / sides
        return reach * math.cos(angle), reach * math.sin(angle), z

    return skin(material, [[corner(radius, z, step) for step in range(sides)] for radius, z in profile], smooth)


def wall(x0: float, x1: float, z0: float = 0) -> list[Face]:
    plinth = block("trim", x0, -0.35, 0, x1, 0.35, 0.4) if z0 == 0 else []
    return plinth + block("stone", x0, -0.25, z0 or 0.4, x1, 0.25, 3.7) + block("trim", x0, -0.35, 3.7, x1, 0.35, 4)


def crate() -> list[Face]:
    faces = block("plank", -0.56, -0.56, 0.1, 0.56, 0.56, 1.16) + block("timber", -0.6, -0.6, 0, 0.6, 0.6, 0.12)
    for x in (-0.62, 0.48):
        for y in (-0.62, 0.48):
            faces += block("timber", x, y, 0, x + 0.14, y + 0.14, 1.22)
    return faces


def pieces() -> dict[str, list[Face]]:
    jambs = block("timber", -1.2, -0.4, 0, -0.95, 0.4, 2.6) + block("timber", 0.95, -0.4, 0, 1.2, 0.4, 2.6)
    hoops = [face for z in (0.25, 0.95) for face in lathe("iron", 12, [(0.49, z), (0.49, z + 0.08)], 2)]
    crown = [face for z, r in ((1.4, 1.7), (2.6, 1.3), (3.7, 0.9)) for face in lathe("leaves", 9, [(r, z), (0.05, z + 1.9)], rough=0.12)]
    return {
        "wall": wall(-2, 2),
        "corner": block("trim", -0.5, -0.5, 0, 0.5, 0.5, 4.2),
        "doorway": wall(-2, -1) + wall(1, 2) + wall(-1, 1, 2.8) + jambs + block("timber", -1.3, -0.42, 2.6, 1.3, 0.42, 2.9),
        "floor": block("paving", -2, -2, -0.25, 2, 2, 0),
        "stair": [face for i in range(8) for face in block("trim", -2, i / 2 - 2, 0, 2, i / 2 - 1.5, (i + 1) / 2)],
        "pillar": block("stone", -0.6, -0.6, 0, 0.6, 0.6, 0.4) + lathe("trim", 12, [(0.45, 0.4), (0.38, 3.6)], 1) + block("stone", -0.6, -0.6, 3.6, 0.6, 0.6, 4),
        "crate": crate(),
        "barrel": lathe("plank", 12, [(0.4, 0), (0.48, 0.35), (0.5, 0.65), (0.48, 0.95), (0.4, 1.3)], 1) + hoops,
        "lamp": lathe("iron", 8, [(0.25, 0), (0.07, 0.25), (0.05, 2), (0.18, 2.1)]) + lathe("flame", 4, [(0.17, 2.1), (0.25, 2.5)])
                + lathe("iron", 4, [(0.34, 2.5), (0.03, 2.75)]),
        "tree": lathe("timber", 7, [(0.35, 0), (0.22, 0.4), (0.18, 1.6)], 1) + crown,
        "rock": lathe("rock", 7, [(0.8, 0), (0.95, 0.4), (0.7, 0.9), (0.3, 1.15)], rough=0.2),
    }


def keeper() -> dict[str, list[Face]]:
    """An old man who faces east, by the bones that his parts hang on."""
    def arm(y: float) -> list[Face]:
        return block("robe", -0.08, y - 0.07, 0.8, 0.08, y + 0.07, 1.32) + block("skin", -0.06, y - 0.055, 0.67, 0.06, y + 0.055, 0.8)

    eyes = [face for y in (-0.07, 0.07) for face in block("eye", 0.15, y - 0.025, 1.56, 0.17, y + 0.025, 1.61)]
    return {"body": lathe("robe", 8, [(0.4, 0), (0.25, 0.85), (0.28, 1.3), (0.12, 1.38)]) + lathe("timber", 8, [(0.27, 0.82), (0.27, 0.9)]),
            "head": block("skin", -0.15, -0.15, 1.38, 0.15, 0.15, 1.68) + eyes + block("beard", 0.1, -0.12, 1.15, 0.3, 0.12, 1.48)
                    + lathe("robe", 8, [(0.34, 1.68), (0.17, 1.73), (0.02, 2.1)]),
            "left": arm(0.34), "right": arm(-0.34)}


def keeper_rig() -> str:
    bones = [{"name": "body"}, *({"name": name, "parent": "body", "at": at}
                                 for name, at in (("head", [0, 1.38, 0]), ("left", [0, 1.26, -0.34]), ("right", [0, 1.26, 0.34])))]
    turns = {"head": [[0, 0, 0], [0, 20, 0], [0, 0, -8], [0, -20, 0], [0, 0, 0]],
             "right": [[-150, 0, 0], [-110, 0, 0], [-150, 0, 0], [-110, 0, 0], [-150, 0, 0]]}
    keys = [{"bone": bone, "time": i / 2, "turn": turn} for bone, track in turns.items() for i, turn in enumerate(track)]
    return json.dumps({"bones": bones, "animations": [{"name": "wave", "keys": keys}]}).replace("}, {", "},\n  {") + "\n"


def obj(groups: dict[str, list[Face]]) -> str:
    numbers: dict[str, int] = {}
    lines: list[str] = []
    state = None
    for group, (material, smooth, corners) in ((name, face) for name, faces in groups.items() for face in faces):
        if state != (group, material, smooth):
            lines += [f"g {group}"] * bool(group) + [f"usemtl {material}", f"s {smooth or 'off'}"]
            state = group, material, smooth
        vertices = ["v " + " ".join(f"{round(value, 3) + 0.0:g}" for value in (x, z, -y)) for x, y, z in corners]
        lines.append("f " + " ".join(str(numbers.setdefault(vertex, len(numbers) + 1)) for vertex in vertices))
    return "\n".join(["mtllib kit.mtl", *numbers, *lines, ""])


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    materials = [f"newmtl {name}\nmap_Kd ../textures/{texture}.png\n" for name, texture in TEXTURES.items()]
    (folder / "kit.mtl").write_text("".join(materials + [f"newmtl {name}\nKd {colour}\n" for name, colour in COLOURS.items()]))
    for name, faces in pieces().items():
        (folder / f"{name}.obj").write_text(obj({"": faces}))
    (folder / "keeper.obj").write_text(obj(keeper()))
    (folder / "keeper.rig.json").write_text(keeper_rig())
