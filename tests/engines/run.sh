#!/usr/bin/env bash
# Opens the example game's exports in Blender and in Godot, with no display.
# usage: run.sh MERLON_CLI
set -euo pipefail
cli=$1
here=$(dirname "$(realpath "$0")")
examples=$here/../../resources/examples
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
exec </dev/null
export HOME=$work XDG_CONFIG_HOME=$work XDG_DATA_HOME=$work XDG_CACHE_HOME=$work

"$cli" convert "$examples/crypt.merlon" crypt.glb
PATH=/usr/bin:$PATH blender --background --factory-startup --python-exit-code 1 --python "$here/in_blender.py" -- crypt.glb

mkdir game
for level in outpost crypt; do
    "$cli" convert "$examples/$level.merlon" "game/$level.tscn"
done
"$here/for_godot_3.py" game
cp "$here/in_godot.gd" game

# Debian's Godot does its work and then never ends, so it is stopped once the check that is given here holds.
godot_until() {
    timeout 100 godot3-server --path game "${@:2}" > >(stdbuf -o0 head -c 1000000 >godot.log) 2>&1 &
    local godot=$!
    until "$1" || ! kill -0 "$godot" 2>/dev/null; do sleep 0.2; done
    kill "$godot" 2>/dev/null || true
    wait "$godot" || true
}
has_imported() { [[ $(find game -name '*.md5' | wc -l) == 4 ]]; }
has_played() { grep -qs '^Failures: ' godot.log; }

godot_until has_imported --editor
godot_until has_played --fixed-fps 60 --script in_godot.gd
head -n 40 godot.log
grep -q '^Failures: 0' godot.log
if grep -q 'SCRIPT ERROR' godot.log; then exit 1; fi
