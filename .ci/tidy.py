#!/usr/bin/env python3
"""Runs clang-tidy on every source of a build folder. usage: tidy.py BUILD

Nearly all of clang-tidy's time goes on the libraries' headers, so a target's sources are checked together, in as few
batches as their file-local names allow. A batch that has passed with exactly these files is not checked again."""
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "merlon-tidy"
Batch = tuple[list[Path], list[str]]


def local_names(source: Path) -> set[str]:
    """What the file declares at the top level of its unnamed namespaces."""
    text = "".join(re.findall(r"^namespace \{\n(.*?)^\}  // namespace$", source.read_text(), re.M | re.S))
    declared = re.findall(r"^(?!TEST|RC_|BENCHMARK|template|using \w+::)\w[^\n]*?(\w+)(?:\(| =| ?\{| : )", text, re.M)
    return set(declared)


def batches(build: Path) -> list[Batch]:
    targets: dict[str, Batch] = defaultdict(lambda: ([], []))
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source, words = Path(entry["file"]), shlex.split(entry["command"])
        if build in source.parents:
            continue
        sources, flags = targets[words[words.index("-o") + 1].split(".dir/")[0]]
        sources.append(source)
        flags[:] = [w for before, w in zip(["", *words], words) if w.startswith(("-D", "-I", "-std", "-isystem", "-fPIC")) or before == "-isystem"]
    found: list[Batch] = []
    for sources, flags in targets.values():
        groups: list[tuple[list[Path], set[str]]] = []
        for source in sorted(sources):
            names = local_names(source)
            if not any(names.isdisjoint(taken) for _, taken in groups):
                groups.append(([], set()))
            members, taken = next(group for group in groups if names.isdisjoint(group[1]))
            members.append(source)
            taken |= names
        found += [(members, flags) for members, _ in groups]
    return sorted(found, key=lambda batch: -len(batch[0]))


def with_headers(sources: list[Path]) -> list[Path]:
    files = list(sources)
    for path in files:
        for header in re.findall(r'^#include "([^"]+)"', path.read_text(), re.M):
            if ROOT / header not in files:
                files.append(ROOT / header)
    return files


def check(batch: Batch, build: Path, toolchain: bytes) -> bool:
    sources, flags = batch
    digest = hashlib.sha256(toolchain + " ".join(flags).replace(str(ROOT), "").encode())
    for path in [ROOT / ".clang-tidy", *with_headers(sources)]:
        digest.update(path.read_bytes())
    stamp = PASSED / digest.hexdigest()
    if stamp.exists():
        return True
    unit = build / "tidy" / "-".join(sources[0].relative_to(ROOT).parts)
    unit.write_text("".join(f'#include "{source}"\n' for source in sources))
    ours = f"--header-filter=^{re.escape(str(ROOT))}/(app|core|widgets|tests|packaging)/"
    done = subprocess.run(["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", ours, str(unit), "--", *flags],
                          capture_output=True, text=True, check=False)
    if done.returncode == 0:
        stamp.touch()
    else:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    for folder in (PASSED, build / "tidy"):
        folder.mkdir(parents=True, exist_ok=True)
    toolchain = subprocess.run(["clang-tidy", "--version"], capture_output=True, check=True).stdout.splitlines()[0]
    work = batches(build)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(lambda batch: check(batch, build, toolchain), work))
    print(f"clang-tidy: {sum(len(batch[0]) for batch in work)} sources in {len(work)} batches, of which {passed.count(False)} have findings")
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
