#!/usr/bin/env python3
"""Paints the starter textures into resources/textures. Each tiles, and the same script gives the same pixels.

A painter is a function from a pixel's place to its colour. One pixel is one map unit."""
import math
import random
import struct
import zlib
from collections.abc import Callable
from pathlib import Path

Colour = tuple[float, ...]
Painter = Callable[[int, int], Colour]
Field = Callable[[float, float], float]


def mix(a: Colour, b: Colour, share: float) -> Colour:
    share = min(1.0, max(0.0, share))
    return tuple(x + (y - x) * share for x, y in zip(a, b))


def shade(colour: Colour, factor: float) -> Colour:
    return tuple(channel * factor for channel in colour)


def chance(*key: object) -> float:
    """A number from 0 to 1 that depends on the key alone."""
    return random.Random(repr(key)).random()


def noise(seed: str, size: int, across: int, down: int, octaves: int = 3) -> Field:
    """Smooth values around 0, within about -1 to 1, that repeat every `size` pixels."""
    dice = random.Random(seed)
    layers = [[[dice.uniform(-1, 1) for _ in range(across << k)] for _ in range(down << k)] for k in range(octaves)]

    def value(x: float, y: float) -> float:
        total = 0.0
        for k, grid in enumerate(layers):
            u, v = x / size * len(grid[0]), y / size * len(grid)
            i, j = math.floor(u), math.floor(v)
            s, t = ((w * w * (3 - 2 * w)) for w in (u - i, v - j))
            rows = (grid[j % len(grid)], grid[(j + 1) % len(grid)])
            top, bottom = (row[i % len(row)] * (1 - s) + row[(i + 1) % len(row)] * s for row in rows)
            total += (top * (1 - t) + bottom * t) * 0.62**k
        return total * 0.7

    return value


def bevel(u: float, v: float, width: float, height: float, depth: float = 2) -> float:
    """The light on a raised block, lit from the top left."""
    if min(u, v) < depth:
        return 1.2
    return 0.72 if min(width - u, height - v) <= depth else 1.0


def masonry(seed: str, size: int, block: tuple[int, int], colours: tuple[Colour, Colour], mortar: Colour,
            stagger: float = 0.5, rough: float = 1.0) -> Painter:
    grain, stain, wobble = noise(seed, size, 16, 16), noise(seed + "s", size, 3, 3), noise(seed + "w", size, 16, 16, 1)
    width, height = block

    def paint(x: int, y: int) -> Colour:
        row = y // height
        along = (x + row * stagger * width) % size
        u, v = along % width, y % height
        joint = 1.3 + rough * wobble(x, y)
        if min(u, v) < joint:
            return shade(mortar, 1 + 0.25 * grain(x, y))
        base = mix(*colours, chance(seed, row, along // width))
        relief = bevel(u - joint, v - joint, width - joint, height - joint, 1.2)
        return shade(base, relief * (1 + rough * (0.14 * grain(x, y) + 0.12 * stain(x, y))))

    return paint


def stones(seed: str, size: int, count: int, colours: tuple[Colour, Colour], gap: Colour, joint: float, dome: float) -> Painter:
    """Irregular stones: each pixel belongs to the nearest of count by count scattered centres."""
    grain, cell = noise(seed, size, 12, 12), size / count
    scatter = {(i, j): [chance(seed, i, j, k) for k in range(3)] for i in range(count) for j in range(count)}

    def paint(x: int, y: int) -> Colour:
        near = []
        for i in range(int(x // cell) - 2, int(x // cell) + 3):
            for j in range(int(y // cell) - 2, int(y // cell) + 3):
                east, south, tint = scatter[i % count, j % count]
                dx, dy = x - (i + 0.15 + 0.7 * east) * cell, y - (j + 0.15 + 0.7 * south) * cell
                near.append((math.hypot(dx, dy), dx + dy, tint))
        (first, slope, tint), (second, *_) = sorted(near)[:2]
        edge = second - first + grain(x, y)
        lit = shade(mix(*colours, tint), 1 - dome * slope / cell + 0.16 * grain(x, y))
        return mix(gap, lit, (edge - joint) / 2 + 0.5)

    return paint


def ground(seed: str, size: int, colours: tuple[Colour, Colour], speckle: float, streak: int = 1) -> Painter:
    patches, fine = noise(seed, size, 4, 4), noise(seed + "f", size, size // 2, size // 2 // streak, 2)
    return lambda x, y: shade(mix(*colours, 0.5 + 0.6 * patches(x, y)), 1 + speckle * fine(x, y))


def planks(seed: str, size: int, width: int, colours: tuple[Colour, Colour], joints: bool = True) -> Painter:
    grain = noise(seed, size, size // 3, 3)

    def paint(x: int, y: int) -> Colour:
        plank, u = divmod(x, width)
        v = (y + int(chance(seed, plank) * size)) % size
        colour = shade(mix(*colours, chance(seed, plank, "tint")), 1 + 0.26 * grain(x, v))
        if u == 0 or (joints and v == 0):
            return shade(colour, 0.4)
        if joints and v in (3, size - 3) and u in (4, width - 4):
            return (48, 42, 40)
        return shade(colour, 1.15 if u == 1 else 0.85 if u == width - 1 else 1)

    return paint


def plates(seed: str, size: int, plate: tuple[int, int], colour: Colour) -> Painter:
    brushed, width, height = noise(seed, size, 2, size // 4), *plate

    def paint(x: int, y: int) -> Colour:
        u, v = x % width, y % height
        base = shade(colour, 0.92 + 0.16 * chance(seed, x // width, y // height) + 0.07 * brushed(x, y))
        dx, dy = u - (5 if u < width / 2 else width - 5), v - (5 if v < height / 2 else height - 5)
        if dx * dx + dy * dy <= 4:
            return shade(base, 1.1 - 0.2 * (dx + dy))
        return shade(base, 0.4 if min(u, v) == 0 else bevel(u - 1, v - 1, width - 1, height - 1, 1))

    return paint


def overgrown(seed: str, size: int, base: Painter, growth: Colour, cover: float) -> Painter:
    spread, fine = noise(seed, size, 4, 3, 4), noise(seed + "f", size, 48, 48, 1)

    def paint(x: int, y: int) -> Colour:
        under = base(x, y)
        tinted = shade(growth, 0.45 + sum(under) / 600 + 0.3 * fine(x, y))
        return mix(under, tinted, (spread(x, y) + 0.3 * fine(x, y) + cover) * 3)

    return paint


def liquid(seed: str, deep: Colour, light: Colour, glint: Colour, sharpness: float) -> Painter:
    swell, ripple = noise(seed, 64, 2, 2, 2), noise(seed + "r", 64, 3, 5, 2)

    def paint(x: int, y: int) -> Colour:
        vein = max(0.0, 1 - abs(ripple(x + 6 * swell(x, y), y)) * sharpness)
        return mix(mix(deep, light, 0.45 + 0.5 * swell(x, y)), glint, vein * vein)

    return paint


def framed(outer: Painter, inner: Painter, box: tuple[int, int, int, int]) -> Painter:
    """The inner painter in a box that is sunk into the outer one."""
    left, top, right, bottom = box

    def paint(x: int, y: int) -> Colour:
        if left <= x < right and top <= y < bottom:
            return shade(inner(x, y), 0.6 if min(x - left, y - top) < 1 else 1)
        rim = left - 1 <= x <= right and top - 1 <= y <= bottom
        return shade(outer(x, y), (1.3 if x == right or y == bottom else 0.6) if rim else 1)

    return paint


IRON = plates("iron", 128, (16, 10), (70, 72, 80))
STONE = masonry("stone", 128, (32, 16), ((112, 112, 118), (146, 142, 136)), (58, 56, 58))
STEEL = plates("steel", 128, (64, 64), (118, 128, 140))
OAK = planks("oak", 128, 16, ((126, 84, 46), (156, 110, 62)))
DARK_WOOD = planks("walnut", 128, 16, ((72, 46, 30), (96, 64, 40)), joints=False)
PLASTER = ground("plaster", 128, ((188, 174, 148), (210, 198, 174)), 0.05)


def wooden_door(x: int, y: int) -> Colour:
    if 20 <= y < 30 or 100 <= y < 110:
        return IRON(x, y)
    ring = math.hypot(x - 51, y - 74)
    if 4 <= ring <= 6 or math.hypot(x - 51, y - 68) < 3:
        return shade((190, 156, 70), 1 - 0.05 * (y - 74))
    return shade(DARK_WOOD(x, y), 1.35 * bevel(x, y, 64, 128))


def metal_door(x: int, y: int) -> Colour:
    if y >= 114:
        return shade((214, 172, 40) if (x + y) // 8 % 2 else (40, 38, 36), bevel(x, y - 114, 64, 14, 1))
    slats = framed(lambda u, v: STEEL(u, v * 64 // 114), lambda u, v: shade((92, 102, 116), (1.25, 1, 1, 1, 0.9, 0.55)[v % 6]),
                   (12, 52, 52, 100))
    return framed(slats, lambda u, v: mix((40, 84, 104), (130, 196, 214), ((u + v) % 22 < 5) * 0.7), (16, 16, 48, 38))(x, y)


def switch(thrown: bool) -> Painter:
    def panel(x: int, y: int) -> Colour:
        if math.hypot(x - 31.5, y - 61) < 3.5:
            return shade((90, 236, 110) if thrown else (236, 70, 54), 1.1 - 0.06 * (x - 31.5 + y - 61))
        knob = 88 if thrown else 70
        if 25 <= x < 39 and knob <= y < knob + 5:
            return shade((204, 168, 84), bevel(x - 25, y - knob, 14, 5, 1))
        return (22, 22, 26) if 30 <= x < 34 and 69 <= y < 94 else shade(STEEL(x, 20 + y % 20), 0.7)

    return framed(STONE, panel, (20, 53, 44, 99))


def palings(x: int, y: int) -> Colour:
    if y >= 6 + abs(x % 16 - 5.5) and x % 16 < 12:
        return (*shade(OAK(x, y), 0.7 if x % 16 == 11 else 1), 255)
    return (*DARK_WOOD(y, x), 255 if y % 28 in range(20, 26) else 0)


def bars(x: int, y: int) -> Colour:
    if y % 64 in range(10, 15):
        return (*shade((74, 74, 82), (1.5, 1.1, 1, 0.9, 0.6)[y % 64 - 10]), 255)
    if x % 16 in range(6, 10):
        return (*shade((74, 74, 82), (1.1, 1.6, 1, 0.6)[x % 16 - 6]), 255)
    return (60, 60, 66, 0)


def glass_pane(x: int, y: int) -> Colour:
    """Four panes in a dark frame, with a slanting gleam."""
    if x % 32 in (0, 31) or y % 32 in (0, 31):
        return (44, 40, 40)
    gleams = (x + y) % 64 in range(14, 20) or (x + y) % 64 in range(24, 26)
    return mix((132, 178, 204), (232, 244, 250), 0.55 if gleams else 0.25 * (1 - y / 64))


def beams(x: int, y: int) -> Colour:
    if y < 14:
        return shade(DARK_WOOD(y + 1, 2 * x), 1.15 * bevel(8, y, 64, 14, 1))
    return shade(OAK(x, 8 + y), 0.55 + 0.04 * min(y - 14, 63 - y, 6))


def timbered(x: int, y: int) -> Colour:
    if x % 64 < 8:
        return DARK_WOOD(x % 64 + 4, y)
    if y < 8 or y >= 120 or 76 <= y < 82:
        return DARK_WOOD(y % 8 + 20, x)
    return shade(PLASTER(x, y), 0.8 if x % 64 == 8 or y in (8, 82) else 1)


def lamp(x: int, y: int) -> Colour:
    glow = mix((255, 250, 224), (240, 186, 96), math.hypot(x - 31.5, y - 31.5) / 34)
    return shade(glow, 0.55) if 31 <= x <= 32 or 31 <= y <= 32 else glow


def chequer(x: int, y: int) -> Colour:
    vein = max(0.0, 1 - abs(MARBLE(x, y)) * 9)
    colour = mix((206, 200, 186), (160, 156, 150), vein * 0.6) if (x ^ y) & 32 else mix((52, 58, 66), (92, 100, 108), vein * 0.6)
    return shade(colour, 0.6 if min(x % 32, y % 32) == 0 else 1)


def tread(x: int, y: int) -> Colour:
    u, v = x % 8 - 3.5, y % 8 - 3.5
    across = u - v if (x ^ y) & 8 else u + v
    ridge = abs(across) < 1.5 and math.hypot(u, v) < 3.8
    return shade(STEEL(8 + x % 48, 8 + y % 48), (1.25 - 0.3 * across) if ridge else 0.8)


def peaks(x: int, y: int) -> Colour:
    """A panorama: three ranges, each paler than the one before it, under a transparent sky."""
    for far, (base, colour) in enumerate(((92, (62, 92, 88)), (76, (104, 128, 150)), (58, (146, 166, 194)))):
        waves = ((2, 9), (3, 8), (7, 6), (13, 3), (29, 1.5), (61, 0.7))
        ridge = base + sum((0.6 + 0.3 * far) * height * (2 * abs(math.sin(math.pi * (count * x / 1024 + chance(far, count)))) - 1.2) for count, height in waves)
        if y >= ridge:
            snow = far == 2 and y < 52 + 3 * math.sin(x * math.pi / 8)
            return (*((226, 232, 242) if snow else mix(colour, (170, 190, 210), min(0.45, (y - ridge) / 90))), 255)
    return (170, 190, 210, 0)


MARBLE = noise("marble", 64, 3, 3)
TEXTURES: dict[str, tuple[int, int, Painter]] = {
    "STONEGRY": (128, 128, STONE),
    "STONEMOS": (128, 128, overgrown("moss", 128, STONE, (78, 112, 52), 0.0)),
    "STONESND": (128, 128, masonry("sandstone", 128, (64, 32), ((176, 148, 104), (198, 174, 130)), (104, 84, 60), rough=0.8)),
    "BRICKRED": (128, 128, masonry("red", 128, (16, 8), ((128, 56, 42), (168, 88, 60)), (96, 86, 78), rough=0.6)),
    "BRICKTAN": (128, 128, masonry("tan", 128, (32, 8), ((150, 118, 78), (184, 152, 104)), (82, 70, 56), rough=0.6)),
    "METALPLT": (128, 128, STEEL),
    "METALRST": (128, 128, overgrown("rust", 128, plates("old", 128, (32, 64), (96, 100, 104)), (150, 82, 40), 0.05)),
    "METALFLR": (64, 64, tread),
    "WOODPLNK": (128, 128, OAK),
    "WOODDARK": (128, 128, DARK_WOOD),
    "PLASTER": (128, 128, PLASTER),
    "TIMBERED": (128, 128, timbered),
    "CEILBEAM": (64, 64, beams),
    "FLAGSTON": (128, 128, stones("flags", 128, 4, ((104, 100, 96), (138, 130, 118)), (52, 48, 46), 1.6, 0.1)),
    "COBBLES": (64, 64, stones("cobbles", 64, 6, ((98, 96, 100), (144, 134, 122)), (44, 40, 38), 1.3, 0.34)),
    "TILEBLUE": (64, 64, masonry("blue", 64, (16, 16), ((48, 100, 140), (70, 134, 166)), (150, 156, 154), 0, 0.25)),
    "TILECHEK": (64, 64, chequer),
    "GRASSGRN": (128, 128, ground("grass", 128, ((58, 98, 40), (98, 134, 54)), 0.34, 2)),
    "DIRTPATH": (128, 128, ground("dirt", 128, ((92, 68, 46), (124, 98, 68)), 0.22)),
    "SANDDUNE": (128, 128, ground("sand", 128, ((194, 168, 116), (218, 196, 146)), 0.09)),
    "ROCKGREY": (128, 128, stones("rock", 128, 5, ((88, 84, 84), (124, 116, 106)), (46, 42, 42), 0.6, 0.42)),
    "CLIFFRCK": (128, 128, overgrown("crag", 128, ground("cliff", 128, ((86, 82, 80), (122, 116, 108)), 0.26), (70, 66, 66), 0.25)),
    "SNOWPACK": (128, 128, ground("snow", 128, ((204, 212, 226), (236, 240, 246)), 0.04)),
    "ROOFTILE": (64, 64, masonry("roof", 64, (8, 16), ((118, 56, 42), (150, 80, 56)), (58, 32, 28), 0.5, 0.5)),
    "FENCEWOD": (64, 64, palings),
    "WATERBLU": (64, 64, liquid("water", (22, 66, 112), (40, 110, 154), (118, 184, 212), 6)),
    "LAVAFLOW": (64, 64, liquid("lava", (56, 16, 12), (146, 36, 12), (255, 190, 56), 3.2)),
    "DOORWOOD": (64, 128, wooden_door),
    "DOORMETL": (64, 128, metal_door),
    "SWITCHUP": (64, 128, switch(False)),
    "SWITCHDN": (64, 128, switch(True)),
    "GLASSPAN": (64, 64, glass_pane),
    "BARSIRON": (64, 128, bars),
    "SKYPEAKS": (1024, 128, peaks),
    "LIGHTPNL": (64, 64, framed(STEEL, lamp, (10, 10, 54, 54))),
}


def png(width: int, height: int, paint: Painter) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    def pixel(x: int, y: int) -> bytes:
        # Steps of four keep the grain of a palette, and the files small.
        return bytes(255 if channel >= 254 else max(0, round(channel)) // 4 * 4 for channel in paint(x, y))

    rows = b"".join(b"\0" + b"".join(pixel(x, y) for x in range(width)) for y in range(height))
    header = struct.pack(">IIBBBBB", width, height, 8, 6 if len(paint(0, 0)) == 4 else 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")


def main() -> None:
    folder = Path(__file__).parent / "textures"
    folder.mkdir(exist_ok=True)
    for name, recipe in TEXTURES.items():
        (folder / f"{name}.png").write_bytes(png(*recipe))


if __name__ == "__main__":
    main()
