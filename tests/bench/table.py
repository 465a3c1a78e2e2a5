#!/usr/bin/env python3
"""Measures the editor as a user feels it, and prints the table of docs/performance.md.

usage: table.py FOLDER_OF_THE_PROGRAMS [start|views|editor|large-edits|huge|commands|crowds|fill|slabs|horde|light]..., on a display. ./dev bench runs it."""
import json
import os
import shutil
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import screen
from screen import finish, output

BIN = Path(sys.argv[1]).resolve()
FREEDOOM = "/usr/share/games/doom/freedoom2.wad"
PLAN, SPACE, EUREKA = "Merlon Plan", "Merlon 3D", "MAP12.*Read-Only"


def row(measure: str, ours: float, other: float, unit: str, target: float, at_least: bool = False) -> None:
    ratio = ours / other
    missed = "" if (ratio >= target if at_least else ratio <= target) else ", missed"
    print(f"| {measure} | {ours:.3g} and {other:.3g} {unit} | {ratio:.2f}× | {'at least' if at_least else 'at most'} {target}×{missed} |", flush=True)


def benchmark_runs(name: str) -> list[dict[str, Any]]:
    report = Path(os.environ["XDG_RUNTIME_DIR"]) / "runs.json"
    output(BIN / "benchmarks", f"--benchmark_filter={name}", "--benchmark_repetitions=5", f"--benchmark_out={report}")
    return [run for run in json.loads(report.read_text())["benchmarks"] if run["run_type"] == "iteration"]


def peers() -> tuple[screen.Command, screen.Command]:
    """Merlon and Eureka with MAP12. Merlon has two windows, so that each view can be found by its title."""
    settings = Path(os.environ["XDG_CONFIG_HOME"]) / "Merlon" / "merlon.conf"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text("[windows]\ndocked=false\n")
    return [BIN / "merlon", FREEDOOM, "--map", "MAP12"], ["eureka", "--home", os.environ["XDG_RUNTIME_DIR"], "--iwad", FREEDOOM, "--warp", "MAP12"]


def measure_start() -> None:
    merlon, eureka = peers()
    ours: list[screen.Area] = []
    theirs: list[screen.Area] = []
    # The first run of each finds its windows, and fills the caches.
    runs = [(screen.start_up(merlon, [PLAN, SPACE], ours), screen.start_up(eureka, [EUREKA], theirs)) for _ in range(8)][1:]
    plan, both, memory, peer, peer_memory = (statistics.median(column) for column in zip(*([a[0], max(a[:2]), a[2], *b] for a, b in runs)))
    row("Start to MAP12 in the plan, beside Eureka", plan, peer, "s", 1)
    row("Start to MAP12 in both windows, beside Eureka", both, peer, "s", 1)
    definitions = min(run["cpu_time"] for run in benchmark_runs("loadDefinitions"))
    row("Loading definitions, beside the start to the plan", definitions, plan * 1000, "ms", 0.1)
    row("Peak memory with both windows, beside Eureka with its plan alone", memory, peer_memory, "MiB", 1.2)


def measure_views() -> None:
    merlon, eureka = peers()
    with screen.running(eureka):
        canvas = screen.innermost_area(EUREKA)
        their_plan = screen.updates_a_second(canvas, screen.MIDDLE_BUTTON)
        output("xdotool", "key", "Tab", "sleep", "3")
        their_space = screen.updates_a_second(canvas, screen.MIDDLE_BUTTON)
    with screen.running(merlon):
        plan = screen.updates_a_second(screen.resized(PLAN, screen.panned_area, canvas), screen.MIDDLE_BUTTON)
        space = screen.updates_a_second(screen.resized(SPACE, screen.innermost_area, canvas), screen.RIGHT_BUTTON)
    row("Screen updates while panning the whole plan, beside Eureka", plan, their_plan, "a second", 4, True)
    row("Screen updates while turning in 3D, beside Eureka", space, their_space, "a second", 2, True)


def editor_figures(folder: str, *modes: str) -> dict[str, float]:
    return {name: float(value) for mode in modes for name, value in map(str.split, output(BIN / "editor_bench", folder, mode).splitlines())}


def measure_editor(folder: str) -> None:
    got = editor_figures(folder, "map12", "large")
    row("A step of a drag: large beside MAP12", got["large-step"], got["map12-step"], "ms", 1.5)
    row("A full rebuild of MAP12 beside that step's 99th percentile", got["rebuild"], max(got["map12-step-p99"], got["large-step-p99"]), "ms", 50, True)
    row("Plan repaint: large beside MAP12", got["large-repaint"], got["map12-repaint"], "ms", 1.5)
    row("Plan updates in a drag, 3D open beside closed", got["map12-updates-open"], got["map12-updates-closed"], "a second", 0.5, True)
    row("3D frame from the start: large beside MAP12", got["large-frame"], got["map12-frame"], "ms", 1.5)
    row("Memory after 1,000 edits on large, beside before", got["large-memory-growth"], 1, "", 1.2)


def measure_large_edits(folder: str) -> None:
    got = editor_figures(folder, "map12-drags", "map12-whole", "large-whole", "map12-holds")
    for level, name in {"map12": "MAP12", "large": "large"}.items():
        row(f"A painted step of dragging all of {name}, beside one wall", got[f"{level}-whole-step"], got[f"{level}-wall-step"], "ms", 3)
    row("The longest event with all of MAP12 selected, beside a step of a drag", got["map12-longest-hold"], got["map12-drags-step"], "ms", 100)


def measure_huge(folder: str) -> None:
    got = editor_figures(folder, "prepare-huge", "map12-drags", "huge-drags")
    row("A step of a drag: a hundred times MAP12 beside it", got["huge-drags-step"], got["map12-drags-step"], "ms", 1.5)


def measure_commands(folder: str) -> None:
    def cost(level: str, words: str) -> tuple[float, float]:
        began = time.monotonic()
        process = subprocess.Popen([BIN / "merlon-cli", *words.format(level).split()], cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        memory = finish(process)
        if process.returncode != 0:
            sys.exit(f"merlon-cli {words} failed")
        return time.monotonic() - began, memory

    for name, words in {"Open": "info {}", "Save": "convert {} out.merlon", "Check": "check {}", "Export": "convert {} out.glb",
                        "Package": "package {} -o out.html"}.items():
        large, small = (min(cost(level, words) for _ in range(3)) for level in ("large.merlon", "map12.merlon"))
        row(f"{name}: large beside MAP12", large[0], small[0], "s", 12)
        row("… its memory", large[1], small[1], "MiB", 12)


def usage_of(folder: str, *words: str, runs: int = 3) -> tuple[float, float]:
    """The CPU seconds and the peak MiB of merlon-cli, the least of some runs."""
    def once() -> tuple[float, float]:
        process = subprocess.Popen([BIN / "merlon-cli", *words], cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        # check exits with 1 when it finds errors.
        if process.returncode not in (0, 1):
            sys.exit(f"merlon-cli {' '.join(words)} failed")
        return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    return min(once() for _ in range(runs))


def measure_crowds(folder: str) -> None:
    def edit(ops: list[dict[str, Any]], *level: str, out: str = "out.merlon") -> list[str]:
        Path(folder, "crowd.jsonl").write_text("".join(json.dumps(op) + "\n" for op in ops))
        return ["edit", *level, "--ops", "crowd.jsonl", "-o", out]

    def made(ops: list[dict[str, Any]], *level: str, out: str) -> str:
        subprocess.run([BIN / "merlon-cli", *edit(ops, *level, out=out)], cwd=folder, check=True)
        return out

    def costs(count: int) -> dict[str, float]:
        def each(x: int, y: int) -> list[list[int]]:
            return [[x + i % 55 * 512, y + i // 55 * 512] for i in range(count)]

        def boxes(x: int, y: int, width: int, height: int) -> list[dict[str, Any]]:
            return [{"op": "draw", "close": True, "points": [[a, b], [a, b + height], [a + width, b + height], [a + width, b]]} for a, b in each(x, y)]
        start: dict[str, Any] = {"op": "place", "thing": 1, "at": [24, 24]}
        rooms = made([*boxes(0, 0, 128, 128), *boxes(160, 0, 128, 128), *boxes(128, 32, 32, 64), start, {"op": "tag-range", "sectors": each(64, 64)}], out="rooms.merlon")
        edits: dict[str, dict[str, Any]] = {"make-door": {"at": each(144, 64)}, "make-lift": {"at": each(144, 64)}, "inset": {"at": each(64, 64), "by": 16},
                                            "duplicate": {"sectors": each(64, 64), "by": [0, 256]}}
        got = {f"`{op}` on 3,000 sectors beside 300": usage_of(folder, *edit([{"op": op, **fields}], rooms))[0] for op, fields in edits.items()}
        imps: list[dict[str, Any]] = [{"op": "place", "thing": 3001, "at": [80, 80]}] * (count * 10 // 3)
        heap = made([*boxes(0, 0, 128, 128)[:1], start, *imps], out="heap.merlon")
        got["`check` with 10,000 things on one spot beside 1,000"] = usage_of(folder, "check", heap)[0]
        pads: list[dict[str, Any]] = []
        for i, (x, y) in enumerate(each(0, 0)[:count // 3]):
            pads += [{"op": "place", "object": "light", "name": f"p{i}", "at": [x + 200, y + 64]},
                     {"op": "place", "object": "teleporter", "at": [x + 64, y + 64], "components": {"trigger": {"to": f"p{i}"}}}]
        linked = made([*boxes(0, 0, 288, 128)[:count // 3], start, *pads], out="pads.merlon")
        got["1,000 teleporters to a WAD beside 100"] = usage_of(folder, "convert", linked, "pads.wad")[0]
        return got

    few = costs(300)
    for name, many in costs(3000).items():
        row(name, many, few[name], "s", 12)
    maps = [f"m{i}.merlon" for i in range(30)]
    for i, name in enumerate(maps):
        output(BIN / "merlon-cli", "convert", FREEDOOM, f"{folder}/{name}", "--map", f"MAP{i + 1:02}")
    thirty, three = (usage_of(folder, "package", *maps[:count], "-o", "out.html", runs=1)[1] for count in (30, 3))
    row("Peak memory of `package`, 30 levels beside 3", thirty, three, "MiB", 1.5)
    # There and back, so that every move finds the same vertex.
    x, y = json.loads(Path(folder, "map12.merlon").read_text())["vertices"][0]["at"]
    moves = [{"op": "move", "box": [x - 2, y - 2, x + 2, y + 2], "by": [by, 0]} for by in (1, -1)] * 4000
    large, small = ((usage_of(folder, *edit(moves, level))[0] - usage_of(folder, *edit([], level))[0]) / len(moves) * 1e6 for level in ("large.merlon", "map12.merlon"))
    row("A small `move` by `box`, large beside MAP12", large, small, "µs", 1.2)


def measure_fill() -> None:
    runs = benchmark_runs("fillWith")
    cgal, ours = (min(run["cpu_time"] for run in runs if run["name"].startswith(name)) for name in ("fillWithCgal", "fillWithMerlon"))
    row("Filling MAP12: CGAL beside Merlon", cgal, ours, runs[0]["time_unit"], 3, True)


def measure_slabs() -> None:
    for edit, words in {"dragAWall": "Dragging a wall", "drawARoom": "Drawing a room", "raiseAFloor": "Raising a floor"}.items():
        runs = benchmark_runs(edit)
        slabs, plain = (min(run["cpu_time"] for run in runs if f"/{kind}/" in run["name"]) for kind in ("slabs", "plain"))
        row(f"{words}: MAP12 with 1,000 slabs beside none", slabs, plain, "µs", 1.5)


def horde_map(folder: str, count: int) -> str:
    """Demons among pillars in a hall. The player is on a ledge that they cannot climb, so all stay awake and alive."""
    def box(x0: int, y0: int, x1: int, y1: int) -> dict[str, Any]:
        return {"op": "draw", "close": True, "points": [[x0, y0], [x0, y1], [x1, y1], [x1, y0]]}
    ops = [box(-4096, -4096, 4096, 4096), {"op": "set-sector", "at": [0, 0], "ceiling": 256}, box(-256, -256, 256, 256),
           {"op": "set-sector", "at": [0, 0], "floor": 96}, {"op": "place", "thing": 1, "at": [0, 0]}]
    for x, y in ((x, y) for x in range(-3584, 4096, 1024) for y in range(-3584, 4096, 1024)):
        ops += [box(x - 32, y - 32, x + 32, y + 32), {"op": "delete-sector", "at": [x, y]}]
    places = [[x, y] for x in range(-3968, 4096, 256) for y in range(-3968, 4096, 256) if max(abs(x), abs(y)) > 256]
    ops += [{"op": "place", "thing": 3002, "at": places[i * len(places) // count]} for i in range(count)]
    Path(folder, "horde.jsonl").write_text("".join(json.dumps(op) + "\n" for op in ops))
    output(BIN / "merlon-cli", "edit", "--game", "boom", "--ops", f"{folder}/horde.jsonl", "-o", f"{folder}/horde{count}.wad")
    return f"{folder}/horde{count}.wad"


def dsda_seconds(folder: str, level: str, tics: int) -> float:
    """The CPU time of a demo in which the player fires once and then stands still."""
    Path(folder, "stand.lmp").write_bytes(bytes([109, 2, 1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0]) + bytes([0, 0, 0, 1]) * 30 + bytes(4 * tics) + b"\x80")
    before = os.times()
    subprocess.run(["/usr/games/dsda-doom", "-iwad", "/usr/share/games/doom/freedoom2.wad", "-file", level, "-timedemo", "stand.lmp", "-nodraw", "-nosound"],
                   cwd=folder, env={**os.environ, "HOME": folder, "SDL_VIDEODRIVER": "dummy"}, capture_output=True, check=False)
    return os.times().children_user - before.children_user


def measure_horde() -> None:
    tics = 3500
    with tempfile.TemporaryDirectory() as folder:
        levels = [horde_map(folder, count) for count in (100, 1000)]
        os.environ["MERLON_HORDE"] = f"{folder}/horde%1.wad"
        runs = benchmark_runs("ticWithAHorde")
        few, many = (min(run["cpu_time"] for run in runs if f"/{count}/" in run["name"]) for count in (100, 1000))
        assert all(run["health"] == 100 and f"/{run['awake']:.0f}/" in run["name"] for run in runs), "not all are awake"
        theirs = min(dsda_seconds(folder, levels[1], tics) for _ in range(5)) - min(dsda_seconds(folder, levels[1], 0) for _ in range(5))
    row("A tic with 1,000 awake monsters, beside 100", many, few, "µs", 12)
    row("The same, beside dsda-doom", many, theirs / tics * 1e6, "µs", 3)


def lit_halls(folder: str) -> None:
    """200 rooms in a grid with passages between them, each with a pillar and a lamp."""
    def box(x: int, y: int, width: int, height: int) -> dict[str, Any]:
        return {"op": "draw", "close": True, "points": [[x, y], [x, y + height], [x + width, y + height], [x + width, y]]}
    places = [(416 * (i % 20), 416 * (i // 20)) for i in range(200)]
    ops = [box(x, y, 384, 384) for x, y in places] + [{"op": "place", "thing": 1, "at": [3360, 2112], "angle": 45}]
    for x, y in places:
        ops += [box(x + 224, y + 224, 40, 40), {"op": "delete-sector", "at": [x + 240, y + 240]},
                {"op": "place", "object": "light", "at": [x + 150, y + 170, 80], "components": {"light": {"range": 384}}}]
        ops += [box(x - 32, y + 128, 32, 96)] * (x > 0) + [box(x + 128, y - 32, 96, 32)] * (y > 0)
    Path(folder, "halls.jsonl").write_text("".join(json.dumps(op) + "\n" for op in ops))
    output(BIN / "merlon-cli", "edit", "--ops", f"{folder}/halls.jsonl", "-o", f"{folder}/halls.merlon")


def cycles_seconds(folder: str) -> float:
    output(BIN / "merlon-cli", "convert", f"{folder}/halls.merlon", f"{folder}/halls.glb")
    model = Path(folder, "halls.glb").read_bytes()
    # The lightmap is its first picture.
    size = struct.unpack_from(">II", model, model.index(b"IHDR") + 4)
    said = output("env", "PATH=/usr/bin", "blender", "--background", "--python-exit-code", "1", "--python", Path(__file__).with_name("cycles_bake.py"), "--",
                  f"{folder}/halls.glb", *map(str, size))
    return float(said.split("\nseconds ")[1].split()[0])


def page_growth(folder: str) -> tuple[float, float]:
    examples = shutil.copytree(Path(__file__).resolve().parents[2] / "resources/examples", f"{folder}/examples")

    def size() -> float:
        output(BIN / "merlon-cli", "package", f"{examples}/garden.merlonproject", "-o", f"{folder}/garden.html")
        return Path(folder, "garden.html").stat().st_size / 2**20

    baked = size()
    Path(folder, "off.jsonl").write_text('{"op": "set-environment", "to": {"shadows": false}}')
    for level in Path(examples).glob("*.merlon"):
        output(BIN / "merlon-cli", "edit", level, "--ops", f"{folder}/off.jsonl", "-o", level)
    return baked, size()


def measure_light() -> None:
    with tempfile.TemporaryDirectory() as folder:
        lit_halls(folder)
        got = editor_figures(folder, "bakes", "halls")
        for edit in ("lamp", "wall"):
            row(f"A full bake, beside direct light after a {edit} has moved", got["bake-2"], got[f"one-{edit}"], "ms", 50, True)
            row("… that on ten times the level", got[f"ten-{edit}"], got[f"coarse-{edit}"], "ms", 1.5)
        row("A full bake on one thread, beside two", got["bake-1"], got["bake-2"], "ms", 1.7, True)
        row("Plan updates in a drag, baking beside not", got["updates-baking"], got["updates-plain"], "a second", 0.8, True)
        row("Cycles, beside a full bake", cycles_seconds(folder), got["bake-2"] / 1000, "s", 5, True)
        row("The example game's page, with shadows beside without", *page_growth(folder), "MiB", 1.5)
    runs = benchmark_runs("shadowCubeAmongModels")
    bare, few, many, fine = (min(run["cpu_time"] for run in runs if run["name"].endswith(f"/{case}")) for case in ("0/20", "10/20", "100/20", "10/200"))
    row("A moving lamp's shadow map among 10 models of 1,000 triangles, beside none", few, bare, "ms", 3)
    row("… among 100, beside 10", many, few, "ms", 12)
    row("… among 10 of 100,000 triangles, beside 10 of 1,000", fine, few, "ms", 3)


def main() -> None:
    wanted = sys.argv[2:] or ["start", "views", "editor", "large-edits", "huge", "commands", "crowds", "fill", "slabs", "horde", "light"]
    print("| Measure | Figures | Ratio | Target |\n| --- | --- | --- | --- |")
    if "start" in wanted:
        measure_start()
    if "views" in wanted:
        measure_views()
    with tempfile.TemporaryDirectory() as folder:
        faces = editor_figures(folder, "prepare") if {"editor", "large-edits", "huge", "commands", "crowds"} & set(wanted) else {}
        if "editor" in wanted:
            measure_editor(folder)
        if "large-edits" in wanted:
            measure_large_edits(folder)
        if "huge" in wanted:
            measure_huge(folder)
        if "crowds" in wanted:
            measure_crowds(folder)
        if "commands" in wanted:
            measure_commands(folder)
            for shape in ("comb", "rake", "spiral", "holes"):
                row(f"One face of 100,000 vertices beside 10,000: {shape}", faces[f"{shape}-100000"], faces[f"{shape}-10000"], "ms", 15)
    if "fill" in wanted:
        measure_fill()
    if "slabs" in wanted:
        measure_slabs()
    if "horde" in wanted:
        measure_horde()
    if "light" in wanted:
        measure_light()


if __name__ == "__main__":
    main()
