# Completion for gdgate:  gdgate completion fish > ~/.config/fish/completions/gdgate.fish
function __gdgate_complete
    set -l words (commandline -opc)
    set -e words[1]
    set -l current (commandline -ct)
    set -l answer (gdgate __complete $words "$current" 2>/dev/null)
    switch "$answer[1]"
        case files
            __fish_complete_path "$current"
        case folders
            __fish_complete_directories "$current"
        case nothing
            set -e answer[1]
            string join \n -- $answer
    end
end
complete -c gdgate -f -a '(__gdgate_complete)'
