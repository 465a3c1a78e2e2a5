#!/usr/bin/env bash
# Takes the pictures of the README and the manual. Run it through ./dev screenshots.
set -euo pipefail
# shellcheck source=docs/robot.sh
source "$(dirname "$0")/robot.sh"
mkdir -p "$root/docs/images"

"$root/build/release/bin/merlon-cli" render "$root/resources/examples/valley.merlon" --camera 330,-1500,420,102,-11 --size 960x540 -o "$root/docs/images/garden.png"
shrink garden && mv "$root/docs/images/garden.png" "$root/resources/examples"

start "$root/resources/examples/keep.merlon"
click 980 290
click 1239 449
picture editor
click 1210 200
picture objects

start "$root/resources/examples/keep.merlon"
point 1130 300 && keys ctrl+F5 F5
xdotool keydown w sleep 0.7 keyup w
picture walk

keys Escape ctrl+comma && sleep 1
picture keys

"$root/build/release/bin/merlon-cli" package "$root/resources/examples/garden.merlonproject" -o "$XDG_RUNTIME_DIR/garden.html"
node "$root/docs/page_picture.mjs" "$XDG_RUNTIME_DIR/garden.html" "$root/docs/images/published.png"
shrink published

"$root/build/release/bin/merlon-cli" render "$root/resources/examples/valley.merlon" --camera 700,-700,380,135,-20 --size 1080x540 -o "$root/docs/images/light.png"
shrink light

start "$root/resources/examples/adventure.merlon"
click 290 382 && keys F10 && sleep 1
picture script
keys Escape F10 && point 1130 300 && keys F12 F5
xdotool keydown w sleep 0.3 keyup w
keys slash && xdotool type 'talk to keeper' && keys Return
picture adventure

"$root/build/release/bin/tower" "$XDG_RUNTIME_DIR/tower.merlon"
start "$XDG_RUNTIME_DIR/tower.merlon"
picture tower

start "$root/resources/examples/valley.merlon"
point 450 440 && xdotool click --repeat 4 --delay 150 4
point 1130 280 && xdotool click --repeat 7 --delay 300 5
keys alt+1 && point 1250 300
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
click 520 561 && sleep 2
xdotool type "$root/resources/examples/crypt-legend.json" && keys Return && sleep 1 && click 600 435
picture bitmap

start "$root/tests/fixtures/foundry/foundry.merlonproject"
click 1175 449 && point 760 600
picture mod
start "$XDG_RUNTIME_DIR/new.merlon"
point 300 400 && keys ctrl+n && sleep 2 && keys Down Down
picture new-level

start /usr/share/games/doom/freedoom2.wad --map MAP12
point 493 490
xdotool click --repeat 9 --delay 150 4
point 273 235
picture freedoom

start /usr/share/games/doom/freedoom2.wad --map MAP01
point 1130 300 && keys F12 F5
xdotool keydown w sleep 1.9 keyup w keydown Left sleep 0.62 keyup Left keydown f sleep 1.5
keys p && xdotool keyup f
picture fight

start "$root/resources/examples/outpost.merlon"
click 349 492
picture actors

start /usr/share/games/doom/freedoom2.wad --map MAP01
point 348 400 && xdotool click --repeat 5 --delay 150 4
point 341 332
picture reading
keys ctrl+5 && point 334 512
picture sound

start "$XDG_RUNTIME_DIR/new.merlon"
point 450 425
keys r && drag 130 137 386 393
keys r && drag 386 233 418 297
keys r && drag 418 169 610 361
keys i && click 194 329 && keys Escape
point 226 137 && keys x && point 290 137 && keys x
keys shift+x && drag 258 137 402 281
picture wiring

start /usr/share/games/doom/freedoom2.wad --map MAP20
keys F4 && sleep 1 && click 300 660
picture problems
