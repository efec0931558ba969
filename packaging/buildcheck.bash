# shellcheck shell=bash

_buildcheck_listed() { buildcheck list "$1" 2>/dev/null | cut -d ' ' -f 1; }

_buildcheck() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} before=" ${COMP_WORDS[*]:1:COMP_CWORD-1} " choices=
  # With no choices, bash completes file names.
  [[ $before != *" -- "* ]] || return 0
  case $previous in
    --target) choices=$(_buildcheck_listed targets) ;;
    --only | --skip | explain) choices=$(_buildcheck_listed checks) ;;
    --format) choices="text json markdown junit prometheus github" ;;
    --scope) choices="host image" ;;
    --color) choices="auto always never" ;;
    list) choices="targets checks symptoms" ;;
    *) if [[ $current == -* ]]; then
      choices="--target --source --build-jobs --gpu --trust-source --timeout --config --replay --only --skip --scope --plugin
        --no-cache --rehearse --rehearse-time --strict --format --json --write --record --with-files
        --label --redact --verbose --quiet --brief --color --help --version"
      case $before in
        *" init "*) choices="--target --source --gpu --strict --hook --github --gitlab --force" ;;
        *" plan "*) choices+=" --output --tune --bazelrc" ;;
        *" run "*) choices+=" --force --log" ;;
        *" dashboard "*) choices="--output --max-age" ;;
        *" list "*) choices="--markdown" ;;
      esac
    elif ((COMP_CWORD == 1)); then
      choices="init plan run releases explain dashboard diff list"
    fi ;;
  esac
  mapfile -t COMPREPLY < <(
    compgen -W "$choices" -- "$current"
    [[ $previous != explain ]] || compgen -f -- "$current"
  )
}

complete -o default -F _buildcheck buildcheck
