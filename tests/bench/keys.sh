# shellcheck shell=bash
# What the benchmark types, in the form that terminal.c reads. Each script ends where q quits.

up='\eOA' down='\eOB' right='\eOC' left='\eOD' page_up='\e[5~' page_down='\e[6~'
home='\eOH' end='\eOF' enter='\r' escape='\e' backspace='\x7f' tab='\t'

# Each key waits until the browser is idle.
press() {
    printf '.%b\n' "$@"
}

# The key after each of these arrives during its work.
hurry() {
    printf '!%b\n' "$@"
}

repeat() {
    local i
    for ((i = 0; i < $1; i++)); do "${@:2}"; done
}

type_text() {
    local i
    for ((i = 0; i < ${#1}; i++)); do hurry "${1:i:1}"; done
}

move_about() {
    repeat 6 press "$down" "$page_down"
    press "$end" "$up" "$page_up" "$up" "$home" "$down"
}

keys_panes() {
    local pane
    for pane in 1 2 3 4 5 6 7; do
        press "$pane"
        move_about
        press z "$page_down" "$end" z "$right" "$right" "$left" "$left" . . ,
    done
    press 1
    repeat 7 press "$tab"
    press b b r r '?' "$page_down" q o q y
}

keys_filter() {
    local text
    for text in queuereader.get 'shop.media13 string' 'file:cartpool' has:derived uses:r12; do
        press /
        type_text "$text"
        press "$down" "$backspace" "$backspace" "$enter" "$down" "$escape"
    done
}

keys_order() {
    hurry s "$down" "$down" "$escape"
    repeat 4 press s "$down" S "$page_down" "$end"
    repeat 3 press t "$down" ' ' "$down" "$end" "$home"
    hurry t s "$down" "$down" "$down"
    press t t r r
}

keys_check() {
    hurry c 1
    repeat 20 hurry "$down"
    press "$escape"
}

# keys_go_to QUERY...
keys_go_to() {
    local query
    for query; do
        press :
        type_text "$query"
        press "$enter" "$down" '[' ']'
    done
}

keys_switch() {
    repeat 3 press "$down" "$up"
}

keys_names() {
    press / e "$escape" s
}

# keys_everything QUERY...: builds every index that the browser keeps.
keys_everything() {
    keys_names
    press t t t r r 6 1
    keys_go_to "$@"
    press c
}

# Sorted by rows or by size, the list starts with the functions that take longest.
keys_select_largest() {
    local pane
    press s s
    repeat 2 press "$down" "$down" "$up" "$up" "$page_down" "$home" s
    press s s s
    for pane in 2 3 6 7; do
        press "$pane" "$end" 1 "$down"
    done
}

keys_sort() {
    repeat 4 press s S
    press t t t
}

keys_findings() {
    press c n n
}

# The comparison of a file with itself starts and ends without a key.
keys_compare() {
    press ''
}
