# shellcheck shell=bash
# Drives the editor with real input on the current display, which must be 1440 by 810. Sourced by the picture scripts.

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
editor=
trap stop EXIT

stop() {
    [[ -z $editor ]] || { kill "$editor" && wait "$editor"; } || true
    editor=
    rm -rf "${XDG_DATA_HOME:?}/Merlon" "${XDG_CONFIG_HOME:?}/Merlon"
}

start() {
    stop
    "$root/build/release/bin/merlon" "$@" &
    editor=$!
    # The search fails if a window goes away under it.
    for _ in 1 2 3; do xdotool search --sync --onlyvisible --name 'Merlon Plan' >/dev/null && break; done
    sleep 3
}

point() { xdotool mousemove "$1" "$2" sleep 0.12; }
click() { point "$1" "$2" && xdotool click "${3:-1}" sleep 0.2; }
hold() { point "$1" "$2" && xdotool mousedown "${5:-1}" && point $((($1 + $3) / 2)) $((($2 + $4) / 2)) && point "$3" "$4"; }
let_go() { xdotool mouseup "${1:-1}" sleep 0.2; }
drag() { hold "$@" && let_go "${5:-1}"; }
keys() { xdotool key --delay 150 "$@" sleep 0.2; }

shrink() { mogrify -strip -quality 95 +dither -colors 256 "$root/docs/images/$1.png"; }

picture() {
    sleep 1.5
    import -window root "$root/docs/images/$1.png"
    shrink "$1"
}
