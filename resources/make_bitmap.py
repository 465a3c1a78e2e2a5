#!/usr/bin/env python3
"""Paints the plan of the bitmap example, and its legend, into resources/examples or the folder given."""
import json
import sys
from pathlib import Path

from make_textures import png

PLAN = """
#######################
#......###ooooo###....#
#.#..#.###o~~~o###.b..#
#.........o~l~o.......#
#.#..#.###o~~~o###....#
#......###ooooo###.bb.#
###.########.######.###
###.###...........#.###
###.###.#..l..l.#.#.###
###.....#.......#...###
#######....===....#####
#######.#..===..#.#####
#######...........#####
############.##########
###########...#########
###########.@.#########
#######################
""".split()

MARKS: dict[str, tuple[tuple[int, int, int], object]] = {
    "#": ((0, 0, 0), "solid"),
    ".": ((255, 255, 255), {"walls": "STONEMOS", "light": 80}),
    "o": ((255, 208, 96), {"ceiling": 224, "floor-texture": "TILECHEK", "ceiling-texture": "F_SKY1", "walls": "STONESND", "light": 208}),
    "~": ((48, 112, 255), {"floor": -16, "ceiling": 224, "floor-texture": "WATERBLU", "ceiling-texture": "F_SKY1", "light": 208}),
    "=": ((160, 96, 48), {"floor": 16, "ceiling": 160, "floor-texture": "WOODPLNK", "walls": "WOODDARK", "light": 96}),
    "l": ((255, 64, 32), {"model": ":/kit/lamp.obj", "components": {"light": {"lift": 74, "range": 384}}}),
    "b": ((160, 64, 200), {"model": ":/kit/barrel.obj"}),
    "@": ((0, 200, 64), {"thing": 1, "angle": 90}),
}


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent / "examples"
    (folder / "crypt.png").write_bytes(png(len(PLAN[0]), len(PLAN), lambda x, y: MARKS[PLAN[y][x]][0]))
    lines = [f'  "#{bytes(colour).hex()}": {json.dumps(meaning)}' for colour, meaning in MARKS.values()]
    (folder / "crypt-legend.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
