#!/usr/bin/env bash
# Has dsda-doom and chocolate-doom play levels that merlon-cli, given as the argument, has made with starter textures.
# Their exit codes say nothing, so their statistics are read.
set -euo pipefail
cli=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export HOME=$scratch XDG_DATA_HOME=$scratch SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy PATH=$PATH:/usr/games

# usage: demo BUTTONS. Walks east, presses the buttons at a door, and walks on.
demo() {
    printf '\x6d\x02\x01\x01\0\0\0\x01\0\x01\0\0\0'
    for tic in $(seq 320); do
        if ((tic == 60)); then printf '\0\0\0%b' "$1"; else printf '\x19\0\0\0'; fi
    done
    printf '\x80'
}
demo '\x02' >use.lmp
demo '\0' >idle.lmp

# usage: exits COUNT WAD DEMO. That many of the two engines must reach the exit.
exits() {
    local game=(-iwad /usr/share/games/doom/freedoom2.wad -file "$2" -nosound)
    rm -f levelstat.txt statdump.txt
    timeout 60 dsda-doom "${game[@]}" -fastdemo "$3" -nodraw -levelstat >dsda.log 2>&1 || true
    timeout 60 chocolate-doom "${game[@]}" -timedemo "$3" -nogui -noblit -statdump statdump.txt >chocolate.log 2>&1 || true
    grep -F gametics dsda.log
    grep -F gametics chocolate.log
    [[ $(grep -lsF MAP01 levelstat.txt statdump.txt | wc -l) == "$1" ]]
}

# Through a door and a teleporter to an exit.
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
exits 0 level.wad idle.lmp
exits 2 level.wad use.lmp

# An exit that needs the red key, which lies on the way or beside it.
for key in 128 224; do
    "$cli" edit --ops - -o "key-$key.wad" <<OPS
{"op": "draw", "points": [[0, 0], [0, 256], [512, 256], [512, 0]], "close": true}
{"op": "place", "thing": 1, "at": [64, 128]}
{"op": "place", "thing": 13, "at": [128, $key]}
{"op": "place", "object": "exit", "at": [300, 128], "components": {"trigger": {"needs": "red key"}}}
OPS
done
exits 2 key-128.wad use.lmp
exits 0 key-224.wad use.lmp
