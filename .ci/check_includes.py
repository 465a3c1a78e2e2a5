#!/usr/bin/env python3
"""Checks that each layer includes only what it may use.

usage: check_includes.py LAYERS, where CMake has written each layer's folder and the layers that it uses."""
import re
import sys
from pathlib import Path

# The folders that may include each library's headers.
LIBRARIES = {
    r"Qt3D": ("widgets/viewport",),
    r"Q(Buffer|ByteArray|Image|ImageReader)$": ("core/formats", "core/storage", "widgets", "app"),
    r"Q": ("core/storage", "core/operations", "widgets", "app"),
    r"nlohmann/": ("core/formats", "core/export", "core/operations", "widgets/dialogs", "app"),
    r"(zip|png|tiffio|zlib|meshoptimizer)\.h|tiny_gltf|stb/": ("core/formats", "core/export"),
    r"CGAL/": (),
}


def main() -> int:
    rows = [line.split() for line in Path(sys.argv[1]).read_text().splitlines()]
    folders = {Path(row[0]).name: row[0] for row in rows}
    uses = {row[0]: [folders[name] for name in row[1:]] for row in rows}

    def reach(folder: str) -> set[str]:
        return {folder}.union(*map(reach, uses[folder]))

    faults = []
    for path in sorted(p for top in ("core", "widgets", "app") for p in Path(top).rglob("*") if p.suffix in (".h", ".cpp") and "node_modules" not in p.parts):
        folder = "/".join(path.parts[:2])
        if folder not in uses:
            faults.append(f"{path}: {folder} is no layer")
            continue
        for bracket, header in re.findall(r'^#include ([<"])([^>"]+)', path.read_text(), re.M):
            if bracket == '"':
                allowed = "/".join(header.split("/")[:2]) in reach(folder)
            else:
                allowed = folder.startswith(next((homes for pattern, homes in LIBRARIES.items() if re.match(pattern, header)), ""))
            if not allowed:
                faults.append(f"{path}: {folder} may not include {header}")
    print(*faults or ["The includes keep to their layers."], sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
