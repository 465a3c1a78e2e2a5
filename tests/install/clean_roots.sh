#!/usr/bin/env bash
# Installs the packages in Debian roots that never saw the source, uses them, and removes them.
# usage: clean_roots.sh PACKAGES, as root, in a mount namespace of its own and on a display. ./dev test-install does that.
set -euo pipefail
# shellcheck source=tests/install/roots.sh
source "$(dirname "$0")/roots.sh"
packages=$(realpath "$1")

# usage: use_merlon FOLDER_OF_THE_PROGRAMS, in the root and as its user
use_merlon() {
    as_user "$1/merlon-cli" package "$2/examples/keep.merlon" -o 'my game.html'
    grep -q 'three.js authors' "$root$user_home/my game.html"
    as_user "$1/merlon-cli" convert "$2/examples/tutorial.merlon" nodes.wad
    grep -q SSECTORS "$root$user_home/nodes.wad"
    as_user "$1/merlon-cli" edit --ops - -o photo.merlon <<<'{"op": "import-heightmap", "file": "/photo.jpg", "at": [0, 0]}'
    [[ $(as_user "$1/merlon" --version) == "merlon $(as_user "$1/merlon-cli" --version)" ]]
    sees_both_views as_user "$1/merlon" "$2/examples/valley.merlon"
}

files_of_merlon() { find "$root" -xdev -iname '*merlon*' -not -path "$root/packages/*" "$@" | sed "s|^$root||"; }

(cd "$packages" && sha256sum --check --quiet SHA256SUMS)
lintian --allow-root --fail-on error,warning "$packages"/*.deb

echo '== The archive, on a desktop without Qt'
new_root
in_root apt-get install -qq --no-install-recommends libgl1 libegl1 libopengl0 libfontconfig1 >/dev/null
[[ -z $(find "$root" -xdev -name 'libQt*') ]]
mkdir "$root/packages" && cp "$packages"/*.* "$root/packages"
convert -size 32x32 gradient: "$root/photo.jpg"
as_user sh -ec 'mkdir "my downloads"; tar -xf /packages/*.tar.gz -C "my downloads"; mv "my downloads"/* "my downloads/any name"'
use_merlon "$user_home/my downloads/any name/bin" "$user_home/my downloads/any name/share/merlon"
as_user 'my downloads/any name/install.sh'
as_user 'my downloads/any name/install.sh'
as_user rm -r 'my downloads' 'my game.html' nodes.wad photo.merlon
desktop-file-validate "$root$user_home"/.local/share/applications/*.desktop
use_merlon "$user_home/.local/bin" "$user_home/.local/lib/merlon/share/merlon"
as_user .local/lib/merlon/install.sh --uninstall
left=$(files_of_merlon -not -type d -not -path '*/.config/Merlon/*' -not -path '*/.local/share/Merlon/*')
[[ $left == "$user_home/photo.merlon" ]]

echo '== The Debian packages'
new_root
mkdir "$root/packages" && cp "$packages"/*.* "$root/packages"
convert -size 32x32 gradient: "$root/photo.jpg"
in_root sh -c 'apt-get install -qq --no-install-recommends /packages/merlon_*.deb' >/dev/null
desktop-file-validate "$root"/usr/share/applications/org.merlon.Merlon.desktop
verdict=$(appstreamcli validate --no-net --no-color "$root"/usr/share/metainfo/org.merlon.Merlon.metainfo.xml || true)
[[ $verdict == *Validation* && $verdict != *'E: '* ]]
use_merlon /usr/bin /usr/share/merlon
read -ra thumbnailer < <(sed -n 's/^Exec=//; T; s|%i|/usr/share/merlon/examples/keep.merlon|; s/%o/small.png/; s/%s/128/g; p' "$root"/usr/share/thumbnailers/merlon.thumbnailer)
as_user "${thumbnailer[@]}"
[[ $(identify -format %wx%h "$root$user_home/small.png") == 128x128 ]]

in_root sh -c 'apt-get install -qq --no-install-recommends /packages/libmerlon*.deb cmake make g++' >/dev/null
as_user sh -ec 'cmake -S /usr/share/merlon/example -B tower >/dev/null; cmake --build tower >/dev/null'
[[ $(as_user tower/tower tower.glb) == '15 sectors, 0 problems' ]]
as_user merlon-cli render tower.glb -o tower.png
in_root apt-get purge -qq merlon libmerlon0 libmerlon-dev >/dev/null
[[ -z $(files_of_merlon -not -path "$root$user_home/*") ]]
test -s "$root$user_home/my game.html"
echo 'The packages install, work and go.'
