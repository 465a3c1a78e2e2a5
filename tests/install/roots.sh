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

# Runs the command until the plan and the 3D view each show a picture of many colours, and then quits it by its key.
sees_both_views() {
    "$@" &
    local editor=$! view window colours
    window=$(timeout 120 sh -c "until xdotool search --onlyvisible --name 'Merlon Plan' 2>/dev/null; do sleep 0.5; done")
    # The plan fills the left of the window, and the 3D view its upper right.
    for view in 'West -crop 30x50%+200+0' 'NorthEast -crop 25x25%+40+120'; do
        for _ in $(seq 120); do
            # shellcheck disable=SC2086 # A view is several arguments.
            colours=$(import -window "$window" png:- | convert - -gravity $view +repage -format %k info:)
            ((colours < 1000)) || break
            sleep 0.5
        done
        ((colours >= 1000))
    done
    xdotool windowactivate --sync "$window" key ctrl+q
    wait $editor
}
