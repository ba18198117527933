#!/usr/bin/env bash
# In a real terminal, nothing loses the sandbox's edits, and saving them loses no file.
. "$SOURCE_DIR/tests/lib/tap.sh"
. "$SOURCE_DIR/tests/lib/tmux.sh"
trap 'mux kill-server 2>/dev/null; rm -rf "$scratch"' EXIT
cat "$BUILD_DIR/data/shop-x86_64.elf" >shop
cat "$BUILD_DIR/data/mail-aarch64.elf" >mail

# start ARGUMENTS [PREFIX]: inside a script, which a stray SIGINT would end.
start() {
    echo "bash -c 'echo \$\$ >pid; exec \"\$0\" $1' '$SMVIEW'; echo status=\$?" >script
    run "${2-} bash script"
}

# edit ROOT [PREFIX]
edit() {
    start '--with mail --at Cart.total+0x51 shop' "${2-}"
    until_shown '1 Functions' && after '1 edit' e + "root $1" Enter
}

save_as() {
    after "$2" w C-u "$1" Enter
}

kept_are() {
    [[ $(find state -type f 2>/dev/null | wc -l) == "$1" ]]
}

# is_kept ROOT: some recovery file has the edit.
is_kept() {
    local map
    for map in state/smview/*; do
        "$SMVIEW" dump --raw --target x86_64 --stack-pointers=yes "$map" | grep "+0x51 .* $1 " && return
    done
    return 1
}

open_shell 200 40
check "an edit is made" edit r15
after 'save as' w
mux send-keys C-c
also check "Ctrl-C cancels a prompt" until_true is_hidden 'save as'
check "and otherwise asks" after 'leave anyway?' C-c
after '1 edit' n

ln shop second-name
cp "$SMVIEW" program
echo old >locked
chmod 444 locked
mkfifo fifo
check "the open file is no target by another name" save_as second-name 'That is the open file'
check "nor is a module" save_as mail 'it is an open file'
check "nor a program" save_as program 'smview did not write'
printf '\0asm\1\0\0\0' >wasm
check "of any kind" save_as wasm 'Cannot write wasm'
check "nor a read-only file" save_as locked 'it is read-only'
check "nor the terminal" save_as /dev/fd/1 'it is a terminal'
check "a pipe without a reader is not waited for" save_as fifo 'nothing reads from that pipe'
save_as own.map Saved
after '2 edits' + 'root r12' Enter
check "a map that it saved may be replaced" save_as own.map 'overwrite it?'
after 'Nothing was written' n
check "edits can still be dropped" after '1 Functions' C-c y
after status=0 q
also check "and leave no recovery file" kept_are 0

edit r15
kill -TERM "$(<pid)"
check "SIGTERM still ends it" until_shown status=143
check "but keeps the edit" is_kept r15
same "in private" '700 600' "$(stat -c %a state/smview state/smview/* | xargs)"
start shop
until_shown '1 Functions'
also check "the next start names the file" until_shown "$(ls state/smview)"
command=$(mux capture-pane -p | tr '\n' ' ' | grep -o -- '--raw .*\.map')
after status=0 q
start "--at +0x51 $command"
check "with a command that opens it" until_shown 'r15'
after status=0 q

edit r14
check "also by a later run" save_as own.map 'overwrite it?'
check "which does replace it" after 'Saved own.map' y
save_as saved.json Saved
kill -HUP "$(<pid)"
until_true is_gone
check "saved edits are not kept" kept_are 1

run "'$SMVIEW' --at Cart.total+0x51 shop"
until_shown '1 Functions' && after '1 edit' e + 'root rcx' Enter
after Stopped C-z
run 'kill %1'
check "a suspended job that is killed keeps its edit" until_true is_kept rcx

"$SMVIEW" dump --json shop | jq '.functions[3].frame_size += 16' | "$SMVIEW" build - -o other
start 'diff shop other'
until_shown '1 changed' && after '1 Functions' Enter Enter
check "in a comparison, the other file is no target" after 'it is an open file' v C-u shop Enter
after '1 edit' e + 'root rdx' Enter
cat shop >other
until_shown 'changed on disk' && after status= q
check "and edits outlive a file that changes" kept_are 3

mkdir -p src/shop
seq -f 'line%g' 99 >src/shop/cart.cj
start '--source src --at Cart.total+0x51 shop'
until_shown '1 Functions' && after line1 6
check "a source file that was read is no target" after 'it is an open file' v C-u src/shop/cart.cj Enter
after status=0 q
cat "$SOURCE_DIR"/data/lessons/01*.lesson >my.lesson
start 'learn my.lesson'
until_shown 'q lessons'
check "nor is the lesson" after 'it is an open file' v C-u my.lesson Enter
after status=0 q q

edit r13
mux kill-server
until_true is_gone
check "a closed terminal keeps the edit" is_kept r13
open_shell 200 40
edit r11 "trap '' HUP;"
mux kill-server
until_true is_gone
check "even without SIGHUP" is_kept r11
check "and no recovery file replaced another" kept_are 5
finish
