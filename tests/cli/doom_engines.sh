#!/usr/bin/env bash
# Has dsda-doom and chocolate-doom play a level that merlon-cli, given as the argument, has made with starter textures:
# through a door and a teleporter to an exit. Their exit codes say nothing, so their statistics are read.
set -euo pipefail
cli=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export HOME=$scratch XDG_DATA_HOME=$scratch SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy PATH=$PATH:/usr/games

"$cli" edit --ops - -o level.wad <<'OPS'
{"op": "draw", "points": [[0, 0], [0, 128], [512, 128], [512, 0]], "close": true}
{"op": "draw", "points": [[256, 0], [256, 128], [272, 128], [272, 0]], "close": true}
{"op": "make-door", "at": [264, 64]}
{"op": "draw", "points": [[0, 256], [0, 384], [512, 384], [512, 256]], "close": true}
{"op": "place", "thing": 1, "at": [64, 64]}
{"op": "place", "object": "group", "name": "far", "at": [64, 320]}
{"op": "place", "object": "teleporter", "at": [400, 64], "components": {"trigger": {"to": "far"}}}
{"op": "place", "object": "exit", "at": [400, 320]}
OPS

# usage: demo BUTTONS. Walks east, presses the buttons at the door, and walks on.
demo() {
    printf '\x6d\x02\x01\x01\0\0\0\x01\0\x01\0\0\0'
    for tic in $(seq 320); do
        if ((tic == 60)); then printf '\0\0\0%b' "$1"; else printf '\x19\0\0\0'; fi
    done
    printf '\x80'
}
demo '\x02' >use.lmp
demo '\0' >idle.lmp

game=(-iwad /usr/share/games/doom/freedoom2.wad -file level.wad -nosound)
for name in idle use; do
    timeout 60 dsda-doom "${game[@]}" -fastdemo $name.lmp -nodraw -levelstat >dsda.log 2>&1 || true
    timeout 60 chocolate-doom "${game[@]}" -timedemo $name.lmp -nogui -noblit -statdump $name.txt >chocolate.log 2>&1 || true
    grep -F gametics dsda.log
    grep -F gametics chocolate.log
    if [[ $name == idle ]]; then [[ ! -e levelstat.txt && ! -s idle.txt ]]; fi
done
grep -F MAP01 levelstat.txt
grep -F MAP01 use.txt
