# shellcheck shell=bash
# A private tmux server with one shell in it. The caller is in a folder of its own.
mux() {
    command tmux -u -S "$socket" -f /dev/null "$@"
}

# open_shell WIDTH HEIGHT
open_shell() {
    export XDG_STATE_HOME=$PWD/state
    socket=$(mktemp -u "$PWD/tmux-XXXX")
    mux start-server \; set -g status off \; set -s escape-time 0 \; set -s set-clipboard on \; \
        set -g default-terminal xterm-256color \; \
        new-session -d -x "$1" -y "$2" "env PS1='ready> ' HISTFILE= bash --norc --noprofile"
    until_shown 'ready>' >/dev/null
}

# until_true COMMAND...: tries until patience runs out.
until_true() {
    local try
    for ((try = 0; try < ${patience_ms:?} / 50; try++)); do
        "$@" && return
        sleep 0.05
    done
    mux capture-pane -p
    return 1
}

is_shown() {
    mux capture-pane -p | grep -qF -- "$1"
}

until_shown() {
    until_true is_shown "$1"
}

run() {
    mux send-keys -l -- "clear; $1"
    mux send-keys Enter
}
