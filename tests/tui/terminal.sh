#!/usr/bin/env bash
# The real program in a real terminal.
. "$SOURCE_DIR/tests/lib/tap.sh"
. "$SOURCE_DIR/tests/lib/tmux.sh"
trap 'mux kill-server 2>/dev/null; rm -rf "$scratch"' EXIT
cp "$BUILD_DIR/data/shop-x86_64.elf" shop
unset NO_COLOR

# browse ARGUMENTS [PREFIX]
browse() {
    run "${2-} bash -c 'echo \$\$ >pid; exec \"\$0\" $1' '$SMVIEW'; echo status=\$?"
    until_shown '1 Functions'
}

modes_are() {
    pane_says '#{alternate_on}#{mouse_any_flag}#{cursor_flag}#{keypad_cursor_flag}' "$1"
}

restored() {
    until_true modes_are 0010 && run 'stty -g >now; echo "st""ty done"' && until_shown 'stty done' &&
        cmp before now
}

ends_with() {
    until_shown "status=$1" && restored
}

colours() {
    mux capture-pane -p -e | grep -c '38;5;'
}

has_colours() {
    (($(colours) > 10))
}

open_shell 120 35
run 'stty -g >before'
check "it starts" browse shop
check "it takes the whole screen and the mouse" until_true modes_are 1101
check "it has colours" until_true has_colours
check "arrows move" after 'shop.Cart.total() +0x51' Up Up Right Down
check "Esc alone is a key" after '→ safepoints' Escape
mux send-keys -l $'\033[57;9q'
check "an unknown sequence does nothing, and a click selects" after 'shop.main() +0x22' -l $'\033[<0;8;10M\033[<0;8;10m'
check "the wheel moves" after 'shop.shipping(Int64) ·' -l $'\033[<64;6;9M'
check "y reaches the clipboard" after 'Copied' y
same "and the clipboard holds the name" 'shop.shipping(Int64)' "$(mux show-buffer)"

mux set-buffer $'noise q\n#1  0x000055555559e155 in _CN4shop4Cart5totalHv () at cart.cj:14\n'
mux paste-buffer -p
check "a paste is one query, not keys" until_shown 'shop.Cart.total() +0x51'
check "an arrow that arrives with a paste moves" after 'shop.Cart.total() +0x7c ·' \
    -l $'\033[200~shop.Cart.total+0x51\033[201~\033OB'
check "two pastes that arrive together are two queries" after 'shop.Cart.total() +0x2a ·' \
    -l $'\033[200~shop.main\033[201~\033[200~q\nshop.Cart.total+0x2a\033[201~'
check "and keys between two pastes keep their place" after 'shop.Cart.total() +0x51 ·' \
    -l $'\033[200~shop.main\033[201~:shop.Cart\033[200~.total+0x51\033[201~\r'

for size in 1:1 2:50 200:1 17:5 80:24; do
    mux resize-window -x "${size%:*}" -y "${size#*:}"
    mux send-keys Down Up
done
check "it follows a resize, even through 1×1" until_shown '3 Tables  4 Bits  5 Registers'

mux send-keys C-z
check "Ctrl-Z stops it" until_shown Stopped
also check "and restores the terminal" restored
mux resize-window -x 130 -y 40
run 'fg; echo status=$?'
check "fg resumes it at the new size" until_shown '─ 5 Registers and frame'
check "with its keys" after 'shop.Cart.total() +0x7c' Down
mux send-keys q
also check "q ends it with 0 and restores the terminal" ends_with 0

check "it starts again" browse shop
mux send-keys C-c
also check "Ctrl-C ends it" until_true is_gone
also check "and restores the terminal" restored
browse shop
kill -TERM "$(<pid)"
check "so does SIGTERM" ends_with 143

check "it starts with NO_COLOR" browse shop NO_COLOR=1
also same "which leaves no colour" 0 "$(colours)"
after status=0 q
check "it starts with LC_ALL=C" browse shop LC_ALL=C
also same "which leaves only ASCII" 0 "$(mux capture-pane -p | LC_ALL=C grep -c '[^ -~]')"
after status=0 q
browse shop 'echo cart.cj:14 |'
check "a trace can be piped in" until_shown 'shop.Cart.total() +0x51'
after status=0 q
browse '- <shop'
check "so can the file" after 'shop.Item.charge(' Up
after status=0 q
run "TERM=dumb '$SMVIEW' shop; echo status=\$?"
check "a dumb terminal is refused" ends_with 2

browse '--at Cart.total+0x51 shop'
cp shop rebuilt
mv rebuilt shop
check "a replaced file is noticed" until_shown 'The file was replaced'
after '+0x7c is a safepoint' : Cart.total+0x7c Enter
check "and stays so after other news" until_shown 'The file was replaced'
after '+0x51 is a safepoint' : Cart.total+0x51 Enter
check "R reads it again" after 'has been read again' R
also check "and takes the warning away" until_true is_hidden 'was replaced'
: >shop
check "a truncated file is noticed" until_shown 'changed on disk'
check "and cannot be read yet" after 'It cannot be read again' Down R
cat "$BUILD_DIR/data/shop-x86_64.elf" >shop
check "once it is whole, R returns to the same row" after 'shop.Cart.total() +0x51' R
check "in a prompt, R is a letter" after 'go to R' : R
after 'q close' C-u Enter '?'
check "on a page it reads the file" after 'has been read again' R
after 'read on' d
check "and while stepping" after 'has been read again' R
after 'from now on' : base=0x7f1200000000 Enter
after 'has been read again' R
total=$("$SMVIEW" dump --json -f Cart.total shop | jq -r '.functions[0].address')
check "a typed load base outlasts R" after '+0x7c is a safepoint' \
    : "$(printf '%#x' $((0x7f1200000000 + total + 0x7c)))" Enter
"$SMVIEW" dump --json shop | jq 'del(.functions[] | select(.name | test("total")))' |
    "$SMVIEW" build - -o shop
check "R says when the function is gone" after 'The selected function was not found' R
cat "$BUILD_DIR/data/shop-x86_64.elf" >shop
after status=0 q

printf '%s\n' '#1 0x55555559e155 in _CN4shop4Cart5totalHv () at shop/cart.cj:14' \
    '#2 0x55555559e25a in _CN4shop4mainHv ()' >trace.log
"$SMVIEW" dump --json shop | jq '.functions[].safepoints[] |= (select(.line == 14).line = 15)' |
    "$SMVIEW" build - -o stale
browse 'stale <trace.log'
check "a trace does not fit a stale build" until_shown 'mismatch'
cat shop >stale
until_shown 'changed on disk' >/dev/null
check "R holds it against the new one" after 'safepoint      shop.main()' R
after '· shop.main() +0x' n
after 'has been read again' R
check "and keeps to its frame" until_shown '· shop.main() +0x'
after status=0 q

"$SMVIEW" dump --json shop | jq 'del(.functions[0])' | "$SMVIEW" build - -o other
run "'$SMVIEW' diff shop other; echo status=\$?"
check "diff shows two files side by side" until_shown '1 removed'
cat shop >other
check "and notices when one changes" until_shown 'other changed on disk'
check "R compares them again" after 'The maps are the same' R

echo hunter2 >token
jq -n '{arch: "x86_64", functions: [{name: "f", file: "token", size: 9, frame_size: 8,
    safepoints: [{offset: 5, line: 1}]}]}' | "$SMVIEW" build - -o nosy
after status=0 q
browse nosy
check "lying beside the binary does not get a file shown" until_shown 'not shown: no source'
after status=0 q
browse '--source . nosy'
check "--source does" until_shown hunter2
after status=0 q

run "'$SMVIEW' learn"
check "learn lists its lessons" until_shown 'Bit order'
check "and plays one" after '9 Collector' Space
check "whose question takes letters" after 'answer: none' n n n n n o n e
check "and names a slip" after 'wrong sign' C-u 'rbp+32 rbp+40' Enter
after 'Right:' 'rbp-32 rbp-40' Enter
check "a pass is on disk at once" until_true grep -qs Why state/smview/lessons-passed
after 'Bit order' q
mux send-keys q

check "it starts with SIGHUP ignored" browse shop "trap '' HUP;"
mux kill-server
also check "and still ends when the terminal goes away" until_true is_gone
finish
