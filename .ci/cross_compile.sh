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

# These have nothing in them when they are compiled for Linux.
library=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-libgcc-file-name)")/include/c++
clang-tidy --quiet core/base/platform_windows.cpp packaging/windows/path_entry.cpp -- --target=x86_64-w64-mingw32 -std=c++20 -I. \
    -isystem "$library" -isystem "$library/x86_64-w64-mingw32"
echo "${#layers[@]} layers compile for Windows."
