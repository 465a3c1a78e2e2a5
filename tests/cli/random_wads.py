#!/usr/bin/env python3
"""For random levels made with random resources: a WAD that `check` calls clean starts in Chocolate Doom, and saving
twice changes nothing.

usage: tests/cli/random_wads.py MERLON_CLI [LEVELS]"""
import json
import os
import random
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

CLI = str(Path(sys.argv[1]).resolve())
GAMES = Path("/usr/share/games/doom")
# Too long, taken by the game, by its animations or by a map's lumps, switches, and not ASCII.
NAMES = ["brick_wall_01", "brick_wall_02", "STARTAN2", "FLOOR4_8", "NUKAGE2", "SW1MINE", "SW2MINE", "THINGS", "PLAYPAL",
         "F_END", "a b", "mürb", "x"]
SIZES = [1, 8, 24, 64, 100, 128, 256, 300]


def png(dice: random.Random) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    width, height, holes = dice.choice(SIZES), dice.choice(SIZES), dice.random() < 0.3
    rows = b"".join(b"\0" + (dice.randbytes(3) + (b"\0" if holes and y % 4 == 0 else b"\xff")) * width for y in range(height))
    header = struct.pack(">2I5B", width, height, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def box(x0: int, y0: int, x1: int, y1: int) -> dict[str, object]:
    return {"op": "draw", "points": [[x0, y0], [x0, y1], [x1, y1], [x1, y0]], "close": True}


def operations(dice: random.Random, pictures: list[str]) -> Iterator[dict[str, object]]:
    """A row of rooms with doors, steps, grates and triggers. The player faces along it."""
    walls = pictures + ["STARTAN2", "STONEGRY", "BARSIRON", "SW1BRCOM", "F_SKY1"]
    flats = pictures + ["FLOOR4_8", "FLAGSTON", "NUKAGE1", "F_SKY", "F_SKY1"]
    rooms = dice.randint(2, 4)
    yield from (box(256 * i, 0, 256 * i + 256, 256) for i in range(rooms))
    for x in range(0, 256 * rooms, 256):
        yield {"op": "set-sector", "at": [x + 9, 9], "floor": dice.choice([0, 8, 16]), "ceiling": dice.choice([128, 200]),
               "floor-texture": dice.choice(flats), "ceiling-texture": dice.choice(flats)}
        for y in (1, 255):
            yield {"op": "set-wall", "at": [x + 128, y], "middle": dice.choice(walls)}
        if x > 0 and dice.random() < 0.3:
            yield box(x, 0, x + 16, 256)
            yield {"op": "make-door", "at": [x + 8, 128]}
        elif x > 0:
            yield {"op": "set-wall", "at": [x - 1, 128], **{tier: dice.choice(walls) for tier in ("upper", "middle", "lower")}}
        yield {"op": "place", "object": "group", "name": f"end {x}", "at": [x + 200, 220]}
        trigger = {"to": f"end {256 * dice.randrange(rooms)}", "needs": dice.choice(["", "", "red key"])}
        yield {"op": "place", "object": dice.choice(["teleporter", "exit"]), "at": [x + 128, 64], "components": {"trigger": trigger}}
    yield {"op": "place", "thing": 1, "at": [32, 160], "angle": 0}
    yield {"op": "place", "thing": 13, "at": [64, 160]}


def cli(*arguments: str, stdin: str | None = None) -> str:
    done = subprocess.run([CLI, *arguments], input=stdin, text=True, capture_output=True)
    assert done.returncode == 0 or arguments[0] == "check", done.stderr
    return done.stdout


def starts(game: str) -> None:
    """Looks round, drawing every frame, and walks east. The engine's exit code says nothing, so its words are read."""
    tics = b"\0\0\x10\0" * 16 + b"\x32\0\0\0" * 16
    Path("look.lmp").write_bytes(b"\x6d\x02\x01\x01\0\0\0\x01\0\x01\0\0\0" + tics + b"\x80")
    done = subprocess.run(["/usr/games/chocolate-doom", "-iwad", game, "-merge", "a.wad", "-nosound", "-nogui", "-noblit",
                           "-timedemo", "look.lmp"], text=True, errors="replace", capture_output=True, timeout=120,
                          env={"HOME": os.getcwd(), "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"})
    assert "timed 32 gametics" in done.stderr, done.stdout[-500:] + done.stderr


def is_clean(seed: int) -> bool:
    dice = random.Random(seed)
    game = str(GAMES / dice.choice(["freedoom1.wad", "freedoom2.wad"]))
    pictures = dice.sample(NAMES, dice.randint(1, 5))
    for name in pictures:
        folder = Path(dice.choice(["art", "more art"]))
        folder.mkdir(exist_ok=True)
        (folder / f"{name}.png").write_bytes(png(dice))
    resources = [word for place in (game, "art", "more art") if Path(place).exists() for word in ("--resources", place)]
    cli("edit", "--ops", "-", "-o", "a.merlon", *resources, stdin="\n".join(map(json.dumps, operations(dice, pictures))))
    cli("convert", "a.merlon", "a.wad")
    first = Path("a.wad").read_bytes()
    for source in ("a.merlon", "a.wad"):
        cli("convert", source, "a.wad")
        assert Path("a.wad").read_bytes() == first, f"saving again from {source} changes the WAD"
    if not cli("check", "a.wad").splitlines()[-1].startswith("0 errors"):
        return False
    starts(game)
    return True


levels = int(sys.argv[2]) if len(sys.argv) > 2 else 12
clean = 0
for seed in range(levels):
    print("seed", seed, flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        clean += is_clean(seed)
print(f"{clean} of {levels} were clean, and started")
assert clean >= 0.75 * levels
