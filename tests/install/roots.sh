# shellcheck shell=bash
# Clean Debian roots with an ordinary user, who draws on the caller's display. Sourced by the tests beside it.

scratch=$(mktemp -d)
root=
user_home='/home/a user'
user_environment=()
trap 'echo "failed at line $LINENO of ${BASH_SOURCE[0]}" >&2' ERR
trap 'drop_root; rm -rf --one-file-system "$scratch"' EXIT
set -E

drop_root() {
    [[ -z $root ]] || umount --lazy --recursive "$root"
    root=
}

new_root() {
    drop_root
    if [[ ! -d $scratch/base ]]; then
        # This machine's own mirror, reached as this machine reaches it.
        local mirror
        # shellcheck disable=SC2016
        mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Codename: bookworm' | head -n 1)
        apt-config dump | grep '^Acquire::\(Check\|http\)' >"$scratch/apt.conf" || true
        mmdebstrap --quiet --variant=apt --skip=cleanup/apt/lists --aptopt="$scratch/apt.conf" --dpkgopt=force-unsafe-io \
            bookworm "$scratch/base" "deb $mirror bookworm main"
        chroot "$scratch/base" useradd --create-home --home-dir "$user_home" user
    fi
    root=$(mktemp -d -p "$scratch")
    cp -a "$scratch/base/." "$root"
    mount --bind "$root" "$root"
    mount -t proc proc "$root/proc"
    mount --rbind /dev "$root/dev"
    mount --bind --mkdir /tmp/.X11-unix "$root/tmp/.X11-unix"
}

in_root() { env -i PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive chroot "$root" "$@"; }

as_user() {
    chroot --userspec=user:user "$root" env -i -C "$user_home" PATH=/usr/bin HOME="$user_home" DISPLAY="$DISPLAY" LANG=C.UTF-8 "${user_environment[@]}" "$@"
}

# Runs the command until each of the editor's windows shows a picture of many colours, and then quits it by its key.
sees_both_windows() {
    "$@" &
    local editor=$! name window colours
    for name in 3D Plan; do
        until window=$(xdotool search --onlyvisible --name "Merlon $name" 2>/dev/null); do
            kill -0 $editor
            sleep 0.5
        done
        for _ in $(seq 120); do
            colours=$(import -window "$window" -gravity center -crop 30x50%+0+0 png:- | identify -format %k -)
            ((colours < 1000)) || break
            sleep 0.5
        done
        ((colours >= 1000))
    done
    xdotool windowactivate --sync "$window" key ctrl+q
    wait $editor
}
