#!/usr/bin/env bash
# Builds the watchtower example on bare land with the mouse and keys, and takes its pictures.
# Run it through ./dev screenshots.
set -euo pipefail
# shellcheck source=docs/robot.sh
source "$(dirname "$0")/robot.sh"
cli=$root/build/release/bin/merlon-cli
level=$XDG_RUNTIME_DIR/watchtower.merlon

# These take places in the level, once the plan has been zoomed in to 2.085 units a pixel.
column() { echo $((450 + $1 * 1000 / 2085)); }
row() { echo $((426 - $1 * 1000 / 2085)); }
over() { point "$(column "$1")" "$(row "$2")"; }
tap() { click "$(column "$1")" "$(row "$2")"; }
stretch() { drag "$(column "$1")" "$(row "$2")" "$(column "$3")" "$(row "$4")" "${5:-1}"; }
# usage: enter COLUMN ROW TEXT
enter() { click "$1" "$2" && keys ctrl+a && xdotool type -- "$3" && keys Return; }
# usage: windows X Y [X Y]...
windows() {
    keys 4
    while (($#)); do tap "$1" "$2" && shift 2; done
    keys Escape
}
# usage: asset NAME X Y
asset() { click 1239 449 && enter 1250 507 "$1" && sleep 1 && click 1190 560 && tap "$2" "$3" && keys Escape; }

# Hills, with a level meadow and the bed of a river.
python3 - <<'PYTHON' | "$cli" edit --ops - -o "$level"
import json, math
bed = [(x, round(-448 - 160 * (1 - math.cos(x / 500)))) for x in range(-2048, 2049, 64)]
rim = [(round(2100 * math.cos(i / 4)), round(2100 * math.sin(i / 4))) for i in range(25)]
for op in ({"op": "new-terrain", "columns": 129, "rows": 129, "at": (-2048, -2048), "hills": 120, "seed": 5},
           {"op": "sculpt", "brush": "raise", "at": rim, "radius": 1000},
           {"op": "sculpt", "brush": "flatten", "at": [(100, 0), (0, -800)] * 2, "radius": 1100, "height": 0},
           {"op": "sculpt", "brush": "flatten", "at": bed, "radius": 260, "height": -128},
           {"op": "sculpt", "brush": "smooth", "at": bed, "radius": 320}):
    print(json.dumps(op))
PYTHON
start "$level"

# The river, the woods and the bridge
point 450 497 && keys 6 && xdotool mousedown 1 sleep 0.5 && keys minus 3 2 && let_go && sleep 2
keys Escape alt+8 && drag 260 380 400 230 && drag 400 230 620 290 && drag 620 290 680 420 && drag 250 620 330 660 && drag 600 640 680 620
keys Escape && point 450 426 && xdotool click --repeat 5 --delay 150 4
keys y && stretch -64 -192 64 -704
enter 888 682 WOODPLNK && enter 1088 682 WOODDARK
over 0 -800 && keys Escape

# The tower, storey by storey
keys r && stretch -160 0 160 320 && keys Escape
keys 5 && tap 0 0 && keys Escape
windows 160 224
for _ in 1 2; do
    over 0 160 && keys shift+n
    windows -64 0 64 0 160 160 -160 160 0 320
    tap 32 128 && enter 888 682 WOODPLNK
    over 0 -800 && keys Escape
done
over 32 128 && keys shift+k && sleep 1 && keys Down Down Down Return
asset exit 64 96
over 0 -800 && keys alt+Prior alt+Next alt+Next
asset lamp 96 64
over 0 -700 && keys w && stretch 0 -700 0 0 3 && over 500 400
picture storey

# A curtain wall with a gate, and the start
keys alt+Next alt+Next
keys z && tap 160 96 && tap 608 96 && tap 608 480 && keys Return shift+q Escape
keys 5 && xdotool keydown ctrl && tap 384 88 && xdotool keyup ctrl && keys Escape
over 0 -736 && keys alt+Next alt+Next
keys i && stretch 0 -730 0 -600 && keys Escape Escape
over 420 -720 && keys w && stretch 420 -720 100 0 3
keys ctrl+s
point 1130 250 && keys F12 && sleep 1
point 700 400 && xdotool mousedown 3 keydown s keydown e sleep 0.35 keyup e sleep 0.5 keyup s && let_go 3 && point 300 150 && sleep 2
picture watchtower
"$cli" check "$level"
cp "$level" "$root/resources/examples/watchtower.merlon"
