# shellcheck shell=bash
# Completion for gdgate. In ~/.bashrc:  eval "$(gdgate completion bash)"
_gdgate() {
  local current=$2 extra word
  COMPREPLY=()
  {
    read -r extra
    while IFS=$'\t' read -r word _; do COMPREPLY+=("$word"); done
  } < <(gdgate __complete "${COMP_WORDS[@]:1:COMP_CWORD-1}" "$current" 2>/dev/null)
  case $extra in
    files) compopt -o default 2>/dev/null ;;
    folders) compopt -o dirnames 2>/dev/null ;;
  esac
  return 0
}
complete -F _gdgate gdgate
