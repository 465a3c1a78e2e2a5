# shellcheck shell=bash
# Completes merlon and merlon-cli from their own help, so it knows whatever they do.

_merlon() {
    local word=${COMP_WORDS[COMP_CWORD]} choices=
    COMPREPLY=()
    case $3 in
    --format) choices='doom hexen udmf' ;;
    --game) choices='merlon doom boom mbf21 heretic hexen gzdoom gzdoom-heretic gzdoom-hexen' ;;
    --shading) choices='flat gouraud pixel' ;;
    *)
        local command=()
        [[ $1 != *merlon-cli || $COMP_CWORD == 1 ]] || command=("${COMP_WORDS[1]}")
        if [[ $word == -* ]]; then
            choices=$("$1" "${command[@]}" --help 2>/dev/null | grep -E '^ +-' | grep -oE -- '--[a-z-]+')
        elif [[ $1 == *merlon-cli && $COMP_CWORD == 1 ]]; then
            choices=$("$1" --help | sed -n '/^Subcommands:/,$s/^  \([a-z]\+\) .*/\1/p')
        fi
        ;;
    esac
    [[ -z $choices ]] || mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _merlon merlon merlon-cli
