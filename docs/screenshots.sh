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

start "$root/resources/examples/keep.merlon"
point 1130 480 && keys ctrl+F5 F5
xdotool keydown w sleep 0.7 keyup w
picture walk

keys Escape ctrl+comma && sleep 1
picture keys

"$root/build/release/bin/merlon-cli" package "$root/resources/examples/keep.merlon" -o "$XDG_RUNTIME_DIR/keep.html" --title 'The Keep'
node "$root/docs/page_picture.mjs" "$XDG_RUNTIME_DIR/keep.html" "$root/docs/images/published.png"
shrink published

start "$root/resources/examples/adventure.merlon"
click 152 470 && keys F10 && sleep 1
picture script
keys Escape F10 && point 1130 380 && keys F5
xdotool keydown w sleep 0.3 keyup w
keys slash && xdotool type 'talk to keeper' && keys Return
picture adventure

"$root/build/release/bin/tower" "$XDG_RUNTIME_DIR/tower.merlon"
start "$XDG_RUNTIME_DIR/tower.merlon"
picture tower

start "$root/resources/examples/valley.merlon"
point 300 440 && xdotool click --repeat 4 --delay 150 4
point 1130 480 && xdotool click --repeat 7 --delay 300 5
keys alt+1 && point 1250 520
picture valley

"$root/build/release/bin/merlon-cli" convert "$root/resources/examples/valley.merlon" "$XDG_RUNTIME_DIR/valley.png" >/dev/null
import_into_new() {
    start "$XDG_RUNTIME_DIR/new.merlon"
    point 300 400 && keys "$1" && sleep 2
    xdotool type "$2" && keys Return && sleep 3
}
import_into_new ctrl+shift+h "$XDG_RUNTIME_DIR/valley.png"
picture heightmap
import_into_new ctrl+shift+b "$root/resources/examples/crypt.png"
click 218 561 && sleep 2
xdotool type "$root/resources/examples/crypt-legend.json" && keys Return && sleep 1 && click 300 435
picture bitmap

start "$root/tests/fixtures/foundry/foundry.merlonproject"
picture mod
start "$XDG_RUNTIME_DIR/new.merlon"
point 300 400 && keys ctrl+n && sleep 2 && keys Down Down
picture new-level

start /usr/share/games/doom/freedoom2.wad --map MAP12
point 340 490
xdotool click --repeat 9 --delay 150 4
drag 195 516 195 478 && point 640 650
picture freedoom

start /usr/share/games/doom/freedoom2.wad --map MAP20
keys F4 && sleep 1 && click 300 660
picture problems
