#compdef gdgate
# Completion for gdgate. In ~/.zshrc, after compinit:  source <(gdgate completion zsh)
_gdgate() {
  local -a answer candidates
  answer=("${(@f)$(gdgate __complete "${(@)words[2,CURRENT]}" 2>/dev/null)}")
  candidates=("${(@)${(@)answer[2,-1]/$'\t'/:}%:}")
  case $answer[1] in
    files) _files ;;
    folders) _files -/ ;;
    *) _describe gdgate candidates ;;
  esac
}
if [[ $funcstack[1] == _gdgate ]]; then _gdgate "$@"; else compdef _gdgate gdgate; fi
