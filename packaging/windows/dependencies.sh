#!/usr/bin/env bash
# Builds what Merlon needs on Windows from Debian's source packages, into CACHE/root. This script and patches/ are also
# how anyone makes the libraries that Merlon ships, Qt among them, again or with changes of their own.
# A build that was stopped goes on where it was. A package is built again when its recipe, patch or version changes.
# usage: dependencies.sh CACHE [PACKAGE...]
set -euo pipefail
here=$(realpath "$(dirname "$0")")
mkdir -p "$1"
cache=$(realpath "$1")
root=$cache/root
target=x86_64-w64-mingw32

# Debian's names, each after those that it needs.
packages=(libpng1.6 libjpeg-turbo qt6-base qt6-3d libwebp qt6-imageformats xz-utils bzip2 libzstd lerc tiff libzip
    meshoptimizer tinygltf embree libsdl2 libsdl2-mixer zdbsp googletest)
# These are built from their makers' archive, as Debian keeps it, without Debian's patches.
unpatched=(embree zdbsp)
# These have only headers, which are the same for every system.
header_packages=(libeigen3-dev nlohmann-json3-dev libcli11-dev libstb-dev libutfcpp-dev)

# A recipe runs in its build folder, and finds its sources in $source.

# usage: with_cmake FOLDER [OPTION...]
with_cmake() {
    cmake -S "$1" -B . -G Ninja -Wno-dev --toolchain "$here/toolchain.cmake" -DCMAKE_FIND_ROOT_PATH="$root" \
        -DCMAKE_PREFIX_PATH="$root" -DCMAKE_INSTALL_PREFIX="$root" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_{C,CXX}_FLAGS_RELEASE='-O2 -DNDEBUG' -DBUILD_SHARED_LIBS=ON -DBUILD_TESTING=OFF "${@:2}"
    cmake --build . --parallel "$(nproc)"
    cmake --install . --strip
}

with_qt() {
    with_cmake "$source" -DQT_HOST_PATH=/usr -DQT_HOST_PATH_CMAKE_DIR="/usr/lib/$(gcc -dumpmachine)/cmake" \
        -DQT_BUILD_{EXAMPLES,TESTS}=OFF -DBUILD_WITH_PCH=ON -DQT_USE_DEFAULT_CMAKE_OPTIMIZATION_FLAGS=ON "$@"
}

build_libpng1.6() { with_cmake "$source" -DPNG_{STATIC,TESTS,EXECUTABLES}=OFF; }
build_libjpeg-turbo() { with_cmake "$source" -D{ENABLE_STATIC,WITH_SIMD,WITH_TURBOJPEG}=OFF; }

# Debian strips the headers that tablet events need.
build_qt6-base() {
    with_qt -DQT_QMAKE_TARGET_MKSPEC=win32-g++ -DINPUT_opengl=desktop -DFEATURE_system_{zlib,png,jpeg}=ON \
        -DFEATURE_{tabletevent,sql,dbus,xml,testlib,printsupport,freetype,vulkan,ssl,schannel,http,pkg_config,zstd}=OFF \
        -DFEATURE_{graphicsview,mdiarea,wizard,lcdnumber,dial,columnview,textodfwriter,dnslookup,tuiotouch}=OFF
}

build_qt6-3d() { with_qt -DFEATURE_qt3d_{assimp,input,logic,extras,animation,rhi_renderer}=OFF; }

build_libwebp() {
    with_cmake "$source" -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,GIF2WEBP,IMG2WEBP,VWEBP,WEBPINFO,WEBPMUX,EXTRAS}=OFF \
        -DWEBP_BUILD_LIBWEBPMUX=ON
}

# Qt cannot read libwebp's own CMake package, and finds the library without it.
build_qt6-imageformats() { with_qt -DFEATURE_system_webp=ON -DFEATURE_{tiff,mng,jasper}=OFF -DCMAKE_DISABLE_FIND_PACKAGE_WebP=ON; }
build_xz-utils() { with_cmake "$source"; }

build_bzip2() {
    $target-gcc-posix -O2 -c "$source"/{blocksort,huffman,crctable,randtable,compress,decompress,bzlib}.c
    $target-ar rcs "$root/lib/libbz2.a" ./*.o
    cp "$source/bzlib.h" "$root/include"
}

build_libzstd() { with_cmake "$source/build/cmake" -DZSTD_{BUILD_PROGRAMS,BUILD_STATIC,LEGACY_SUPPORT}=OFF; }
build_lerc() { with_cmake "$source"; }
build_tiff() { with_cmake "$source" -Dtiff-{tools,tests,contrib,docs}=OFF -Dcxx=OFF; }

build_libzip() {
    with_cmake "$source" -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF -DENABLE_{COMMONCRYPTO,GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO}=OFF
}

build_meshoptimizer() { with_cmake "$source" -DBUILD_SHARED_LIBS=OFF; }

build_tinygltf() {
    $target-g++-posix -O2 -I"$root/include" -I"$root/include/stb" -c "$source/tiny_gltf.cc"
    $target-ar rcs "$root/lib/libtinygltf.a" tiny_gltf.o
    cp "$source/tiny_gltf.h" "$root/include"
}

build_embree() {
    # It is among what is installed, and Debian has stripped it.
    touch "$source/readme.pdf"
    with_cmake "$source" -DEMBREE_MAX_ISA=SSE2 -DEMBREE_TASKING_SYSTEM=INTERNAL -DEMBREE_{TUTORIALS,ISPC_SUPPORT,RAY_PACKETS}=OFF \
        -DEMBREE_GEOMETRY_{QUAD,CURVE,SUBDIVISION,USER,GRID,POINT}=OFF
}

build_libsdl2() {
    with_cmake "$source" -DSDL_{STATIC,TEST,RENDER,JOYSTICK,HAPTIC,HIDAPI,SENSOR,POWER,OPENGL,OPENGLES,VULKAN}=OFF
}

build_libsdl2-mixer() { with_cmake "$source" -DSDL2MIXER_{SAMPLES,FLAC,MOD,MP3,MIDI,OPUS,CMD}=OFF; }

# The options are those of its own CMakeLists.txt, which cannot cross-compile. The manifest lets it open any file's name.
build_zdbsp() {
    echo "1 24 \"$here/program.manifest\"" | $target-windres -O coff -o manifest.o
    $target-gcc-posix -O2 -c "$source"/getopt{,1}.c
    $target-g++-posix -O2 -ffast-math -s -DNDEBUG -DNO_MAP_VIEWER -DDISABLE_SSE -o "$root/bin/zdbsp.exe" \
        "$source"/{main,blockmapbuilder,processor,processor_udmf,sc_man,wad,nodebuild}.cpp \
        "$source"/nodebuild_{events,extract,gl,utility,classify_nosse2}.cpp getopt.o getopt1.o manifest.o -lz
}

build_googletest() { with_cmake "$source" -DBUILD_SHARED_LIBS=OFF; }

# apt with a list of its own, of source packages only, from the mirrors that this machine uses. It needs no root, and
# checks every download against the checksums in Debian's signed index.
source_apt() {
    "$1" -o Dir::Etc::SourceList="$cache/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null -o Dir::Cache="$cache/apt" \
        -o Dir::State::Lists="$cache/apt/lists" -o APT::Sandbox::User="$(id -un)" "${@:2}"
}

# The index is fetched once, so that a cache keeps its versions. Deleting CACHE/apt brings Debian's updates.
fetch_index() {
    [[ ! -f $cache/apt/fetched ]] || return 0
    mkdir -p "$cache/apt/lists/partial"
    # shellcheck disable=SC2016 # The variables are apt's.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Identifier: Packages' |
        sort -u >"$cache/apt/sources.list"
    source_apt apt-get update --error-on=any
    touch "$cache/apt/fetched"
}

# usage: offers_of PACKAGE
# Prints each version with its suite, the newest first.
offers_of() { source_apt apt-cache madison "$1" | awk -v name="$1" '$1 == name && $NF == "Sources" { sub("/.*", "", $6); print $3, $6 }' | sort -rV; }

# usage: download PACKAGE [OPTION]
# Sets $fetched to the newest version that the mirror has the files of. Some mirrors list more than they keep.
download() {
    local suite
    while read -r fetched suite; do
        source_apt apt-get source --only-source --download-only "${@:2}" "$1/$suite" </dev/null && return
        echo "The mirror lacks $1 $fetched of $suite." >&3
    done < <(offers_of "$1")
    return 1
}

# usage: unpack PACKAGE
unpack() {
    local fetched
    rm -rf "$source" "${cache:?}/build/$1"
    mkdir -p "$cache/downloads/$1" "$cache/sources"
    cd "$cache/downloads/$1"
    if [[ " ${unpatched[*]} " == *" $1 "* ]]; then
        download "$1" --tar-only
        mkdir "$source"
        tar -xf "$1_${fetched%-*}".orig.tar.xz -C "$source" --strip-components=1
    else
        download "$1"
        dpkg-source --extract "$1_${fetched#*:}.dsc" "$source"
    fi
    [[ ! -f $here/patches/$1.patch ]] || patch --directory "$source" --strip 1 <"$here/patches/$1.patch"
    echo "$1 $fetched" >"$root/versions/$1"
}

# usage: keep_notice PACKAGE
keep_notice() {
    local notices=("$source"/{debian/copyright,LICENSE.txt,COPYING}) notice
    for notice in "${notices[@]}"; do
        [[ ! -f $notice ]] || cat "$notice"
    done >"$root/notices/$1.txt"
}

# usage: once STAMP KEY COMMAND...
# Runs the command unless it has succeeded with that key before.
once() {
    [[ ! -f $cache/stamps/$1 || $(<"$cache/stamps/$1") != "$2" ]] || return 0
    rm -f "$cache/stamps/$1"
    "${@:3}"
    echo "$2" >"$cache/stamps/$1"
}

# usage: build PACKAGE SOURCE_KEY
build() {
    local log=$cache/logs/$1.txt
    echo "Building $1 for Windows; its log is $log"
    exec 3>&2
    trap 'tail -30 "$log" >&3' ERR
    {
        once "$1.unpacked" "$2" unpack "$1"
        mkdir -p "$cache/build/$1"
        cd "$cache/build/$1"
        "build_$1"
        keep_notice "$1"
    } >"$log" 2>&1
    trap - ERR
}

take_headers() {
    local package
    for package in "${header_packages[@]}"; do
        dpkg-query --listfiles "$package" | sed -nE 's#^/usr/((include|share/cmake|share/eigen3)/.*)#\1#p' |
            tar -C /usr --no-recursion -cT - | tar -C "$root" -x
        cp "/usr/share/doc/$package/copyright" "$root/notices/$package.txt"
        dpkg-query -W -f '${source:Package} ${source:Version}\n' "$package" >"$root/versions/$package"
    done
}

set -o errtrace
mkdir -p "$cache"/{stamps,logs} "$root"/{bin,lib,include,notices,versions}
export PKG_CONFIG_LIBDIR=$root/lib/pkgconfig
fetch_index
take_headers
(($# == 1)) || packages=("${@:2}")
for package in "${packages[@]}"; do
    source=$cache/sources/$package
    version=$(offers_of "$package" | sed -n '1s/ .*//p')
    sources="$version $(find "$here/patches" -name "$package.patch" -exec cat {} + | sha256sum)"
    once "$package.built" "$sources $(declare -f "build_$package" | sha256sum)" build "$package" "$sources"
done
