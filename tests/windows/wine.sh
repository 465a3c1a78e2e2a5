#!/usr/bin/env bash
# Sourced by run.sh: a Windows of its own under Wine, which is gone afterwards, and ways to look at it.
scratch=$(mktemp -d)
# Wine links Documents and its like into the home folder.
export HOME=$scratch WINEPREFIX=$scratch/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
# These are for Qt and SDL on Linux.
unset QT_QPA_PLATFORM
trap 'wineserver --kill || true; wineserver --wait; rm -rf "$scratch"' EXIT
wineboot --init 2>/dev/null
drive=$WINEPREFIX/drive_c
# shellcheck disable=SC2034 # It is run.sh's.
profile=$drive/users/$(id -un)

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# usage: eventually WHAT COMMAND...
eventually() {
    for _ in $(seq 120); do
        "${@:2}" && return
        sleep 0.5
    done
    fail "$1"
}

# usage: registry KEY [VALUE]
# Prints nothing for what is not there. An export, unlike a query, is in Unicode.
registry() {
    wine reg export "HKCU\\$1" "$scratch/key.reg" /y >/dev/null 2>&1 || return 0
    iconv -f UTF-16 -t UTF-8 "$scratch/key.reg" | tr -d '\r' | sed -n "/^$/d; s/^\"\\?${2:-@}\"\\?=//p" | head -1
}

user_path() {
    wine reg export 'HKCU\Environment' "$scratch/key.reg" /y >/dev/null
    # A value that holds variables is exported as the bytes of its UTF-16, over many lines.
    iconv -f UTF-16 -t UTF-8 "$scratch/key.reg" | tr -d '\r' | sed -z 's/\\\n *//g' | sed -n 's/^"Path"=hex(2)://p' |
        python3 -c 'print(bytes.fromhex(input().replace(",", "")).decode("utf-16-le").rstrip("\0"))'
}

# usage: colours_in WINDOW [GEOMETRY]
colours_in() { import -window "$1" png:- | convert - -crop "${2:-100%}" +repage -format %k info:; }

# Those without a name that are large enough to be a view.
hidden_windows() { xwininfo -root -tree | sed -nE 's/^ *(0x[0-9a-f]+) \(has no name\): \(\) +[0-9]{3,}x[0-9]{3,}\+.*/\1/p'; }
