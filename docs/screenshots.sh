#!/usr/bin/env bash
# Takes the pictures of the README and the manual. Run it through ./dev screenshots.
set -euo pipefail
# shellcheck source=docs/robot.sh
source "$(dirname "$0")/robot.sh"
mkdir -p "$root/docs/images"

start
click 1300 508
picture editor

start /usr/share/games/doom/freedoom2.wad --map MAP12
point 373 545
xdotool click --repeat 9 --delay 150 4
hold 360 409 360 500
picture freedoom
xdotool mouseup 1
