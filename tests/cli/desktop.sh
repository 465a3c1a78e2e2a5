#!/usr/bin/env bash
# Holds the man pages and the completion to the programs' own help, and the editor to its manners without a display.
# usage: desktop.sh FOLDER_OF_THE_PROGRAMS
set -euo pipefail
PATH=$1:$PATH
desktop=$(dirname "$0")/../../packaging/desktop
trap 'echo "failed at line $LINENO" >&2' ERR
unset DISPLAY WAYLAND_DISPLAY QT_QPA_PLATFORM
# shellcheck source=packaging/desktop/completion.bash
source "$desktop/completion.bash"

offered() {
    COMP_WORDS=("$@")
    COMP_CWORD=$(($# - 1))
    _merlon "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}
[[ $(offered merlon-cli c) == 'check convert' && $(offered merlon-cli package --ti) == --title ]]
[[ $(offered merlon --re) == --resources && $(offered merlon-cli edit --format u) == udmf ]]
[[ -z $(offered merlon-cli info some) ]]

for command in $(offered merlon-cli ''); do
    for word in $command $(offered merlon-cli "$command" --); do grep -qF -- "${word//-/\\-}" "$desktop/merlon-cli.1"; done
done
for word in $(offered merlon --); do grep -qF -- "${word//-/\\-}" "$desktop/merlon.1"; done

[[ $(merlon --version) == "merlon $(merlon-cli --version)" ]]
for display in '' :4242; do
    status=0
    said=$(DISPLAY=$display merlon 2>&1) || status=$?
    [[ $status == 2 && $said == 'merlon: there is no display'* && $said != *$'\n'* ]]
done
