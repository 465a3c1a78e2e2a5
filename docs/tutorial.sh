#!/usr/bin/env bash
# Builds the tutorial's level with the mouse and keys, takes its pictures, and keeps it as an example.
# Run it through ./dev screenshots.
set -euo pipefail
# shellcheck source=docs/robot.sh
source "$(dirname "$0")/robot.sh"

# These take places in the level. The plan has the origin in its middle, and two units to a pixel.
over() { point $((450 + $1 / 2)) $((425 - $2 / 2)); }
tap() { click $((450 + $1 / 2)) $((425 - $2 / 2)); }
stretch() { hold $((450 + $1 / 2)) $((425 - $2 / 2)) $((450 + $3 / 2)) $((425 - $4 / 2)); }
draw() { keys "$1" && stretch "${@:2}" && let_go; }

# usage: enter COLUMN ROW TEXT
enter() { click "$1" "$2" && xdotool type -- "$3" && keys Return; }
heights() { enter 945 474 "$1" && enter 945 500 "$2"; }
dress() { enter 885 630 "$1" && enter 981 630 "$2" && enter 1076 630 "$3" && enter 1095 500 "$4"; }
# usage: stand X Y TOWARDS_X TOWARDS_Y
stand() {
    over "$1" "$2" && keys w
    drag $((450 + $1 / 2)) $((425 - $2 / 2)) $((450 + $3 / 2)) $((425 - $4 / 2)) 3
}

level=$XDG_RUNTIME_DIR/tutorial.merlon
start "$level"
over 0 0 && keys minus

# Two rooms and a door
draw r -480 -608 -224 -352 && dress WOODPLNK CEILBEAM TIMBERED 192
draw r -480 -320 -96 64 && dress TILECHEK CEILBEAM BRICKTAN 208
draw r -384 -352 -320 -320 && keys shift+d
draw i -352 -544 -352 -450 && keys Escape && tap -352 -353
stand -300 -560 -352 -352
picture tutorial-door

# Pillars
draw o -416 -224 -352 -160 && keys Delete
stretch -440 -250 -330 -140 && let_go
keys ctrl+d && tap -192 -192
keys ctrl+d && tap -192 -32
keys ctrl+d && tap -384 -32

# A stair up to the third room
draw r -480 320 -160 608 && heights 96 160 && dress WOODPLNK CEILBEAM PLASTER 208
stand -288 -130 -288 100
keys u && stretch -320 64 -256 320
picture tutorial-stair
let_go && dress STONESND CEILBEAM STONESND 176

# A curved hall to the fourth
draw r 128 320 480 608 && heights 96 160 && dress TILEBLUE METALFLR METALPLT 192
draw r -160 384 128 480 && dress COBBLES CEILBEAM BRICKRED 160
stand -260 400 -100 470
over -16 470 && keys shift+c && over -16 540
picture tutorial-curve
tap -16 540

# A round yard, and a ramp down to it
draw o 96 -256 480 128 && heights 0 256 && dress GRASSGRN F_SKY1 STONEMOS 240
draw r 256 128 320 320 && keys shift+r && dress COBBLES F_SKY1 STONEMOS 208
click 1296 449 && drag 1197 610 594 457
stand 300 20 288 300 && click 1136 300
picture tutorial-slope

# The last room, with the exit
draw r 160 -608 416 -352 && dress METALFLR LIGHTPNL METALRST 176
draw r 256 -352 320 -256 && dress METALFLR METALPLT METALPLT 160
over 256 -608 && keys x && over 320 -608 && keys x
stand 288 -440 288 -600
click 1180 449 && click 1250 480 && xdotool type switch && point 500 300
hold 1190 530 1136 250
picture tutorial-textures
let_go
tap 288 -608
enter 980 500 'exit next switch'
keys Escape ctrl+s
grep -q '"special": 11' "$level"
stand 400 -170 250 20 && over 0 0
picture tutorial-done
"$root/build/release/bin/merlon-cli" check "$level"
cp "$level" "$root/resources/examples/tutorial.merlon"
