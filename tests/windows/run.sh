#!/usr/bin/env bash
# Installs Merlon under Wine, uses it, upgrades it and removes it. Its screenshots go beside the packages.
# usage: run.sh PACKAGES CORE_TESTS_EXE MERLON_CLI_FOR_LINUX, on a display. ./dev test-windows does that.
set -euo pipefail
repository=$(realpath "$(dirname "$0")/../..")
packages=$(realpath "$1")
core_tests=$(realpath "$2")
linux_cli=$(realpath "$3")
# shellcheck source=tests/windows/wine.sh
source "$(dirname "$0")/wine.sh"
home="$drive/Mes jeux/Merlon café"
home_in_windows='C:\Mes jeux\Merlon café'
work="$profile/Documents/niveaux d'été 日本"
entry='Software\Microsoft\Windows\CurrentVersion\Uninstall\Merlon'
(cd "$packages" && sha256sum --check --quiet SHA256SUMS)
cp "$packages"/*-setup.exe "$drive/setup.exe"
mkdir -p "$work"
cd "$work"
cli() { wine "$home/bin/merlon-cli.exe" "$@"; }

echo '== Installing'
# Longer than NSIS's strings.
path_before="%USERPROFILE%\\tools;C:\\$(printf 'long\\%.0s' {1..300})"
wine reg add 'HKCU\Environment' /v Path /t REG_EXPAND_SZ /d "$path_before" /f >/dev/null
# The folder's name must not be quoted, so its words are given apart.
# shellcheck disable=SC2086
wine "$drive/setup.exe" /S /PATH /D=$home_in_windows
[[ $(cli --version) == "$("$linux_cli" --version)" ]] || fail 'the versions differ, or a line ends in CR'
[[ $(user_path) == "$path_before;$home_in_windows\\bin" ]] || fail 'PATH is not as it was with the folder added'
[[ $(registry 'Software\Classes\.merlonproject') == '"Merlon.Project"' ]] || fail 'projects are not associated'
[[ $(registry 'Software\Classes\.wad\OpenWithProgids' Merlon.Wad) && ! $(registry 'Software\Classes\.wad') ]] || fail 'WADs are not merely offered'
shortcut=$profile/AppData/Roaming/Microsoft/Windows/Start\ Menu/Programs/Merlon.lnk
[[ -s $shortcut ]] || fail 'the Start menu has no Merlon'
grep -q 'Windows GUI' <(x86_64-w64-mingw32-objdump -p "$home/bin/merlon.exe") || fail 'the editor would open a console'
unzip -q "$packages"/*.zip -d "$scratch/zip"
[[ $(diff -rq "$scratch"/zip/* "$home") == "Only in $home: uninstall.exe" ]] || fail 'the zip differs from what is installed'

echo '== The core tests'
# Freedoom is to be found in a Steam library on another drive, and an engine, for which zdbsp stands, in C:\Games.
mkdir -p "$scratch/d/My Steam/steamapps/common/Doom 2/base" "$drive/Steam/steamapps" "$drive/Games/dsda-doom-0.25"
ln -sfn "$scratch/d" "$WINEPREFIX/dosdevices/d:"
cp /usr/share/games/doom/freedoom?.wad "$scratch/d/My Steam/steamapps/common/Doom 2/base"
printf '"libraryfolders"\r\n{\r\n\t"1"\r\n\t{\r\n\t\t"path"\t\t"D:\\\\My Steam"\r\n\t}\r\n}\r\n' >"$drive/Steam/steamapps/libraryfolders.vdf"
wine reg add 'HKCU\Software\Valve\Steam' /v SteamPath /d c:/steam /f >/dev/null
cp "$home/bin/zdbsp.exe" "$drive/Games/dsda-doom-0.25/dsda-doom.exe"
# Beside the installed libraries, and from the drive that has the sources. The one that is left out needs a real engine.
cp "$core_tests" "$home/bin"
(cd "$repository" && wine "$home/bin/core_tests.exe" --gtest_brief=1 --gtest_filter='-DoomLight.TheMeanBrightness*')
rm "$home/bin/core_tests.exe"

echo '== The same files as on Linux'
cp -r "$repository/resources/examples" jardin
for program in cli "$linux_cli"; do
    made=$(basename "$program")
    mkdir "$made"
    "$program" convert jardin/tutorial.merlon "$made/nœuds.wad" 2>/dev/null
    "$program" edit jardin/keep.merlon --ops - -o "$made/été.merlon" <<<'{"op": "place", "object": "light", "name": "é", "at": [0, 0]}'
    "$program" package jardin/garden.merlonproject -o "$made/jeu.html" >/dev/null
done
grep -q SSECTORS cli/nœuds.wad || fail 'the WAD has no nodes'
cmp cli/été.merlon merlon-cli/été.merlon
# zdbsp sorts with each system's qsort, so only the maps are compared and not their nodes.
for made in cli merlon-cli; do "$linux_cli" convert $made/nœuds.wad $made/map.merlon; done
cmp cli/map.merlon merlon-cli/map.merlon
"$repository/tests/windows/same_game.py" cli/jeu.html merlon-cli/jeu.html

echo '== Drawing a room'
cli edit --ops - -o salle.merlon </dev/null
# Wine does not open files by one user's associations, so this starts what they name.
opening=$(registry 'Software\Classes\Merlon.Level\shell\open\command' | sed -E 's/^"(.*)"$/\1/; s/\\(.)/\1/g')
[[ $opening == "\"$home_in_windows\\bin\\merlon.exe\" \"%1\"" ]] || fail "a level would be opened by $opening"
wine "$home/bin/merlon.exe" salle.merlon &
window=$(timeout 120 sh -c "until xdotool search --onlyvisible --name 'salle.merlon.*Merlon Plan' 2>/dev/null; do sleep 0.5; done")
xdotool windowactivate --sync "$window" windowmove "$window" 0 0 sleep 3
plan=200x200+350+250
empty_plan=$(colours_in "$window" $plan)
xdotool mousemove --window "$window" 300 200 sleep 0.3 key r sleep 0.3 mousedown 1 sleep 0.2 mousemove --window "$window" 450 350 sleep 0.3 \
    mousemove --window "$window" 600 500 sleep 0.3 mouseup 1 sleep 0.5 key Escape sleep 0.3 key ctrl+s
has_a_room() { [[ $("$linux_cli" info salle.merlon) == *'sectors: 1'* ]]; }
eventually 'the saved level has no room' has_a_room
plan_shows_it() { (($(colours_in "$window" $plan) > empty_plan + 20)); }
eventually 'the plan shows no floor' plan_shows_it
import -window "$window" "$packages/plan.png"
# Wine draws an OpenGL child window into an X window of its own, which it keeps out of sight.
view_shows_it() {
    local view
    for view in $(hidden_windows); do
        (($(colours_in "$view" 2>/dev/null || echo 0) > 200)) && import -window "$view" "$packages/view.png" && return
    done
    return 1
}
eventually 'the 3D view shows no room' view_shows_it
wine "$drive/setup.exe" /S && fail 'it was upgraded while it ran'
[[ -s $home/bin/Qt6Core.dll && -s $home/share/merlon/manual/README.md ]] || fail 'a refused upgrade has removed files'
xdotool windowactivate --sync "$window" key ctrl+q
timeout 60 wineserver --wait || fail 'the editor has not ended'
settings=$profile/AppData/Roaming/Merlon/merlon.ini
grep -q salle.merlon "$settings" || fail 'the settings are not in their usual place'

echo '== Upgrading and removing'
echo mine >"$home/share/merlon/examples/mine.merlon"
echo damaged >"$home/bin/zdbsp.exe"
wine "$drive/setup.exe" /S
cmp "$home/bin/zdbsp.exe" "$scratch"/zip/*/bin/zdbsp.exe
[[ $(user_path) == "$path_before;$home_in_windows\\bin" ]] || fail 'an upgrade has changed PATH'
wine "$home/uninstall.exe" /S
timeout 60 wineserver --wait
[[ $(find "$home" -type f) == "$home/share/merlon/examples/mine.merlon" ]] || fail "not just the user's file is left"
[[ $(user_path) == "$path_before" ]] || fail 'PATH is not as it was'
[[ ! -e $shortcut && ! $(registry "$entry" DisplayName)$(registry 'Software\Classes\.merlon') ]] || fail 'Windows still knows Merlon'
[[ -s $settings && -s salle.merlon ]] || fail "the user's files are gone"
echo 'The installer installs, works and goes.'
