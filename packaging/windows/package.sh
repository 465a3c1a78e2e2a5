#!/usr/bin/env bash
# Makes the installer and the portable zip from a cross build.
# usage: package.sh BUILD DEPENDENCIES OUTPUT, where DEPENDENCIES is the root that dependencies.sh has filled.
set -euo pipefail
here=$(realpath "$(dirname "$0")")
build=$(realpath "$1")
root=$(realpath "$2")
mkdir -p "$3"
output=$(realpath "$3")
target=x86_64-w64-mingw32
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
name=merlon-$version-windows-x86_64
stage=$build/stage/$name

rm -rf "$build/stage" "$output"/merlon-*-windows-*
cmake --install "$build" --prefix "$stage" --strip >/dev/null
cd "$stage"

# The last two hold the compiler's run-time, and zlib. A library that is in none of them is Windows' own.
shelves=("$root/bin" "$(dirname "$($target-g++-posix -print-libgcc-file-name)")" "/usr/$target/lib")

# usage: take_needs_of FILE
take_needs_of() {
    local library shelf
    for library in $($target-objdump -p "$1" | sed -n 's/^\s*DLL Name: //p'); do
        for shelf in "${shelves[@]}"; do
            [[ -e bin/$library || ! -e $shelf/$library ]] || take "$shelf/$library" "bin/$library"
        done
    done
}

# usage: take FILE DESTINATION
take() {
    install -D --strip --strip-program=$target-strip "$1" "$2"
    take_needs_of "$2"
}

for file in bin/*; do take_needs_of "$file"; done
# These are started or loaded when they are needed, so no program names them.
for file in zdbsp.exe libembree3.dll SDL2_mixer.dll; do take "$root/bin/$file" "bin/$file"; done
for plugin in platforms/qwindows renderers/openglrenderer imageformats/q{gif,jpeg,tga,webp}; do
    take "$root/plugins/$plugin.dll" "bin/$plugin.dll"
done

notices=share/doc/merlon/third-party
cp "$root"/notices/* $notices
cp -rL /usr/share/common-licenses $notices
run_time=(gcc-mingw-w64-base mingw-w64-common libz-mingw-w64)
for package in "${run_time[@]}"; do cp "/usr/share/doc/$package/copyright" "$notices/$package.txt"; done
mkdir $notices/recipe
cp -r "$here"/{dependencies.sh,toolchain.cmake,program.manifest,patches} $notices/recipe
{
    echo 'The source of each is in Debian, under this name and version; https://snapshot.debian.org keeps every version.'
    echo 'recipe/dependencies.sh fetches, patches and builds them. Any DLL in bin may be replaced with one of your own.'
    { cat "$root"/versions/* && dpkg-query -W -f '${source:Package} ${source:Version}\n' "${run_time[@]}"; } | sort -u
} >$notices/SOURCES.txt

# shellcheck disable=SC2016 # The variable is NSIS's.
find . -mindepth 1 -depth \( -type d -printf 'RMDir "$INSTDIR/%P"\n' -o -printf 'Delete "$INSTDIR/%P"\n' \) |
    tr / '\134' >"$build/stage/removals.nsh"
makensis -V2 -WX -DVERSION="$version" -DOUTPUT="$output/$name-setup.exe" -DICON="$build/packaging/merlon.ico" -DSTAGE="$stage" \
    -DPATH_ENTRY="$build/bin/path_entry.exe" -DREMOVALS="$build/stage/removals.nsh" "$here/installer.nsi"
cd ..
zip -qr9 "$output/$name.zip" "$name"
cd "$output"
sha256sum -- merlon-*-windows-* | tee SHA256SUMS
