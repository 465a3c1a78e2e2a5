#!/usr/bin/env python3
"""Writes each fuzz target's first inputs, made from our own fixtures. usage: seeds.py MERLON_CLI FOLDER"""
import base64
import io
import json
import struct
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SCRATCH = tempfile.TemporaryDirectory()


def seed(target: str, *inputs: bytes) -> None:
    folder = Path(sys.argv[2]) / target
    folder.mkdir(parents=True, exist_ok=True)
    for number, data in enumerate(inputs):
        (folder / f"seed-{number}").write_bytes(data)


def own(pattern: str) -> list[bytes]:
    return [path.read_bytes() for path in sorted(ROOT.glob(pattern))]


def converted(source: str, name: str, *options: str) -> bytes:
    out = Path(SCRATCH.name) / name
    out.unlink(missing_ok=True)
    subprocess.run([sys.argv[1], "convert", ROOT / source, out, "--trust", ROOT, *options], check=True, capture_output=True)
    return out.read_bytes()


def wad(lumps: dict[str, bytes]) -> bytes:
    body, directory = b"", b""
    for name, data in lumps.items():
        directory += struct.pack("<ii8s", 12 + len(body), len(data), name.encode())
        body += data
    return b"PWAD" + struct.pack("<ii", len(lumps), 12 + len(body)) + body + directory


def lumps_of(data: bytes) -> dict[str, bytes]:
    count, at = struct.unpack_from("<ii", data, 4)
    return {name.rstrip(b"\0").decode(): data[start:start + size] for start, size, name in struct.iter_unpack("<ii8s", data[at:at + 16 * count])}


def zipped(files: dict[str, bytes], method: int = zipfile.ZIP_STORED) -> bytes:
    memory = io.BytesIO()
    with zipfile.ZipFile(memory, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return memory.getvalue()


def seed_maps() -> None:
    seed("merlon", *own("tests/fixtures/*.merlon"), *own("resources/prefabs/column.merlon"))
    maps = [lumps_of(converted("resources/examples/crypt.merlon", "map.wad", "--no-nodes", "--format", kind)) for kind in ("doom", "hexen")]
    patch = struct.pack("<4hi", 1, 2, 0, 0, 12) + bytes([0, 2, 0, 7, 9, 0, 255])
    pictures = wad({"PLAYPAL": bytes(range(256)) * 3, "PNAMES": struct.pack("<i8s", 1, b"PATCH"), "PATCH": patch,
                    "TEXTURE1": struct.pack("<ii8si2hih5h", 1, 8, b"WALL", 0, 2, 2, 0, 1, 0, 0, 0, 1, 0),
                    "S_START": b"", "PLAYA2A8": patch, "PLAYA1": patch, "S_END": b"", "F_START": b"", "FLAT": bytes(64), "F_END": b""})
    seed("wad", pictures, *(wad(dict(list(lumps.items())[:12])) for lumps in maps))
    seed("udmf", *(lumps_of(converted(source, "map.wad", "--no-nodes", "--format", "udmf"))["TEXTMAP"]
                   for source in ("tests/fixtures/version-1.merlon", "resources/prefabs/column.merlon")))
    png = own("resources/examples/crypt.png")[0]
    seed("pk3", zipped({"inner.wad": pictures}), zipped({"textures/a.png": png, "sprites/playa0.lmp": patch, "flats/b": bytes(64)}),
         zipped({"top/textures/a.png": png, "top/DECORATE": b"actor A 1 {}"}, zipfile.ZIP_LZMA))


def seed_models() -> None:
    materials = own("resources/kit/kit.mtl")[0] + b"map_Kd -s 2 2 1 -o 0 1 0 a b.png\n"
    seed("obj", *(model + materials for model in own("resources/kit/[fw]*.obj")), b"v 0 0 0 1 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvn 0 0 1\ns 1\ng a\nf 1/1/1 -2/1/1 3/1/1\n")
    seed("stl", b"solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid\n",
         bytes(80) + struct.pack("<i12fh", 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0))
    data = struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0) + struct.pack("<16f", *(float(i % 5 == 0) for i in range(16)))
    accessors = [{"bufferView": 0, "byteOffset": at, "componentType": component, "count": count, "type": kind} for at, component, count, kind in
                 [(0, 5126, 3, "VEC3"), (0, 5121, 3, "VEC4"), (36, 5126, 3, "VEC4"), (36, 5126, 1, "MAT4"), (8, 5126, 2, "SCALAR"), (36, 5126, 2, "VEC4")]]
    skinned = {"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}], "nodes": [{"mesh": 0, "skin": 0}, {"translation": [0, 1, 0]}],
               "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}, "mode": 5}]}],
               "skins": [{"joints": [1], "inverseBindMatrices": 3}], "accessors": accessors,
               "animations": [{"channels": [{"sampler": 0, "target": {"node": 1, "path": "rotation"}}], "samplers": [{"input": 4, "output": 5}]}],
               "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
               "buffers": [{"byteLength": len(data), "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode()}]}
    seed("gltf", json.dumps(skinned).encode(), converted("resources/kit/floor.obj", "floor.glb"))


def seed_others() -> None:
    tags = [(256, 2), (257, 2), (258, 16), (259, 1), (262, 1), (273, 8), (277, 1), (278, 2), (279, 8)]
    tiff = b"II*\0" + struct.pack("<i4Hh", 16, 1, 2, 3, 4, len(tags)) + b"".join(struct.pack("<HHii", tag, 3, 1, value) for tag, value in tags) + bytes(4)
    pictures = {"png": own("resources/examples/crypt.png")[0], "pgm": b"P2\n# a\n2 2\n255\n1 2 3 4\n", "ppm": b"P6 2 2 255\n" + bytes(12), "tif": tiff,
                "asc": b"ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\nNODATA_value -9\n1,5 2\n-9 4\n", "r16": bytes(range(32)), "r32": bytes(16),
                "hgt": bytes(18), "tga": struct.pack("<3B2HB4H2B", 0, 0, 10, 0, 0, 0, 0, 0, 2, 2, 24, 0) + bytes([131, 1, 2, 3])}
    seed("picture", *(kind.encode() + b"\n" + data for kind, data in pictures.items()))
    recipes = [subprocess.run([ROOT / "resources/make_examples.py", name], check=True, capture_output=True).stdout
               for name in ("prefabs/column", "prefabs/dais", "prefabs/winding-stair")]
    room = b'{"op":"draw","points":[[0,0],[0,256],[256,256],[256,0]],"close":true}\n{"op":"place","thing":1,"at":[9,9],"name":"a"}\n'
    more = ['"curve","at":[1,99],"angle":90,"pieces":3', '"inset","at":[9,9],"by":16', '"make-door","at":[9,9]', '"move","box":[0,0,9,9],"by":[8,8]',
            '"duplicate","sectors":[9,9],"mirror":"x","scale":2,"angle":30', '"slope","at":[9,9],"part":"floor","through":[[0,0,0],[9,0,1],[0,9,2]]',
            '"place-texture","at":[1,99],"scale-x":2', '"set-object","at":"a","components":{"light":{"range":9}}', '"put","at":"a","to":[1,2,3]',
            '"replace","what":"texture","find":"S*","with":"A"', '"set-layer","layer":"","locked":true', '"set-wall","at":[1,9],"special":1,"keys":{"a":1}',
            '"new-terrain","columns":5,"rows":5,"at":[0,0],"hills":9}\n{"op":"sculpt","brush":"raise","at":[9,9],"radius":64']
    seed("operations", *recipes, *own("resources/examples/crypt-legend.json"), *(room + b'{"op":' + text.encode() + b"}" for text in more))
    seed("solid", *own("resources/kit/*.bas"), b"x = GOSUB f a=2\nRETURN (csgscale (csgmirror x, [1,1,0]), [1,2,3].y)\nf:\nTEMP b\nWHILE b < a\nb = b + 1\nWEND\n"
         b'IF a MOD 2 = 1 OR NOT len(mid("ab", 0, 1)) GOTO f\nRETURN csgdiff(csgsphere([0,0,0], b ^ 2, 6), csgaabb([0,0,0], cross([1,2,3], vec(val("3"), rnd(), 1))))')
    scripts = (json.loads(line).get("components", {}).get("script") for line in
               subprocess.run([ROOT / "resources/make_examples.py", "examples/adventure"], check=True, capture_output=True).stdout.splitlines())
    seed("story", *(b"use the key on old man\n" + script["source"].encode() for script in scripts if script), b'look at man\nlook:\nTAKE "a"\nCLOSE "a"\nTELEPORT "a"',
         b'look\nEVERY 0.1, "a"\na: MOVE me, [1, 2, 3], 1\nTURN me, 9\nHIDE me\nSPAWN "goblin"\nHURT health()\nSOUND "zap"')
    seed("sound", *own("resources/sounds/s*.wav"), *own("tests/fixtures/*.ogg"), bytes([3, 0, 17, 43, 64, 0, 0, 0]) + bytes(64))
    seed("rig", *own("resources/kit/*.rig.json"), b'{"bones":[{"name":"a"}],"animations":[{"name":"b","keys":[{"bone":"a","time":1,"move":[1,2,3]}]}]}')
    seed("atlas", b'{"image":"a.png","tile":[8,8],"margin":1,"spacing":2,"zoom":2,"names":["a","","b"]}')
    seed("definitions", *own("resources/definitions/*.json"), *own("resources/games/*.json"))
    records = ("merlon-save 1,level vault,#now,tic 9,player  240 64 0 1 0 100,moved 3 8 64,light 3 99,changed 3 LAVAFLOW LAVAFLOW 5,found 4,running 7,thrown 7,"
               "turned 8,spent-walls 9,spent-objects 26,finales 1,hidden 24,shown 26,along 25 0.5 1 3,shifted 24 90 8 8 0,animation 24 walk 3 1,"
               "actor 32 64 64 0 1 0 9,gone 27,copy goblin 96 64 0 1 0 9,timer 24 use 20 35,music zap,power shield 99,weapon Sword,holding Sword,form Goblin")
    seed("save", *own("tests/fixtures/relay/save-*.txt"), records.replace(" ", "\t").replace(",", "\n").encode())
    seed("world", bytes(128), bytes(88) + bytes([1, 0, 0, 0]) + bytes(200))


def seed_mods() -> None:
    mod = "tests/fixtures/foundry/"
    for lump in ("MAPINFO", "UMAPINFO", "DEHACKED", "MODELDEF", "TEXTURES", "ANIMDEFS", "ANIMATED", "SWITCHES"):
        seed(lump.lower(), *own(f"{mod}{lump}.*"))
    seed("decorate", b'#include "a.txt"\n' + own(mod + "actors/flask.dec")[0])
    seed("zscript", b'version "4.10"\n#include "a.txt"\n' + own(mod + "code/props.zs")[0])
    seed("project", *own("tests/fixtures/*/*.merlonproject"))


if __name__ == "__main__":
    seed_maps()
    seed_models()
    seed_others()
    seed_mods()
