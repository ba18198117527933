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

# until_true COMMAND...: tries until patience runs out. A screen may arrive in pieces, so every
# check that something is shown goes through this.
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

is_hidden() {
    ! is_shown "$1"
}

until_shown() {
    until_true is_shown "$1"
}

# after TEXT KEY...
after() {
    mux send-keys "${@:2}"
    until_shown "$1"
}

# Whether the process that the file "pid" names has ended.
is_gone() {
    ! grep -qs '^State:.[^Z]' "/proc/$(<pid)/status"
}

# pane_says FORMAT VALUE
pane_says() {
    [[ $(mux display -p "$1") == "$2" ]]
}

# run COMMAND: types it once no browser is left to take the keys. It returns when the shell has
# cleared the screen and set the title, so that no check sees the last command's output.
run() {
    runs=$((${runs-0} + 1))
    until_true pane_says '#{alternate_on}' 0 &&
        mux send-keys -l -- "clear; printf '\\e]2;$runs\\a'; $1" &&
        mux send-keys Enter &&
        until_true pane_says '#{pane_title}' "$runs"
}
