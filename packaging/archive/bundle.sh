#!/usr/bin/env bash
# Makes an installed Merlon relocatable: adds Qt, the other libraries, zdbsp, their notices and install.sh.
# usage: bundle.sh FOLDER QT_PLUG_INS
set -euo pipefail
here=$(realpath "$(dirname "$0")")
plugins=$2
cd "$1"

# These must be the desktop's own: they load its graphics drivers, fonts and settings, or those load them.
system='^(ld-linux|lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+|z|expat|GL|EGL|GLX|OpenGL|GLdispatch|X11|X11-xcb|xcb|fontconfig|freetype)\.so)'
bundled=lib/merlon
sources=()

# usage: take FILE DESTINATION PATH_FROM_THERE_TO_THE_LIBRARIES
take() {
    [[ $1 -ef $2 ]] || { install -D "$1" "$2" && sources+=("$1"); }
    local library path
    for library in $(patchelf --print-needed "$1"); do
        [[ ! $library =~ $system && ! -e $bundled/$library ]] || continue
        path=$(ldd "$1" | sed -n "s|^\s*$library => \(.*\) (0x.*|\1|p")
        take "$path" "$bundled/$library" .
    done
    patchelf --set-rpath "\$ORIGIN/$3" "$2"
}

for program in bin/merlon bin/merlon-cli; do take $program $program ../$bundled; done
library=$(find lib -type f -name 'libmerlon.so*')
take "$library" "$library" "$(realpath --relative-to "$(dirname "$library")" $bundled)"
take "$(PATH=$PATH:/usr/games command -v zdbsp)" bin/zdbsp ../$bundled
# It is loaded when a level has a light, so no program names it.
take "$(PATH=$PATH:/usr/sbin ldconfig -p | sed -n 's|^\s*libembree3.so.3 .* => ||p')" $bundled/libembree3.so.3 .
for plugin in platforms/libqxcb xcbglintegrations/libqxcb-{glx,egl}-integration renderers/libopenglrenderer \
    imageformats/libq{gif,jpeg,tga,tiff,webp} platforminputcontexts/lib{compose,ibus}platforminputcontextplugin; do
    take "$plugins/$plugin.so" "$bundled/plugins/$plugin.so" ../..
done
printf '[Paths]\nPrefix = ..\nPlugins = %s\n' $bundled/plugins >bin/qt.conf
install "$here/install.sh" .

notices=share/doc/merlon/third-party
mkdir -p $notices
cp -r /usr/share/common-licenses $notices
echo 'The source of each is in Debian, under this name and version. Any library in lib/merlon may be replaced.' >$notices/SOURCES.txt
for path in "${sources[@]}"; do dpkg-query -S "*/$(basename "$(realpath "$path")")" | grep -m1 -v /usr/share/ | cut -d: -f1; done | sort -u |
    while read -r package; do
        cp "/usr/share/doc/$package/copyright" "$notices/$package.txt"
        dpkg-query -W -f '${source:Package} ${source:Version}\n' "$package"
    done | sort -u >>$notices/SOURCES.txt
