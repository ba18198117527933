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
    press b B b B r r '#' '#' '#' A A 1 '?' "$page_down" q o q y
}

keys_filter() {
    local text
    for text in queuereader.get 'shop.media13 string' 'file:cartpool' has:derived 'roots>5'; do
        press /
        type_text "$text"
        press "$down" "$backspace" "$backspace" "$enter" "$down" "$escape"
    done
    press /
    type_text cals:grow
    press "$escape"
}

keys_order() {
    hurry s "$down" "$down" "$escape"
    repeat 5 press s "$down" S "$page_down" "$end"
    repeat 3 press t "$down" ' ' "$down" "$end" "$home"
    hurry t s "$down" "$down" "$down"
    press t t r r
}

keys_check() {
    hurry c 1
    repeat 20 hurry "$down"
    press "$escape"
}

keys_search() {
    local pane
    for pane in 2 3 6; do
        press "$pane" /
        type_text 'rbp-'
        press "$enter" n n N /
        type_text nowhere
        press "$escape"
    done
    press 2 s "$down" s "$page_down" s . '>' '>' '<' 1
}

keys_ask() {
    local terms
    keys_search
    for terms in 'roots>5' calls:grow; do
        press F
        type_text "$terms"
        hurry "$enter" 1 "$down" "$down"
        press 8 "$down" s "$down" "$page_down" s "$end" "$escape"
    done
    hurry C 1 "$down"
    press 8 "$down" "$escape" % "$page_down" "$end" q :
    type_text ma
    press "$tab" "$tab" "$escape"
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

# Ungrouped, and sorted by rows or by a size, the list starts with the functions that take longest.
keys_select_largest() {
    local pane
    press '' t t "$home" s s
    repeat 3 press "$down" "$down" "$up" "$up" "$page_down" "$home" s
    press s s s
    for pane in 2 3 6 7; do
        press "$pane" "$end" 1 "$down"
    done
}

keys_sort() {
    repeat 5 press s S
    press t t t
}

keys_findings() {
    press c n n
}

# The comparison of a file with itself starts and ends without a key.
keys_compare() {
    press ''
}
