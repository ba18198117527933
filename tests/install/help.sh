# shellcheck shell=bash
# The man page and the completions, in the real shells, agree with --help.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/lib/tmux.sh
. "$SOURCE_DIR/tests/lib/tmux.sh"
trap '[[ -v socket ]] && mux kill-server; rm -rf "$scratch"' EXIT
export HOME=$scratch/.home COMPLETIONS=$SOURCE_DIR/data/completions
unset ZDOTDIR INPUTRC XDG_CONFIG_HOME XDG_DATA_HOME
mkdir "$HOME" a-folder
touch a-file

words() {
    grep -oE -- "$1" | sort -u | paste -sd ' '
}
option='--[a-z][a-z-]+'
commands=$("$SMVIEW" --help | awk '$1 == "smview" && $2 ~ /^[a-z]/ { print $2 }' | words '.+')
kinds=$("$SMVIEW" explain 2>&1 | awk '/^  / { print $1 }' | words '.+')
check '--help lists commands, and explain its kinds' grep -E 'dump.*/.*spirv' <<<"$commands/$kinds"

# options [COMMAND]
options() {
    { "$SMVIEW" "$@" --help | grep -E '^ +-' && echo --help --version; } | words "$option"
}

MANWIDTH=500 man --warnings -l "$BUILD_DIR/doc/smview.1" 2>.warnings >.page
aside none 'the man page renders without warnings' "$(<.warnings)"
# tags SECTION INDENT: the lines there that start a paragraph.
tags() {
    sed -n "/^$1/,/^[A-Z]/p" .page | grep -E "^ {$2}[^ ]"
}
indent=$(awk '/^NAME/ { getline; print index($0, "s") - 1; exit }' .page)
same 'it has every option' "$(options)" "$(tags OPTIONS "$indent" | words "$option")"
same 'every command' "$commands" "$(tags COMMANDS "$indent" | awk '{ print $1 }' | words '.+')"
same 'and every kind' "$kinds" \
    "$(sed -n '/KIND is/,/^ *learn/p' .page | awk '$2 ~ /^[A-Z]+$/ && $1 ~ /^[a-z]/ { print $1 }' | words '.+')"

# offered LINE: what the shell lists for it, without descriptions. The "%" shows that it is done.
offered() {
    if [[ $shell == fish ]]; then
        fish --no-config -c "source \$COMPLETIONS/smview.fish; complete -C '$1'" | cut -f 1
        return
    fi
    mux send-keys C-u C-l \; send-keys -l -- "$1" \; send-keys C-t %
    until_shown "$1%"
    mux capture-pane -p | grep -v '^ready>' | sed 's/ -- .*//'
}

# offers LINE WORDS [PATTERN]: the pattern picks the words from the list.
offers() {
    same "$shell: '$1'" "$2" "$(offered "$1" | words "${3-[^ ]+}")"
}

cat >"$HOME/.bashrc" <<'END'
PS1='ready> '
bind 'set match-hidden-files off'
bind '"\C-t": possible-completions'
. "$COMPLETIONS/smview"
END
cat >"$HOME/.zshrc" <<'END'
PS1='ready> '
bindkey -e '^T' list-choices
fpath=($COMPLETIONS $fpath)
autoload -U compinit && compinit -u -D
END
for shell in bash zsh fish; do
    if ! command -v $shell >/dev/null; then
        echo "ok $((tests_run += 1)) # SKIP no $shell"
        continue
    fi
    if [[ $shell != fish ]]; then
        socket=$HOME/$shell.socket
        mux new-session -d -x 200 -y 60 $shell -i
        until_shown 'ready>'
    fi
    offers 'smview ' "a-file a-folder $commands" '\b(a-[a-z]+|[a-z]+)\b'
    offers 'smview --' "$(options)" "$option"
    for command in $commands; do
        offers "smview $command --" "$(options "$command")" "$option"
    done
    offers 'smview --json explain ' "$kinds"
    aside offers 'smview explain spirv ' 'a-file a-folder' '[a-z-]+'
    aside offers 'smview dump -f main ' 'a-file a-folder' '[a-z-]+'
    aside offers 'smview diff a-file ' 'a-file a-folder' '[a-z-]+'
    aside offers 'smview dump --source ' 'a-folder' '[a-z-]+'
    aside offers 'smview dump --arch ' 'arm arm64 x86_64'
    aside offers 'smview dump --format ' 'cangjie' '\bcangjie\b|a-file'
    aside offers 'smview dump --records=' 'auto stackmap statepoint' '\b[as][a-z]+'
    [[ $shell == fish ]] || mux kill-server
    unset socket
done

finish
