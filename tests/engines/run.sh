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
timeout 100 godot3-server --path game --editor --quit >import.log 2>&1 || { cat import.log && false; }
timeout 100 godot3-server --path game --fixed-fps 60 --script in_godot.gd 2>&1 | tee play.log
grep -q 'All is well' play.log
if grep -q 'SCRIPT ERROR' play.log; then exit 1; fi
