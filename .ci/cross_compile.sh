#!/usr/bin/env bash
# Compiles the layers that need no Qt with MinGW, so that they stay portable. The whole build for Windows is too long for CI.
# usage: cross_compile.sh BUILD, a configured build folder, whose unity files it uses.
set -euo pipefail
build=$(realpath --relative-to . "$1")
layers=(compile edit editor sim scene checks topology solids render game terrain level script assets geometry base)

# Debian's own headers must stay out of sight, all but these.
mkdir -p "$build/mingw"
ln -sfn /usr/include/{eigen3/Eigen,embree3,utf8cpp} "$build/mingw"
{
    printf "$build/unity/merlon_%s.cpp\n" "${layers[@]}"
    echo packaging/windows/path_entry.cpp
} | xargs -P "$(nproc)" -I{} x86_64-w64-mingw32-g++-posix -std=c++20 -fsyntax-only -I. -isystem "$build/mingw" \
    -Wall -Wextra -Wpedantic -Wno-missing-field-initializers -Werror {}
echo "${#layers[@]} layers compile for Windows."
