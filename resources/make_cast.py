#!/usr/bin/env python3
"""Writes the starter cast into the folder given: characters, weapons, pick-ups and machines, as OBJ files with rigs.

All are in metres, with y up and their fronts towards z, as glTF has them. resources/definitions/starter-cast.json makes objects of them."""
import json
import sys
from pathlib import Path

sys.dont_write_bytecode = True
from make_kit import Face, Point, block, lathe, obj  # noqa: E402

COLOURS = {"green": "0.36 0.62 0.2", "leather": "0.42 0.26 0.13", "bone": "0.9 0.87 0.76", "dark": "0.06 0.05 0.07", "white": "1 1 1",
           "red": "0.85 0.12 0.1", "gold": "1 0.78 0.2", "steel": "0.78 0.82 0.88", "skin": "1 0.78 0.6", "cloth": "0.2 0.42 0.7",
           "straw": "0.9 0.76 0.36", "purple": "0.5 0.2 0.62", "wood": "0.6 0.4 0.2", "glow": "1 0.9 0.45", "dust": "0.85 0.8 0.7"}
TEXTURES = {"plank": "WOODPLNK", "timber": "WOODDARK", "iron": "METALPLT"}

Groups = dict[str, list[Face]]
Track = list[Point]
"""Values at even times from the start of an animation to its end."""
Animation = dict[str, object]
Rig = tuple[dict[str, Point], list[Animation]]
"""The pivots of the bones, of which all hang on the first, and the animations."""


def box(material: str, centre: Point, size: Point) -> list[Face]:
    (x, y, z), (wide, high, deep) = centre, (side / 2 for side in size)
    return block(material, x - wide, -z - deep, y - high, x + wide, -z + deep, y + high)


def pair(material: str, centre: Point, size: Point) -> list[Face]:
    return box(material, centre, size) + box(material, (-centre[0], centre[1], centre[2]), size)


def ball(material: str, height: float, radius: float) -> list[Face]:
    return lathe(material, 10, [(radius * out, height + radius * up) for out, up in ((0.35, -0.95), (0.85, -0.55), (1, 0), (0.85, 0.55), (0.35, 0.95))], 1)


def about_x(*degrees: float) -> Track:
    return [(angle, 0, 0) for angle in degrees]


def upwards(*metres: float) -> Track:
    return [(0, height, 0) for height in metres]


def animation(name: str, seconds: float, turns: dict[str, Track], moves: dict[str, Track] | None = None) -> Animation:
    keys = [{"bone": bone, "time": round(seconds * i / (len(track) - 1), 4), kind: value}
            for kind, tracks in (("turn", turns), ("move", moves or {})) for bone, track in tracks.items() for i, value in enumerate(track)]
    return {"name": name, "keys": keys}


def figure(scale: float, materials: tuple[str, str, str], slim: float, extras: Groups, attack: Animation, stride: float) -> tuple[Groups, Rig]:
    """Someone 1.7 metres tall times the scale, in materials for the skin, the body and the legs."""
    flesh, coat, hose = materials
    groups = {"body": box(coat, (0, 1.06, 0), (0.46 * slim, 0.58, 0.26 * slim)),
              "head": box(flesh, (0, 1.53, 0), (0.32, 0.32, 0.3)) + pair("dark", (0.075, 1.56, 0.15), (0.06, 0.06, 0.02))}
    for side, x in (("left", 1), ("right", -1)):
        groups[side + "arm"] = box(coat, (0.31 * x, 1.18, 0), (0.14 * slim, 0.3, 0.15 * slim)) + box(flesh, (0.31 * x, 0.88, 0), (0.11 * slim, 0.3, 0.12 * slim))
        groups[side + "leg"] = box(hose, (0.12 * x, 0.44, 0), (0.18 * slim, 0.68, 0.18 * slim)) + box("leather", (0.12 * x, 0.05, 0.04), (0.19, 0.1, 0.28))
    pivots: dict[str, Point] = {"body": (0, 0, 0), "head": (0, 1.36, 0), "leftarm": (0.31, 1.28, 0), "rightarm": (-0.31, 1.28, 0),
                                "leftleg": (0.12, 0.78, 0), "rightleg": (-0.12, 0.78, 0)}
    for bone, faces in extras.items():
        groups[bone] = groups.get(bone, []) + faces
    forth, back = about_x(0, 35, 0, -35, 0), about_x(0, -35, 0, 35, 0)
    animations = [
        animation("stand", 1, {"leftarm": about_x(0, -5, 0), "rightarm": about_x(-5, 0, -5), "head": about_x(0, 3, 0)}),
        animation("walk", stride, {"leftleg": forth, "rightleg": back, "leftarm": back, "rightarm": forth}, {"body": upwards(0, -0.04, 0, -0.04, 0)}),
        attack,
        animation("hurt", 0.25, {"body": about_x(0, -14, 0), "head": about_x(0, -20, 0)}),
        animation("die", 0.6, {"body": about_x(0, -15, -50, -90), "leftarm": about_x(0, -60, -120, -170), "rightarm": about_x(0, -50, -30, 0)},
                  {"body": upwards(0, 0.02, 0.08, 0.14 * scale)})]

    def scaled(point: Point) -> Point:
        return round(point[0] * scale, 3), round(point[1] * scale, 3), round(point[2] * scale, 3)

    return ({bone: [(material, smooth, [scaled(corner) for corner in corners]) for material, smooth, corners in faces] for bone, faces in groups.items()},
            ({bone: scaled(at) for bone, at in pivots.items()}, animations))


def characters() -> dict[str, tuple[Groups, Rig]]:
    blow = animation("attack", 0.7, {"rightarm": about_x(0, -120, -160, -50, -30, -10, 0), "body": about_x(0, -6, -10, 14, 10, 4, 0)})
    aim = animation("attack", 1, {"rightarm": about_x(0, -90, -90, -105, -60, 0), "leftarm": about_x(0, -80, -80, -80, -50, 0)})
    wave = animation("wave", 1, {"rightarm": [(0, 0, angle) for angle in (-150, -120, -150, -120, -150)]})
    goblin = {"head": pair("green", (0.25, 1.59, -0.02), (0.18, 0.11, 0.04)) + box("green", (0, 1.49, 0.19), (0.07, 0.09, 0.09))
                      + pair("gold", (0.075, 1.56, 0.155), (0.09, 0.035, 0.022)) + pair("white", (0.09, 1.42, 0.155), (0.035, 0.07, 0.02)),
              "club rightarm": box("wood", (-0.31, 0.77, 0.22), (0.07, 0.07, 0.5)) + box("wood", (-0.31, 0.77, 0.58), (0.16, 0.16, 0.28))}
    ribs = [face for height in (0.95, 1.07, 1.19) for face in box("dark", (0, height, 0.08), (0.24, 0.045, 0.02))]
    archer = {"body": ribs + box("red", (0, 1.05, -0.11), (0.44, 0.7, 0.03)),
              "head": box("dark", (0, 1.43, 0.15), (0.16, 0.035, 0.02)) + box("red", (0, 1.6, -0.04), (0.37, 0.26, 0.31)),
              "bow rightarm": box("wood", (-0.31, 0.62, 0.06), (0.06, 0.5, 0.06)) + box("steel", (-0.31, 0.42, 0.06), (0.5, 0.04, 0.04))}
    villager = {"body": box("leather", (0, 0.86, 0), (0.48, 0.07, 0.28)), "head": box("leather", (0, 1.46, 0.15), (0.14, 0.03, 0.03)),
                "hat head": lathe("straw", 10, [(0.36, 1.67), (0.18, 1.72), (0.13, 1.86)])}
    eye = (ball("purple", 1.15, 0.45) + box("white", (0, 1.18, 0.38), (0.4, 0.26, 0.16)) + box("red", (0, 1.18, 0.46), (0.2, 0.2, 0.04))
           + box("dark", (0, 1.18, 0.48), (0.07, 0.16, 0.02)) + pair("bone", (0.26, 1.6, 0), (0.07, 0.26, 0.07)))
    wings = {side: box("purple", (0.68 * x, 1.2, -0.05), (0.55, 0.04, 0.4)) for side, x in (("left", 1), ("right", -1))}
    beat: dict[str, Track] = {side: [(0, 0, x * angle) for angle in (25, -25, 25)] for side, x in (("left", 1), ("right", -1))}
    watcher: Rig = ({"body": (0, 1.15, 0), "left": (0.4, 1.2, 0), "right": (-0.4, 1.2, 0)}, [
        animation("stand", 0.6, beat, {"body": upwards(0, 0.08, 0)}),
        animation("attack", 1.2, beat | {"body": about_x(0, -25, -30, 15, 5, 0, 0)}, {"body": [(0, 0, z) for z in (0, -0.15, -0.2, 0.25, 0.1, 0, 0)]}),
        animation("hurt", 0.25, {"body": about_x(0, -30, 0)}),
        animation("die", 0.6, {"body": about_x(0, -40, -80)}, {"body": upwards(0, -0.2, -0.75)})])
    return {"goblin": figure(0.78, ("green", "leather", "green"), 1.1, goblin, blow, 0.5),
            "archer": figure(1, ("bone", "bone", "bone"), 0.6, archer, aim, 0.8),
            "villager": figure(1, ("skin", "cloth", "leather"), 1, villager, wave, 1),
            "watcher": ({"body": eye} | wings, watcher)}


def gear() -> dict[str, tuple[Groups, Rig]]:
    """A weapon's origin is its grip. It turns in the air where it lies to be picked up."""
    def rigged(faces: list[Face], *animations: Animation) -> tuple[Groups, Rig]:
        return {"body": faces}, ({"body": (0, 0, 0)}, list(animations))

    def spin(name: str, seconds: float, height: float) -> Animation:
        return animation(name, seconds, {"body": [(0, angle, 0) for angle in range(0, 361, 90)]}, {"body": upwards(height, height)})

    sword = (box("leather", (0, 0, 0), (0.035, 0.18, 0.035)) + box("gold", (0, 0.1, 0), (0.2, 0.03, 0.045)) + box("gold", (0, -0.1, 0), (0.05, 0.04, 0.05))
             + lathe("steel", 4, [(0.034, 0.11), (0.03, 0.68), (0.002, 0.8)]))
    crossbow = (box("wood", (0, 0.03, 0.12), (0.05, 0.06, 0.62)) + box("leather", (0, -0.05, 0), (0.04, 0.12, 0.06)) + box("steel", (0, 0.05, 0.4), (0.26, 0.03, 0.035))
                + pair("steel", (0.19, 0.05, 0.37), (0.14, 0.025, 0.03)) + box("bone", (0, 0.055, 0.345), (0.5, 0.006, 0.006)) + box("red", (0, 0.07, 0.3), (0.012, 0.012, 0.34)))
    key = (box("gold", (0, 0, 0), (0.05, 0.4, 0.04)) + box("gold", (0, 0.27, 0), (0.2, 0.16, 0.05)) + box("dark", (0, 0.27, 0), (0.09, 0.07, 0.055))
           + box("gold", (0.07, -0.15, 0), (0.1, 0.1, 0.035)))
    motes = {f"mote{i}": box("dust", (x / 30, y / 30, 0), (0.06, 0.06, 0.06)) for i, (x, y) in enumerate(((1.1, 1), (-1, 1.2), (1.2, -1), (-1.1, -1.1)))}
    flights: dict[str, Track] = {bone: [(0, 0, 0), (faces[0][2][0][0] * 4, faces[0][2][0][2] * 4, 0.1)] for bone, faces in motes.items()}
    return {"sword": rigged(sword, spin("lie", 2, 0.3), animation("hold", 0.05, {"body": [(42, 0, -6)] * 2}, {"body": [(-0.1, -0.06, 0.1)] * 2}),
                            animation("attack", 0.45, {"body": [(42, 0, -6), (75, 20, -30), (85, 55, -40), (60, 20, -20), (42, 0, -6)]},
                                      {"body": [(-0.1, -0.06, 0.1), (0.1, 0.15, 0.2), (0.25, 0.05, 0.15), (0.05, -0.02, 0.1), (-0.1, -0.06, 0.1)]})),
            "crossbow": rigged(crossbow, spin("lie", 2, 0.5), animation("hold", 0.05, {"body": [(0, 5, 0)] * 2}, {"body": [(0.1, 0.08, -0.1)] * 2}),
                               animation("attack", 0.8, {"body": [(angle, 5, 0) for angle in (0, -12, 8, 10, 0)]},
                                         {"body": [(0.1, 0.08, -0.1), (0.1, 0.1, -0.18), (0.1, 0.05, -0.1), (0.1, 0.04, -0.1), (0.1, 0.08, -0.1)]})),
            "key": rigged(key, spin("lie", 2, 0.6)),
            "spark": rigged(ball("glow", 0, 0.12) + box("red", (0, 0, 0), (0.34, 0.05, 0.05)), spin("spin", 0.4, 0)),
            "puff": (motes, ({bone: (0, 0, 0) for bone in motes}, [animation("burst", 0.25, {}, flights)]))}


def props() -> dict[str, list[Face]]:
    bars = [face for i in range(8) for face in box("timber", (i * 0.26 - 0.91, 1.1, 0), (0.18, 2.2, 0.12))]
    return {"potion": ball("red", 0.19, 0.2) + lathe("white", 8, [(0.06, 0.36), (0.06, 0.5)]) + lathe("leather", 8, [(0.075, 0.5), (0.075, 0.56)]),
            "shield": box("cloth", (0, 0.5, 0), (0.55, 0.5, 0.07)) + box("cloth", (0, 0.16, 0), (0.34, 0.2, 0.07))
                      + box("gold", (0, 0.42, 0), (0.08, 0.6, 0.09)) + box("gold", (0, 0.55, 0), (0.5, 0.08, 0.088)),
            "quiver": lathe("leather", 8, [(0.11, 0), (0.14, 0.5)]) + pair("red", (0.06, 0.6, 0), (0.04, 0.24, 0.04)) + box("red", (0, 0.63, 0.06), (0.04, 0.28, 0.04)),
            "bolt": box("wood", (0, 0, 0), (0.035, 0.035, 0.55)) + box("steel", (0, 0, 0.3), (0.07, 0.07, 0.08)) + box("red", (0, 0, -0.24), (0.14, 0.1, 0.1)),
            "gate": bars + [face for height in (0.45, 1.75) for face in box("iron", (0, height, 0), (1.96, 0.16, 0.18))],
            "lever": box("iron", (0, 0, 0), (0.4, 0.36, 0.36)) + box("wood", (0, 0.6, 0), (0.07, 1.1, 0.07)) + ball("red", 1.2, 0.11),
            "platform": box("plank", (0, 0.13, 0), (2.9, 0.24, 2.9)) + pair("iron", (1.42, 0.12, 0), (0.16, 0.24, 3)),
            "flag": lathe("wood", 6, [(0.05, 0), (0.035, 2.6)]) + box("green", (0.43, 2.25, 0), (0.8, 0.5, 0.03)) + ball("gold", 2.65, 0.08)}


def rig_text(rig: Rig) -> str:
    pivots, animations = rig
    root = next(iter(pivots))
    bones = [{"name": name, "at": at} | ({} if name == root else {"parent": root}) for name, at in pivots.items()]
    return json.dumps({"bones": bones, "animations": animations}, separators=(",", ":")).replace('{"name"', '\n{"name"') + "\n"


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    (folder / "kit.mtl").write_text("".join([f"newmtl {name}\nmap_Kd ../textures/{texture}.png\n" for name, texture in TEXTURES.items()]
                                            + [f"newmtl {name}\nKd {colour}\n" for name, colour in COLOURS.items()]))
    for name, faces in props().items():
        (folder / f"{name}.obj").write_text(obj({"": faces}))
    for name, (groups, rig) in (characters() | gear()).items():
        (folder / f"{name}.obj").write_text(obj(groups))
        (folder / f"{name}.rig.json").write_text(rig_text(rig))
