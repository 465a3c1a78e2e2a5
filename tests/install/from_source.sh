#!/usr/bin/env bash
# Follows the README's two commands, and the manual's plain CMake, each in a clone of HEAD in a clean Debian root.
# usage: from_source.sh [readme|cmake], started as clean_roots.sh is. ./dev test-source runs it.
set -euo pipefail
# shellcheck source=tests/install/roots.sh
source "$(dirname "$0")/roots.sh"

new_clone() {
    new_root
    in_root apt-get install -qq --no-install-recommends git sudo ca-certificates >/dev/null
    echo 'user ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/user"
    git -c safe.directory='*' clone --quiet --bare --no-hardlinks "$(dirname "$0")/../.." "$root/merlon.git"
    in_root chown -R user /merlon.git
    # npm is to reach its registry as it does on this machine.
    printf 'registry=%s\n' "$(npm config get registry)" >"$root$user_home/.npmrc"
    cat "${NODE_EXTRA_CA_CERTS:-/dev/null}" >"$root/etc/npm-ca.crt"
    user_environment=(NODE_EXTRA_CA_CERTS=/etc/npm-ca.crt)
    in_root chown -R user "$user_home"
    as_user git clone --quiet file:///merlon.git merlon
}

if [[ ${1:-} != cmake ]]; then
    new_clone
    sees_both_views as_user sh -c 'cd merlon && ./dev run'
    as_user sh -c 'cd merlon && ./dev test'
    echo 'A clone builds, runs and passes its tests.'
fi

if [[ ${1:-} != readme ]]; then
    new_clone
    as_user sh -c 'cd merlon && ./dev setup'
    # shellcheck disable=SC2016
    as_user sh -ec 'cd merlon; cmake -S . -B build/plain; cmake --build build/plain --parallel "$(nproc)"; cmake --install build/plain --prefix ~/.local'
    as_user rm -rf merlon
    sees_both_views as_user .local/bin/merlon
    echo 'A clone builds and installs with plain CMake.'
fi
