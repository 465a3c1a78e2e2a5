#!/usr/bin/env bash
# Has Khronos's validator read what merlon-cli, given as the argument, exports. ./dev test installs the validator.
set -euo pipefail
cli=$1
here=$(realpath "$(dirname "$0")")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$cli" convert "$here/../../resources/examples/keep.merlon" keep.glb
"$cli" convert "$here/../../resources/examples/watchtower.merlon" watchtower.glb
grep -qaF BLEND watchtower.glb
"$cli" convert "$here/../../resources/examples/valley.merlon" valley.glb --collision
for name in KHR_lights_punctual '"directional"' '"point"' Level-col Barriers-colonly tree-col; do grep -qaF "$name" valley.glb; done
"$cli" convert "$here/../../resources/kit/lamp.obj" lamp.glb --trust "$here/../../resources/textures"
"$cli" convert "$here/../../resources/kit/keeper.obj" keeper.glb --trust "$here/../../resources/textures"
for name in '"skins"' '"wave"' JOINTS_0; do grep -qaF "$name" keeper.glb; done
"$cli" convert "$here/../../resources/examples/adventure.merlon" adventure.glb
"$cli" convert "$here/../../resources/examples/outpost.merlon" outpost.glb
grep -qaF '"Everything"' outpost.glb
"$cli" convert /usr/share/games/doom/freedoom2.wad --map MAP01 freedoom.glb
for name in '"Building ' '"Slab ' '"Terrain '; do grep -qaF "$name" watchtower.glb; done
echo '{"op": "undo"}' | "$cli" edit --ops - -o empty.glb
"$cli" edit --ops - -o family.glb 2>/dev/null <<'OPS'
{"op": "place", "model": "lamp.glb", "at": [0, 0], "name": "é", "scale": [1, 2, 3], "pitch": 30, "components": {"model": {"tint": "#ff0000"}}}
{"op": "place", "model": "missing.obj", "at": [64, 0], "angle": 33, "roll": 12}
{"op": "place", "object": "group", "at": [99, 0]}
{"op": "parent", "at": [[64, 0], [99, 0]], "to": "é"}
OPS

for file in *.glb; do
    NODE_PATH=$here/node_modules node -e '
        require("gltf-validator").validateBytes(new Uint8Array(require("fs").readFileSync(process.argv[1]))).then(({issues}) => {
            for (const issue of issues.messages) if (issue.severity === 0) console.error(process.argv[1], issue);
            process.exitCode = issues.numErrors > 0 ? 1 : 0;
        })' "$file"
done
