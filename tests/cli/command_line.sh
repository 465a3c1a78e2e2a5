#!/usr/bin/env bash
# Runs merlon-cli, given as the argument, as a user would: exit statuses, messages and files.
set -euo pipefail
cli=$1
resources=$(realpath "$(dirname "$0")/../../resources")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "failed at line $LINENO" >&2' ERR
cd "$scratch"
unset DISPLAY

# usage: refused WORDS ARGUMENT...
refused() {
    local status=0
    "$cli" "${@:2}" 2>error || status=$?
    [[ $status == 2 ]] && grep -qF -- "$1" error
}

room='{"op": "draw", "points": [[0, 0], [0, 64], [96, 64], [96, 0]], "close": true}'
printf '%s\n' "$room" '{"op": "delete-sector", "at": [9, 9]}' '{"op": "undo"}' | "$cli" edit --ops - -o 'é room.MERLON'
"$cli" info 'é room.MERLON' --json | grep -F '"walls":4,"sides":4,"sectors":1,"slabs":0,"objects":0,"bounds":[0,0,96,64]'

LC_ALL=C "$cli" convert 'é room.MERLON' room.wad --format UDMF --map e1m2
"$cli" info room.wad | grep -F 'map: E1M2 (udmf)'
"$cli" convert room.wad room.obj --units-per-metre 0.5
grep -qx 'v 192 0 -128' room.obj
test -s room_textures/FLAGSTON.png

printf '%s\n' "$room" '' '{"op": "set-sector", "at": [900, 0], "floor": 8}' >bad.jsonl
refused 'bad.jsonl:3: there is no sector' edit --ops bad.jsonl -o never.merlon
test ! -e never.merlon
refused 'none.wad: cannot be read' info none.wad
refused 'out.gif: a level is saved as' convert room.wad out.gif
refused 'art: cannot be read' convert room.wad out.glb --resources art
refused 'quake is not doom, hexen or udmf' convert room.wad out.wad --format quake

status=0
"$cli" check 'é room.MERLON' --json >problems || status=$?
[[ $status == 1 ]]
grep -F '{"kind":"no-player-start","severity":"error","message":"The level has no start for player 1","at":[48,32]' problems
echo '{"op": "fix"}' | "$cli" edit 'é room.MERLON' --ops - -o fixed.merlon
"$cli" check fixed.merlon | grep -Fx '0 errors, 0 warnings'

mkdir kit
cp fixed.merlon kit/piece.merlon
printf '%s\n' "$room" '{"op": "paste", "file": "piece.merlon", "at": [144, 32]}' >kit/ops.jsonl
"$cli" edit --ops kit/ops.jsonl -o two.merlon
"$cli" info two.merlon --json | grep -F '"walls":7,"sides":8,"sectors":2,"slabs":0,"objects":1'

"$cli" render fixed.merlon -o view.png --camera 8,8,41,45,0 --size 64x48 --shading Gouraud
[[ $(od -An -tu1 -j16 -N8 view.png | xargs) == '0 0 0 64 0 0 0 48' ]]
"$cli" render fixed.merlon -o plan.svg --plan
[[ $(grep -c '<path' plan.svg) == 5 ]]
refused '0x9 is not from 1x1' render fixed.merlon -o view.png --size 0x9

printf 'ncols 3\nnrows 2\nnodata_value -1\n0 8 -1\n2 4 6\n' >hill.asc
echo '{"op": "import-heightmap", "file": "hill.asc", "scale": 2}' | "$cli" edit --ops - -o hill.merlon 2>warnings
grep -F 'hill.asc: filled 1 void' warnings
rm hill.asc
"$cli" info hill.merlon --json | grep -F '"terrain":[{"columns":3,"rows":2,"min":0,"max":16,'
"$cli" convert hill.merlon hill.png | grep -F 'height = sample'
"$cli" convert hill.merlon hill.obj --terrain-error 100
[[ $(grep -c '^f ' hill.obj) == 2 ]]
refused 'the level has no terrain' convert fixed.merlon flat.png

printf '%s\r\n' 'wall = (csgaabb (vec 0,0,0),(vec 96,8,128))' 'hole = (csgaabb (vec 24,0,0),(vec 72,8,96))' 'RETURN (csgdiff wall,hole)' >door.bas
"$cli" convert door.bas door.glb --units-per-metre 1
"$cli" convert door.glb door.stl --units-per-metre 1
python3 - <<'PYTHON'
import collections, struct
triangles = [(t[3:6], t[6:9], t[9:12]) for t in struct.iter_unpack("<12fH", open("door.stl", "rb").read()[84:])]
edges = collections.Counter((t[i - 1], t[i]) for t in triangles for i in range(3))
assert all(count == 1 and edges[b, a] == 1 for (a, b), count in edges.items())
assert sum(a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) for a, b, c in triangles for i in range(3)) == 6 * 61440
assert [max(corner[i] for t in triangles for corner in t) for i in range(3)] == [96, 8, 128]
PYTHON
echo 'RETURN csgsphere([0, 0], 8)' >bad.bas
refused 'bad.bas: line 1, column 8: argument 1 of csgsphere must be a vector of three' convert bad.bas bad.glb

"$resources/make_kit.py" made-kit
diff -r --exclude '*.bas' made-kit "$resources/kit"
for kind in cast sounds; do
    "$resources/make_$kind.py" "made-$kind"
    diff -r "made-$kind" "$resources/$kind"
done
"$resources/make_bitmap.py" .
cmp crypt.png "$resources/examples/crypt.png"
cmp crypt-legend.json "$resources/examples/crypt-legend.json"
for name in $("$resources/make_examples.py"); do
    "$resources/make_examples.py" "$name" | "$cli" edit --ops - -o made.merlon
    cmp made.merlon "$resources/$name.merlon"
done
for example in "$resources"/examples/*.merlon; do
    "$cli" check "$example" | grep -Fx '0 errors, 0 warnings'
done
