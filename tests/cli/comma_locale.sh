#!/usr/bin/env bash
# Runs a command where one and a half is written 1,5.
set -euo pipefail
LOCPATH=$(mktemp -d)
trap 'rm -rf "$LOCPATH"' EXIT
localedef -i de_DE -f UTF-8 "$LOCPATH/de_DE.UTF-8"
export LOCPATH LC_ALL=de_DE.UTF-8
[[ $(env printf %.1f 1) == 1,0 ]]
"$@"
