#!/usr/bin/env bash
# usage: run.sh FUZZ_BUILD MERLON_CLI SECONDS [TARGET...]. ./dev fuzz runs it.
# Findings go to tests/fuzz/findings, where the tests replay them; what has been learned stays in the build folder.
set -euo pipefail
here=$(realpath "$(dirname "$0")")
export build=$1 seconds=$3 here
mkdir -p "$here/findings"
"$here/seeds.py" "$2" "$build/corpus"

fuzz() {
    local status=0
    MERLON_FUZZ=$1 "$build/bin/fuzzer" "$build/corpus/$1" -max_total_time="$seconds" -max_len=16384 -timeout=60 -rss_limit_mb=4096 \
        -artifact_prefix="$here/findings/$1-" >"$build/$1.log" 2>&1 || status=1
    echo "$1: $(grep -E '^(Done|SUMMARY)' "$build/$1.log")"
    return $status
}
export -f fuzz
targets=("${@:4}")
((${#targets[@]})) || mapfile -t targets < <(ls "$build/corpus")
# shellcheck disable=SC2016
printf '%s\n' "${targets[@]}" | xargs -P "$(nproc)" -I{} bash -c 'fuzz "$1"' - {}
