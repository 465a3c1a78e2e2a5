#!/usr/bin/env python3
"""Prints the edit operations that build a level of the example game, or a built-in prefab.

usage: resources/make_examples.py NAME | merlon-cli edit --ops - -o resources/NAME.merlon
Without a NAME it lists them."""
import json
import math
import sys
from pathlib import Path

Points = list[tuple[int, int]]
SKY = "F_SKY1"


def op(name: str, /, **fields: object) -> None:
    print(json.dumps({"op": name, **{key.replace("_", "-"): value for key, value in fields.items()}}))


def box(x0: int, y0: int, x1: int, y1: int) -> Points:
    return [(x0, y0), (x0, y1), (x1, y1), (x1, y0)]


def ring(x: int, y: int, radius: int, sides: int) -> Points:
    angles = (-2 * math.pi * (i + 0.5) / sides for i in range(sides))
    return [(x + round(radius * math.cos(a)), y + round(radius * math.sin(a))) for a in angles]


def beside(outline: Points, inside: bool) -> list[tuple[float, float]]:
    """A point just inside or outside the middle of each wall of a clockwise outline."""
    edges = zip(outline, outline[1:] + outline[:1])
    step = 1 if inside else -1
    return [((a[0] + b[0]) / 2 + step * (b[1] - a[1]) / math.dist(a, b), (a[1] + b[1]) / 2 - step * (b[0] - a[0]) / math.dist(a, b))
            for a, b in edges]


def area(outline: Points, floor: int, ceiling: int, ground: str, roof: str = SKY, light: int = 192) -> None:
    op("draw", points=outline, close=True)
    op("set-sector", at=beside(outline, True)[0], floor=floor, ceiling=ceiling, floor_texture=ground, ceiling_texture=roof, light=light)


def room(outline: Points, floor: int, ceiling: int, ground: str, roof: str, light: int, walls: str) -> None:
    area(outline, floor, ceiling, ground, roof, light)
    op("set-wall", at=beside(outline, True), middle=walls)


def block(outline: Points, top: int, ceiling: int, ground: str, sides: str, roof: str = SKY, light: int = 192) -> None:
    area(outline, top, ceiling, ground, roof, light)
    op("set-wall", at=beside(outline, False), lower=sides)


def pillar(outline: Points, walls: str) -> None:
    op("draw", points=outline, close=True)
    op("delete-sector", at=beside(outline, True)[0])
    op("set-wall", at=beside(outline, False), middle=walls)


WAY_OUT_LIGHT = {"colour": "#40ff80", "lift": 80, "range": 200, "strength": 1.2}


def way_out(x: int, y: int, angle: int, message: str, scale: float = 1) -> None:
    """Every exit of the example game is an arch with a green light."""
    op("place", model=":/kit/arch.bas", name="way out", at=(x, y), angle=angle, scale=scale,
       components={"trigger": {"does": "exit", "message": message, "radius": 12}, "light": WAY_OUT_LIGHT})


def place_all(*things: tuple[str, int, int, int]) -> None:
    for kind, x, y, angle in things:
        op("place", object=kind, name=kind.title(), at=(x, y), angle=angle)


def key(name: str, x: int, y: int) -> None:
    op("place", object="key", name=name, at=(x, y), components={"light": {"colour": "#ffe080", "lift": 32, "range": 128}})


def gate(name: str, x: int, y: int, angle: int, scale: float = 1, **motion: object) -> None:
    motion = {"then": "stays", **motion}
    op("place", object="gate", name=name, at=(x, y), angle=angle, scale=scale, components={"motion": motion})


def own_sword(x: int, y: int) -> None:
    """So that the level can be played by itself too."""
    op("place", object="sword", name="Sword", at=(x, y), components={"weapon": {"issued": True}})


def drop_key(name: str, x: int, y: int) -> None:
    """The last level's key has done its work."""
    op("place", object="script", name="arrival", at=(x, y), components={"script": {"source": f'TAKE "{name}"\n'}})


def courtyard() -> None:
    """The curtain wall is a raised floor, so that the sky shows between its merlons."""
    area(box(-448, -512, 448, 256), 112, 384, "FLAGSTON")
    area(box(-480, -544, 480, 256), 112, 112, "FLAGSTON")
    area(box(-416, -480, 416, 256), 0, 384, "GRASSGRN")
    op("set-wall", at=[(-415, -100), (415, -100), (0, -479)], lower="STONEMOS")
    for y in range(-464, 208, 96):
        for x in (-448, 416):
            block(box(x, y, x + 32, y + 48), 148, 384, "FLAGSTON", "STONEGRY")
    for x in range(-408, 384, 96):
        block(box(x, -512, x + 48, -480), 148, 384, "FLAGSTON", "STONEGRY")
    area([(-48, -480), (-48, -224), (-160, -160), (-160, 0), (-96, 64), (96, 64), (160, 0), (160, -160), (48, -224), (48, -480)],
         0, 384, "COBBLES")
    block(ring(0, -80, 88, 12), 16, 384, "STONESND", "STONESND")
    area(ring(0, -80, 72, 12), 8, 384, "WATERBLU")
    op("set-wall", at=beside(ring(0, -80, 72, 12), True), lower="TILEBLUE")
    block(ring(0, -80, 18, 6), 32, 384, "WATERBLU", "STONESND")
    for step in range(4):
        block(box(-96, 64 + 32 * step, 96, 256), 8 * step + 8, 384, "FLAGSTON", "STONESND")
    for x in (-256, 256):
        op("draw", points=[(x, 256), (x, 232), (x + x // 8, 232), (x + x // 8, 256)])
        op("set-sector", at=(x + x // 16, 240), floor=208, floor_texture="STONESND")
        op("set-wall", at=beside(box(min(x, x + x // 8), 232, max(x, x + x // 8), 256), False)[::2] + [(x + x // 16, 231)], lower="STONESND")


def battlements() -> None:
    """Where the sky comes down lower in front of the keep, its wall has a gap."""
    for x in range(-384, 400, 96):
        left, right = x - 16, x + 16
        op("draw", points=[(left, 256), (left, 252), (right, 252), (right, 256)])
        op("set-sector", at=[(left + 1, 254), (right - 1, 254)], ceiling=336)


def keep() -> None:
    hall = [(-320, 288), (-320, 736), (-160, 896), (160, 896), (320, 736), (320, 288)]
    room(hall, 32, 224, "TILECHEK", "CEILBEAM", 112, "STONESND")
    area(box(-48, 256, 48, 288), 32, 152, "FLAGSTON", "STONESND", 192)
    for x in (-208, 144):
        area(box(x, 256, x + 64, 288), 80, 176, "STONESND", "STONESND", 192)
        op("set-wall", at=[(x + 32, 255), (x + 32, 289)], upper="BRICKRED", lower="BRICKRED", dontpegtop=True, dontpegbottom=True)
        op("set-wall", at=(x + 32, 289), upper="STONESND", lower="STONESND")
        op("set-wall", at=[(x + 32, 255), (x + 32, 257)], middle="BARSIRON", blocking=True)
    front = (-432, -350, -232, -120, -72, 72, 120, 232, 350, 432, -272, 272)
    op("set-wall", at=[(x, 255) for x in front], middle="BRICKRED")
    op("set-wall", at=(0, 255), upper="BRICKRED", dontpegtop=True)
    op("set-wall", at=(0, 289), upper="STONESND", dontpegtop=True)
    op("set-wall", at=[(x + side, 272) for x in (-48, -208, 144) for side in (1, 95 if x == -48 else 63)], middle="STONESND")
    for y in (384, 544):
        for x in (-176, 176):
            block(ring(x, y, 36, 8), 48, 208, "FLAGSTON", "STONEGRY", "FLAGSTON", 112)
            op("set-wall", at=beside(ring(x, y, 36, 8), False), upper="STONEGRY")
            pillar(ring(x, y, 24, 8), "STONEGRY")
        area(box(-64, y, 64, y + 64), 32, 240, "TILECHEK", "LIGHTPNL", 112)
        op("place", object="spotlight", at=(0, y + 32), components={"light": {"colour": "#e0ecff", "lift": 200, "cone": 80, "range": 448, "strength": 1.2}})
    for step in range(3):
        block(ring(0, 768, 112 - 24 * step, 8), 44 + 12 * step, 224, "WOODPLNK", "WOODDARK", "CEILBEAM", 112 + 16 * step)


def wings() -> None:
    room(box(-640, 352, -352, 672), 32, 160, "WOODPLNK", "CEILBEAM", 128, "TIMBERED")
    area(box(-352, 448, -320, 512), 32, 144, "WOODDARK", "WOODDARK", 176)
    block(box(-576, 448, -448, 576), 60, 160, "WOODDARK", "WOODDARK", "LIGHTPNL", 144)
    op("set-wall", at=(-353, 480), upper="TIMBERED", dontpegtop=True)
    forge = [(416, 384), (416, 576), (512, 704), (704, 704), (768, 608), (768, 416), (672, 320), (480, 320)]
    room(forge, 0, 176, "METALFLR", "ROCKGREY", 112, "METALRST")
    for step in range(3):
        area(box(320 + 32 * step, 448, 352 + 32 * step, 512), 24 - 8 * step, 144 - 8 * step, "FLAGSTON", "STONEGRY", 160)
    area(ring(600, 512, 96, 10), -16, 208, "LAVAFLOW", "ROCKGREY", 255)
    op("set-wall", at=beside(ring(600, 512, 96, 10), True), lower="ROCKGREY", upper="ROCKGREY")
    room(box(-96, 928, 96, 1120), 32, 192, "FLAGSTON", "CEILBEAM", 128, "STONESND")
    area(box(-32, 896, 32, 928), 32, 144, "FLAGSTON", "STONESND", 160)


def furnishings() -> None:
    def prop(name: str, /, *at: int, **fields: object) -> None:
        op("place", model=f":/kit/{name}.obj", at=at, **fields)

    for x, y, scale in ((-330, -40, 1.2), (320, 120, 1.4), (240, 20, 0.9), (330, -330, 1.1)):
        prop("tree", x, y, scale=scale, angle=x)
    for x, y, scale in ((250, 150, 1), (300, -230, 0.7), (-250, -110, 0.5)):
        prop("rock", x, y, scale=scale, angle=y)
    prop("crate", -320, 190, name="Stores")
    prop("crate", -276, 196, angle=20)
    prop("crate", -316, 190, 39, angle=75, scale=0.8)
    prop("barrel", -232, 204)
    prop("barrel", -190, -200)
    op("parent", at=[(-276, 196), (-316, 190), (-232, 204)], to="Stores")
    for x, y in ((-128, 96), (128, 96), (-72, -260), (72, -260), (-270, 700), (270, 700)):
        prop("lamp", x, y, components={"light": {"lift": 74, "range": 448 if y > 256 else 256, "strength": 1.4, "flicker": "flame"}})
    op("place", object="light", name="Lava", at=(600, 512, 32), components={"light": {"colour": "#ff6a20", "range": 320, "strength": 1.6}})
    op("light-preset", to="evening")
    op("set-environment", to={"sun_bearing": 215, "sun_height": 27, "panorama": "SKYPEAKS", "title": "The Keep", "music": "march"})


def example() -> None:
    courtyard()
    keep()
    battlements()
    wings()
    furnishings()
    op("place", thing=1, at=(-160, -400), angle=72)
    op("place", model=":/kit/chair.bas", at=(0, 784), angle=270, scale=1.5)
    op("place", model=":/kit/crate.obj", at=(-512, 512), angle=30, scale=0.5)
    op("place", model=":/kit/keeper.obj", name="Smith", at=(688, 400), angle=150, components={"script": {"source": SMITH}})
    gate("north gate", 0, 900, 0, needs="silver key")
    way_out(0, 1056, 90, "You smell roses.")
    for x, y in ((-360, 120), (-608, 640), (0, 736)):
        op("place", model=":/kit/crate.obj", name="silver ingot", at=(x, y), scale=(0.5, 0.25, 0.2),
           components={"model": {"texture": "METALPLT"}, "pickup": {}, "light": {"colour": "#c0d8ff", "lift": 24, "range": 96}})
    own_sword(-160, -432)
    drop_key("bone key", -400, -464)
    place_all(("goblin", 300, 60, 90), ("goblin", -240, 470, 0), ("goblin", 250, 640, 270), ("archer", -600, 400, 90), ("watcher", 120, 820, 0),
              ("potion", 380, -440, 0), ("potion", -380, -440, 0), ("potion", -290, 320, 0), ("potion", 720, 600, 0), ("quiver", 380, -400, 0),
              ("quiver", 290, 320, 0), ("shield", -380, -380, 0), ("checkpoint", 72, 320, 0))
    for sound, x, y in (("water", 0, -80), ("fire", 600, 512)):
        op("place", object="sound", name=sound, at=(x, y), components={"sound": {"sound": sound, "range": 448}})


SMITH = """SUB talk
    IF has("silver key") THEN
        SAY "The gate is behind the throne."
    ELSEIF take("silver ingot", 3) THEN
        SOUND "thud"
        GIVE "silver key"
        SAY "There: one silver key. The gate is behind the throne."
    ELSE
        SAY "I can cut a key to the north gate, from three silver ingots. You have " + count("silver ingot") + "."
        IF CHOOSE("Where are they?", "I will find them.") = 1 THEN SAY "By the stores, in the west wing, and before the throne."
    ENDIF
END SUB
"""
SHEPHERD = """SUB talk
    ANIMATE me, "wave", 1
    SAY "The garden? The old road starts inside those walls, and the gate is locked."
    answer = CHOOSE "Who has the key?", "What is on the road?", "Good day."
    IF answer = 1 THEN SAY "I left it among the standing stones, north-west of the walls. Follow the lamps."
    IF answer = 2 THEN SAY "Goblins. The warden at the outpost will give you a sword."
END SUB

SUB enter
    IF NOT hailed THEN SAY "Hello, traveller! Come and talk to me."
    hailed = 1
END SUB
"""


def stage() -> None:
    """The room that a prefab is built in, and cut out of."""
    op("draw", points=box(-512, -512, 512, 512), close=True)


def column() -> None:
    stage()
    block(box(-32, -32, 32, 32), 16, 128, "FLAGSTON", "STONESND", "CEILBEAM", 192)
    pillar(ring(0, 0, 24, 8), "STONESND")
    op("crop", sectors=(-30, -30))


def fountain() -> None:
    stage()
    block(ring(0, 0, 96, 12), 20, 128, "STONESND", "STONESND", "CEILBEAM", 192)
    area(ring(0, 0, 80, 12), 12, 128, "WATERBLU", "CEILBEAM", 208)
    block(ring(0, 0, 16, 6), 48, 128, "WATERBLU", "STONESND", "CEILBEAM", 208)
    op("crop", sectors=(0, 85))


def dais() -> None:
    stage()
    for step, radius in enumerate((112, 88, 64)):
        block(ring(0, 0, radius, 8), 8 + 8 * step, 128, "WOODPLNK", "WOODDARK", "CEILBEAM", 192 + 16 * step)
    op("place", model=":/kit/lamp.obj", at=(0, 0), components={"light": {"lift": 74}})
    op("crop", sectors=(0, 95))


def winding_stair() -> None:
    stage()
    op("stair", foot=[(32, 0), (128, 0)], to=(0, -80), long_way=True, steps=12, rise=8)
    op("crop", box=(-200, -200, 200, 200))


def valley() -> None:
    op("new-terrain", columns=193, rows=193, cell=32, at=(-3072, -3072), hills=700, offset=-300, seed=3)
    op("sculpt", brush="raise", at=[(-2300, y) for y in range(-2400, 2600, 700)], radius=1300, strength=1)
    op("sculpt", brush="raise", at=[(x, 2500) for x in range(-2000, 2600, 450)] * 2, radius=1400, strength=1)
    op("sculpt", brush="raise", at=[(2500, y) for y in range(-1200, 2400, 600)], radius=1200, strength=1)
    op("sculpt", brush="noise", at=[(-2300, 600), (-1500, 2400), (0, 2500), (1500, 2400), (2500, 600)] * 2, radius=1100)
    op("sculpt", brush="flatten", at=(0, 200), radius=1100, height=64)
    op("sculpt", brush="ramp", at=(0, -400), to=(200, -1700), radius=420)
    op("sculpt", brush="paint", layer=2, at=[(round(100 - 100 * math.cos(i / 10)), -330 - 45 * i) for i in range(32)], radius=80)

    op("draw", points=box(-384, -256, 384, 512), close=True, **{"as": "yard"})
    op("draw", points=box(-352, -224, 352, 480), close=True)
    op("set-sector", at=(0, -240), floor=160, floor_texture="STONEMOS")
    op("draw", points=box(-48, -256, 48, -224), close=True)
    gate("road gate", 0, -240, 0, 1.5, needs="iron key")
    op("set-sector", at=(0, -240), floor=64, floor_texture="COBBLES")
    op("draw", points=box(-160, 128, 160, 384), close=True)
    op("make-building", at=(0, 256))
    op("set-sector", at=(0, 256), floor_texture="WOODPLNK", light=144, roof=64)
    op("make-doorway", at=(0, 120), door=True)
    op("place", model=":/kit/lamp.obj", at=(96, 320))
    op("place", object="light", at=(96, 320, 130))
    op("place", model=":/kit/barrel.obj", at=[-280, 400])
    for x, y in ((-384, -256), (384, -256), (-384, 512), (384, 512)):
        op("draw", points=ring(x, y, 72, 8), close=True, **{"as": "plain"})
        inside = [(x + dx, y + dy) for dx in (-44, -16, 16, 44) for dy in (-44, -16, 16, 44)]
        op("set-sector", at=inside, terrain=False, floor=256, floor_texture="FLAGSTON", levelling=0)
        op("merge-sectors", at=inside)

    op("draw", points=box(560, -1100, 816, -908), close=True)
    op("paint", at=beside(box(560, -1100, 816, -908), False), texture="TIMBERED")
    op("make-doorway", at=(552, -1000))
    op("draw", points=[(816, -940), (1200, -860), (1260, -1400), (620, -1460), (600, -1100)])
    woods = [(-1300, -900), (-1200, 300), (-900, 1300), (1300, 900), (1500, -200), (-700, -1900), (1500, -2100)]
    op("scatter", model=":/kit/tree.obj", at=woods, radius=620, spacing=230, scale=1.5)
    op("scatter", model=":/kit/rock.obj", at=[(-1500, -300), (600, 1400), (-500, -1100)], radius=500, spacing=380)
    op("place", thing=1, at=(130, -1250), angle=95)
    way_out(0, 336, 90, "The old road leads down to the outpost.", 0.75)
    op("place", object="villager", name="shepherd", at=(220, -1040), angle=330, components={"script": {"source": SHEPHERD, "radius": 160}})
    for x, y in ((-120, -420), (-560, -340), (-620, 160), (-640, 640)):
        op("place", model=":/kit/lamp.obj", at=(x, y), components={"light": {"lift": 74, "range": 224}})
    op("scatter", model=":/kit/tree.obj", at=(-700, 900), radius=260, erase=True)
    for x, y in ring(-700, 900, 130, 6):
        op("place", model=":/kit/rock.obj", at=(x, y), angle=x, scale=(0.6, 0.6, 3))
    key("iron key", -700, 900)
    op("place", object="sound", name="wind", at=(0, 0), components={"sound": {"range": 8192, "volume": 0.6}})
    op("light-preset", to="noon")
    op("set-environment", to={"title": "The Valley", "sun_height": 36, "sun_bearing": 200, "fog_distance": 12288})


def crypt() -> None:
    folder = Path(__file__).resolve().parent / "examples"
    op("import-bitmap", file=str(folder / "crypt.png"), legend=str(folder / "crypt-legend.json"), cell=64)
    op("draw", points=box(768, 216, 832, 232), close=True)
    op("make-door", at=(800, 224))
    way_out(1376, 976, 90, "Steps lead up to the keep.", 0.75)
    gate("east gate", 1056, 864, 90, needs="bone key", swing=-90)
    gate("south gate", 1248, 608, 0, needs="bone key")
    key("bone key", 96, 992)
    own_sword(800, 96)
    drop_key("key", 736, 96)
    place_all(("goblin", 600, 560, 0), ("goblin", 1000, 400, 270), ("goblin", 230, 980, 0), ("goblin", 400, 860, 270), ("archer", 1200, 990, 0),
              ("archer", 96, 740, 90), ("potion", 736, 160, 0), ("potion", 416, 992, 0), ("potion", 928, 992, 0), ("potion", 1376, 736, 0),
              ("quiver", 864, 160, 0), ("checkpoint", 672, 864, 0))
    op("place", object="sound", name="pool", at=(800, 864), components={"sound": {"sound": "water"}})
    for x, y in ((760, 100), (330, 900), (120, 860), (1290, 800)):
        op("place", object="light", at=(x, y), components={"light": {"colour": "#ffb060", "lift": 96, "range": 384, "strength": 1.3, "flicker": "flame"}})
    op("light-preset", to="night")
    op("set-environment", to={"title": "The Crypt", "sun": "#6078b0", "sun_height": 55})


KEEPER = '''SUB look
    SAY "An old man in a blue robe. Something glints at his belt."
END SUB

SUB talk
    IF has("brass key") THEN SAY "Off you go. The door is to the east." ELSE haggle
END SUB

SUB haggle
    SAY "The garden is shut. What do you want?"
    answer = CHOOSE "May I have the key?", "Nothing."
    IF answer = 2 THEN RETURN
    SAY "Earn it. How many legs are there in this room, bar yours and mine?"
    answer = CHOOSE "Four.", "Twelve.", "Sixteen."
    IF answer = 2 THEN
        SAY "A table and two chairs: twelve. Here is the brass key."
        GIVE "brass key"
    ELSE
        tries = tries + 1
        SAY "No. Go and look at the furniture. Wrong guesses: " + tries
    ENDIF
END SUB
'''
DOOR = '''SUB use
    IF has("brass key") THEN
        SAY "The key turns."
        OPEN me
    ELSE
        SAY "It is locked."
    ENDIF
END SUB
'''


def adventure() -> None:
    def script(occasion: str, *lines: str) -> dict[str, object]:
        return {"source": "\n    ".join([f"SUB {occasion}", *lines]) + "\nEND SUB\n"}

    hall, garden = box(0, 0, 448, 320), box(464, 0, 912, 320)
    area(hall, 0, 144, "FLAGSTON", "CEILBEAM", 208)
    area(garden, 0, 256, "GRASSGRN", light=240)
    area(box(448, 128, 464, 192), 0, 0, "FLAGSTON", "WOODDARK", 208)
    op("paint", at=[*beside(hall, True)[:2], (447, 64), (447, 256), (200, 1)], texture="BRICKRED")
    op("paint", at=[*beside(garden, True)[1:], (465, 64), (465, 256)], texture="STONEMOS")
    op("set-wall", at=[(440, 160), (472, 160)], upper="DOORWOOD")
    op("place", thing=1, at=(48, 160), angle=0)
    op("place", model=":/kit/table.bas", at=(216, 72), components={"script": script("look", 'SAY "A table on four legs."') | {"radius": 40}})
    for x, angle, cushion in ((160, 0, "#00aa00"), (272, 180, "#ffff55")):
        op("place", model=":/kit/chair.bas", at=(x, 72), angle=angle,
           components={"model": {"param_cushion": cushion}, "script": script("look", 'SAY "A chair on four legs. There are two."')})
    op("place", model=":/kit/lamp.obj", at=(400, 48), components={"light": {"range": 400, "lift": 76}})
    op("place", model=":/kit/keeper.obj", name="old keeper", at=(240, 216), angle=200,
       components={"model": {"animation": "wave", "collision": "cylinder"}, "script": {"source": KEEPER}})
    op("place", object="script", name="greeting", at=(48, 160),
       components={"script": script("enter", 'IF NOT greeted THEN SAY "Use what you face, or type a command: look, talk to keeper."', "greeted = 1")})
    op("place", object="script", name="garden door", at=(456, 160), components={"script": {"source": DOOR}})
    op("place", model=":/kit/spiral-stair.bas", at=(600, 256), angle=180, components={"model": {"param_radius": 60}})
    op("place", model=":/kit/tree.obj", at=(660, 64))
    op("place", model=":/kit/arch.bas", at=(800, 160), components={"script": script("enter", 'SAY "Out into the sun."', "FINISH"), "light": WAY_OUT_LIGHT})
    drop_key("silver key", 16, 16)
    op("set-palette", to="rgbi")
    op("set-environment", to={"dither": 0.5, "ambient": "#202020", "rows": 320, "horizon": "#55ffff", "zenith": "#5555ff", "title": "The Garden",
                              "sun": "#a09880", "sun_bearing": 290, "sun_height": 60, "outside_light": 160})


def outpost() -> None:
    """A fight from west to east: a yard, a gate, a court with a lift to its rampart, a ferry over a moat, and a locked gate."""
    yard, court, far = box(0, 0, 448, 448), box(480, -96, 1248, 544), box(1248, 96, 1856, 352)
    for outline, ground in ((yard, "GRASSGRN"), (court, "COBBLES"), (far, "FLAGSTON"), (box(448, 192, 480, 256), "COBBLES")):
        area(outline, 0, 224, ground, light=216)
    area(box(1856, 192, 1984, 256), 0, 96, "FLAGSTON", "CEILBEAM")
    area(box(480, 416, 1248, 544), 96, 224, "WOODPLNK", light=216)
    area(box(512, 320, 608, 416), 96, 224, "METALFLR", light=216)
    op("make-lift", at=(560, 368))
    area(box(1376, 96, 1696, 352), -96, 224, "WATERBLU", light=200)
    op("place", object="teleporter", name="moat", at=(1536, 224), components={"trigger": {"to": "bank", "radius": 200, "height": 24, "message": "Brr."}})
    op("place", object="checkpoint", name="bank", at=(1296, 128))
    op("place", thing=1, at=(64, 224), angle=0)
    op("place", object="villager", name="warden", at=(224, 320), components={"script": {"source": WARDEN}})
    op("set-path", at=(224, 320), points=[(96, 384), (352, 384)])
    op("place", object="sword", name="Sword", at=(192, 224))
    op("place", model=":/kit/lamp.obj", at=(400, 48), components={"light": {"range": 300, "lift": 76}, "sound": {"sound": "fire", "range": 320}})
    op("place", model=":/kit/tree.obj", at=(80, 72))
    op("place", object="gate", name="west gate", at=(464, 224), angle=90, components={"motion": {"when": "opened", "swing": -90}})
    op("place", object="lever", name="lever", at=(416, 152), angle=90, components={"motion": {"opens": "west gate", "then": "stays"}})
    for x, y, path in ((704, 32, [(1120, 32)]), (1120, 320, [(768, 320), (768, 160), (1120, 160), (1120, 312)])):
        op("place", object="goblin", name="Goblin", at=(x, y), angle=90)
        op("set-path", at=(x, y), points=path)
    op("place", object="archer", name="Archer", at=(960, 480), angle=315)
    for kind, x, y in (("crossbow", 1184, 480), ("quiver", 1136, 496), ("shield", 544, -48), ("potion", 1200, -48), ("potion", 1328, 320)):
        op("place", object=kind, name=kind.title(), at=(x, y))
    op("place", object="platform", name="ferry", at=(1424, 224, -8), components={"motion": {"then": "toggles", "z": 0, "seconds": 3}})
    op("set-path", at=(1424, 224), points=[(1648, 224)])
    op("place", object="sound", name="ripples", at=(1536, 128), components={"sound": {"sound": "water"}})
    op("place", object="watcher", name="Watcher", at=(1792, 288), angle=270, components={"actor": {"sight": 320, "hearing": 0, "drops": "key", "speed": 0}})
    op("place", object="gate", name="east gate", at=(1864, 224), angle=90, components={"motion": {"needs": "key", "swing": -90}})
    drop_key("iron key", 16, 16)
    way_out(1960, 224, 0, "The road goes on under the ground.", 0.68)
    op("light-preset", to="noon")
    op("set-environment", to={"music": "march", "sun_bearing": 245, "sun_height": 50, "outside_light": 128, "title": "The Outpost"})


WARDEN = """SUB talk
    ANIMATE me, "wave"
    AFTER 2, "rest"
    SAY "Take the sword, and pull the lever. The watcher beyond the moat has the key."
END SUB

SUB rest
    ANIMATE me, ""
END SUB
"""

RECIPES = {"examples/outpost": outpost, "examples/adventure": adventure, "examples/keep": example, "examples/valley": valley, "examples/crypt": crypt,
           "prefabs/column": column, "prefabs/fountain": fountain, "prefabs/dais": dais,
           "prefabs/winding-stair": winding_stair}

if __name__ == "__main__":
    if len(sys.argv) > 1:
        RECIPES[sys.argv[1]]()
    else:
        print("\n".join(RECIPES))
