#!/usr/bin/env python3
"""Runs clang-tidy on every source of a build folder. usage: tidy.py BUILD

Nearly all of clang-tidy's time goes on the libraries' headers, so it is given the same unity files as the compiler.
A unit that has passed with exactly these files is not checked again."""
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "merlon-tidy"
Unit = tuple[Path, list[str]]


def units(build: Path) -> list[Unit]:
    """Our translation units with their flags, the largest first so that the cores end together."""
    found: list[Unit] = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source, words = Path(entry["file"]), shlex.split(entry["command"])
        if build in source.parents and source.parent != build / "unity":
            continue
        found.append((source, [word for before, word in zip(["", *words], words)
                               if word.startswith(("-D", "-I", "-std", "-isystem", "-fPIC")) or before == "-isystem"]))
    return sorted(found, key=lambda unit: -len(files_of(unit[0])))


def files_of(source: Path) -> list[Path]:
    """The source, and every file of ours that it includes."""
    files = [source]
    for path in files:
        for header in re.findall(r'^#include "([^"]+)"', path.read_text(), re.M):
            if ROOT / header not in files:
                files.append(ROOT / header)
    return files


def check(unit: Unit, toolchain: bytes) -> bool:
    source, flags = unit
    digest = hashlib.sha256(toolchain + " ".join(flags).replace(str(ROOT), "").encode())
    for path in [ROOT / ".clang-tidy", *files_of(source)]:
        digest.update(path.read_bytes())
    stamp = PASSED / digest.hexdigest()
    if stamp.exists():
        return True
    ours = f"--header-filter=^{re.escape(str(ROOT))}/(app|core|widgets|tests|packaging)/"
    done = subprocess.run(["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", ours, str(source), "--", *flags],
                          capture_output=True, text=True, check=False)
    if done.returncode == 0:
        stamp.touch()
    else:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    PASSED.mkdir(parents=True, exist_ok=True)
    toolchain = subprocess.run(["clang-tidy", "--version"], capture_output=True, check=True).stdout.splitlines()[0]
    work = units(build)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(lambda unit: check(unit, toolchain), work))
    sources = {path for source, _ in work for path in files_of(source) if path.suffix == ".cpp" and build not in path.parents}
    print(f"clang-tidy: {len(sources)} sources in {len(work)} units, of which {passed.count(False)} have findings")
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
