#!/usr/bin/env bash
# Puts merlon-cli, given as the argument, through kills, a full disk, giant files and a stranger's level.
set -euo pipefail
cli=$1
examples=$(realpath "$(dirname "$0")/../../resources/examples")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "failed at line $LINENO" >&2' ERR
cd "$scratch"

# Killed on entering each system call of a save in turn, from the first that opens anything for writing.
"$cli" convert "$examples/keep.merlon" old.merlon
"$cli" convert "$examples/crypt.merlon" new.merlon
kills=0
for call in write fchmod chmod fsync fdatasync linkat link rename renameat renameat2 unlink close; do
    for ((nth = 1; ; ++nth)); do
        cp old.merlon saved.merlon
        status=0
        (strace -qq -o /dev/null -e "inject=?$call:signal=KILL:when=$nth" "$cli" convert "$examples/crypt.merlon" saved.merlon || exit) 2>/dev/null || status=$?
        cmp -s saved.merlon old.merlon || cmp saved.merlon new.merlon
        ((status == 137)) || break
        kills=$((kills + 1))
    done
    ((status == 0))
done
((kills > 3))

# A full disk: feigned, and then real where the user may mount one, which is not in a chroot or in most containers.
mkdir disk
cp new.merlon disk/a.merlon
if strace -qq -o /dev/null -e inject=write:error=ENOSPC:when=1 "$cli" convert old.merlon disk/a.merlon 2>error; then false; fi
grep -q 'a.merlon: cannot be written: No space left' error
cmp new.merlon disk/a.merlon
[[ $(ls -A disk) == a.merlon ]]
if unshare --map-root-user --mount true; then
    # shellcheck disable=SC2016
    unshare --map-root-user --mount bash -ec 'mount -t tmpfs -o size=64k none disk; cp new.merlon disk/a.merlon
        if "$0" convert old.merlon disk/a.merlon 2>error; then exit 1; fi; cmp new.merlon disk/a.merlon; [[ $(ls -A disk) == a.merlon ]]' "$cli"
    grep -q 'a.merlon: cannot be written: No space left' error
fi

# usage: refused WORDS ARGUMENT...
refused() {
    local status=0
    (ulimit -v 1048576 && "$cli" "${@:2}") 2>error || status=$?
    [[ $status == 2 ]] && grep -qF -- "$1" error
}
python3 - <<'PYTHON'
import struct, zipfile, zlib
open("deep.merlon", "w").write("[" * 5_000_000)
open("many.stl", "wb").write(bytes(80) + struct.pack("<I", 4_000_001))
chunk = lambda body: struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
open("giant.png", "wb").write(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">II5B", 60000, 60000, 8, 0, 0, 0, 0)) + chunk(b"IDAT") + chunk(b"IEND"))
with zipfile.ZipFile("bomb.pk3", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bomb:
    for i in range(3):
        bomb.writestr(f"{i}.wad", b"PWAD" + bytes(100 << 20))
with zipfile.ZipFile("sly.pk3", "w") as sly:
    sly.writestr("textures/../../../escaped.png", b"")
PYTHON
truncate -s 5G giant.wad
truncate -s $((84 + 50 * 4000001)) many.stl
mkfifo pipe.wad
refused 'giant.wad: the file is larger than the limit' info giant.wad
refused 'deep.merlon' info deep.merlon
refused 'many.stl: the model has more than the limit' info many.stl
refused 'giant.png' edit --ops <(echo '{"op": "import-heightmap", "file": "giant.png", "at": [0, 0]}') -o never.merlon
refused 'bomb.pk3: its WADs unpack to more than the limit' info old.merlon --resources bomb.pk3
refused 'pipe.wad: it is neither a file nor a folder' info old.merlon --resources pipe.wad

mkdir -p level/art out/a/b private
cp "$examples/crypt.png" private/secret.png
cp "$examples/crypt.png" private/linked.png
ln -s ../../private/linked.png level/art
cp "$examples/crypt.png" level/own.png
"$cli" edit new.merlon --resources sly.pk3 --resources level/art -o level/sly.merlon --ops - 2>/dev/null <<'OPS'
{"op": "place", "sprite": "private/secret.png", "at": [800, 96]}
{"op": "set-wall", "at": [800, 96], "middle": "linked"}
{"op": "place", "sprite": "level/own.png", "at": [800, 96]}
OPS
for output in game.html game.zip; do
    refused private/secret.png package level/sly.merlon -o $output
    grep -q private/linked.png error
    [[ $(<error) != *own.png* && ! -e $output ]]
done
for output in model.glb model.obj map.wad; do
    refused private/linked.png convert level/sly.merlon $output
    [[ ! -e $output ]]
    "$cli" convert level/sly.merlon $output --trust private 2>/dev/null
done
"$cli" package level/sly.merlon -o game.html --trust private >/dev/null
"$cli" edit level/sly.merlon -o out/a/b/model.obj --trust . --ops - 2>/dev/null <<<'{"op": "set-sector", "at": [800, 96], "floor-texture": "textures/../../../escaped.png"}'
[[ -z $(find . -iname '*escaped*' -not -path './out/a/b/model_textures/*') ]]
