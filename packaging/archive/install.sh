#!/usr/bin/env bash
# Installs Merlon for this user alone, or removes it again. Levels, settings and prefabs are never touched.
set -euo pipefail
here=$(dirname "$(realpath "$0")")
data=${XDG_DATA_HOME:-$HOME/.local/share}
programs=$HOME/.local/bin
home=$HOME/.local/lib/merlon

refresh_desktop() {
    ! command -v update-mime-database >/dev/null || [[ ! -d $data/mime/packages ]] || update-mime-database "$data/mime"
    ! command -v update-desktop-database >/dev/null || [[ ! -d $data/applications ]] || update-desktop-database "$data/applications"
}

uninstall() {
    [[ -f $home/installed ]] || return 1
    local path
    while IFS= read -r -d '' path; do rm -f "$path"; done <"$home/installed"
    rm -rf "$home"
}

# usage: claim PATH, before making it
claim() {
    mkdir -p "$(dirname "$1")"
    printf '%s\0' "$1" >>"$home/installed"
}

# A desktop entry's command is quoted as a shell's is, and then escaped as any value of the file.
launcher() {
    local path quoted
    path=$(printf %s "$home/bin" | sed 's/\\/&&/g')
    quoted=$(printf %s "$home/bin" | sed 's/[\\"`$]/\\&/g; s/\\/&&/g; s/%/&&/g')
    while IFS= read -r line; do
        if [[ $line =~ ^Exec=([^ ]+)(.*) ]]; then
            line="Exec=\"$quoted/${BASH_REMATCH[1]}\"${BASH_REMATCH[2]}"
        elif [[ $line == TryExec=* ]]; then
            line="TryExec=$path/${line#*=}"
        fi
        printf '%s\n' "$line"
    done
}

install() {
    local lacking file
    lacking=$(ldd "$here/bin/merlon" "$here"/lib/merlon/plugins/*/* 2>&1 | awk '/not found/ { print $1 }' | sort -u | xargs)
    [[ -z $lacking ]] || fail "this system lacks $lacking. Debian 12 or later with OpenGL, X11 and Fontconfig has them."
    [[ ! $here -ef $home ]] || fail "this is the installed copy; --uninstall removes it"
    [[ ! -e $home || -f $home/installed ]] || fail "$home is in the way"
    for file in merlon merlon-cli; do
        [[ ! -e $programs/$file || $programs/$file -ef $home/bin/$file ]] || fail "$programs/$file is in the way"
    done
    uninstall || true
    mkdir -p "$home"
    touch "$home/installed"
    cp -R "$here"/{bin,include,lib,share,install.sh} "$home"
    for file in merlon merlon-cli; do
        claim "$programs/$file"
        ln -sf "$home/bin/$file" "$programs/$file"
    done
    cd "$home/share"
    find applications bash-completion icons man metainfo mime thumbnailers -type f | while IFS= read -r file; do
        claim "$data/$file"
        case $file in
        *.desktop | *.thumbnailer) launcher <"$file" >"$data/$file" ;;
        *) cp "$file" "$data/$file" ;;
        esac
    done
    echo "Merlon is in the desktop's menu, and starts with $programs/merlon"
    echo "To remove it: $home/install.sh --uninstall"
}

fail() {
    echo "install.sh: $1" >&2
    exit 1
}

case ${1:-} in
'') install ;;
--uninstall) uninstall || fail "Merlon is not installed in $home" ;;
*) fail "usage: install.sh [--uninstall]" ;;
esac
refresh_desktop
