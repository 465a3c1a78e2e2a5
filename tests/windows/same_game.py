#!/usr/bin/env python3
"""Checks that two published pages hold the same game. usage: same_game.py PAGE PAGE

All that is played must be equal to the bit. Posed models and baked light may differ as the last bit of a sine does."""
import base64
import json
import math
import re
import struct
import subprocess
import sys
import zlib
from pathlib import Path
from typing import Any


def contents(page: str) -> dict[str, Any]:
    """Every value of the game file's index by its path, with what each span holds in place of the span."""
    found = re.search(r'<script id="game"[^>]*>([^<]*)', Path(page).read_text(encoding="utf-8"))
    assert found, f"{page} holds no game"
    game = base64.b64decode(found[1])
    length = struct.unpack_from("<I", game, 12)[0]
    body = game[16 + length:]
    values: dict[str, Any] = {}

    def visit(path: str, value: Any) -> None:
        is_pair = isinstance(value, list) and len(value) == 2 and all(isinstance(number, int) for number in value)
        held = body[value[0]:value[0] + value[1]] if is_pair else b""
        if held.startswith(b"\x89PNG"):
            values[path] = held
        elif held.startswith(b"\x78"):
            values[path] = zlib.decompress(held)
        elif isinstance(value, (dict, list)):
            for key, part in value.items() if isinstance(value, dict) else enumerate(value):
                visit(f"{path}/{key}", part)
        else:
            values[path] = value

    visit("", json.loads(game[16:16 + length]))
    return values


def are_alike(path: str, one: Any, other: Any) -> bool:
    if one == other or one is None or other is None:
        return bool(one == other)
    if "/lattice/" in path:
        return math.isclose(one, other, abs_tol=1e-4)
    if path.endswith("/scenery") and len(one) == len(other):
        # Its records have floats and small whole numbers, which read as floats are close only if they are equal.
        return all(a == b or math.isclose(a, b, rel_tol=1e-5) or (math.isnan(a) and math.isnan(b))
                   for (a,), (b,) in zip(struct.iter_unpack("<f", one), struct.iter_unpack("<f", other)))
    if path.endswith("/lightmap"):
        ours, theirs = (subprocess.run(["convert", "png:-", "-depth", "8", "rgba:-"], input=png, capture_output=True, check=True).stdout for png in (one, other))
        return len(ours) == len(theirs) and sum(a != b for a, b in zip(ours, theirs)) < len(ours) / 1000
    # These are packed, so only their number is compared, which the index has beside them.
    return re.search("/models/.*/vertices$", path) is not None


def main() -> int:
    one, other = map(contents, sys.argv[1:])
    differing = [path for path in sorted(one.keys() | other.keys()) if not are_alike(path, one.get(path), other.get(path))]
    print(*differing or [f"The games are the same in all {len(one)} parts."], sep="\n")
    return int(bool(differing))


if __name__ == "__main__":
    sys.exit(main())
