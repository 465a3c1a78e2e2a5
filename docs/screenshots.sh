#!/usr/bin/env bash
# Takes the pictures of the README and the manual. Run it through ./dev screenshots.
set -euo pipefail
# shellcheck source=docs/robot.sh
source "$(dirname "$0")/robot.sh"
mkdir -p "$root/docs/images"

start
click 1010 450
click 723 86
picture editor
click 597 86 && click 1244 335
picture objects

start /usr/share/games/doom/freedoom2.wad --map MAP12
point 340 490
xdotool click --repeat 9 --delay 150 4
drag 195 516 195 478 && point 640 650
picture freedoom

start /usr/share/games/doom/freedoom2.wad --map MAP20
keys F4 && sleep 1 && click 300 660
picture problems
