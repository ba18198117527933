# shellcheck shell=bash
# worksheet: each key is held against the decoder, and each form against the key.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
data=$BUILD_DIR/data

# differences EXERCISE ARCH: what the decoder reads otherwise in the file "map".
differences() {
    local bare=(--raw --target "$2-linux" --stack-pointers "$(jq -r 'if .stack_pointer_columns then "yes" else "no" end' <<<"$1")")
    "$SMVIEW" dump --json "${bare[@]}" map >dump.json && "$SMVIEW" fields --json "${bare[@]}" map >fields.json &&
        jq -r --slurpfile dump dump.json --slurpfile fields fields.json -f "$SOURCE_DIR/tests/cli/worksheet.jq" <<<"$1" 2>&1 ||
        echo 'it does not decode'
}

# The slot entries that the text and its figures show have the decoder's bits.
shows_decoded_bits() {
    jq -r 'def digits: . as $f | [range(.width) | ($f.value / pow(2; .) | floor) % 2] | join("");
        [.fields[] | select(.path | test("^slot_table/[0-9]+/(base|bitmap)$"))] | _nwise(2)
        | select(length == 2) | "entry\(.[0].path | split("/")[1])\(.[0] | digits)\(.[1] | digits)"' fields.json |
        while read -r line; do tr -d ' ' <sheet.txt | grep -qx "$line" || echo "$line is not shown"; done
}

# key_faults ARGUMENT...: prints "KIND ok" for each exercise, or what is wrong with it.
key_faults() {
    local exercise arch kind bit faults
    "$SMVIEW" worksheet --json "$@" -o sheet.html >sheet.json && "$SMVIEW" worksheet "$@" >sheet.txt || return
    arch=$(jq -r .arch sheet.json)
    jq -r '.exercises[] | .kind, .map, .wrong_bit, tojson' sheet.json |
        while read -r kind && read -r hex && read -r bit && read -r exercise; do
            unhex "$hex" >map
            faults=$(differences "$exercise" "$arch")
            [[ $kind == @(encode|fault) ]] && shows_decoded_bits
            if [[ $kind == fault ]]; then
                [[ $faults == *'roots is'* ]] || echo "the fault changes no root: $faults"
                poke map $((bit / 8)) "$(printf %02x $((0x${hex:bit / 8 * 2:2} ^ 1 << bit % 8)))"
                faults=$(differences "$exercise" "$arch")
            fi
            echo "$kind ${faults:-ok}"
        done
    sed -n '/^Key: /,$p' sheet.txt >key.txt
    sed -n '/class="key"/,$p' sheet.html >key.html
    jq -r '.exercises[:3][] | select(.kind != "encode") | .table[] | del(.path)[]' sheet.json | while read -r answer; do
        grep -qF -- "$answer" key.txt && grep -qF -- "<td>$answer</td>" key.html || echo "a key lacks $answer"
    done
}

all=$(printf '%s ok\n' header entries rows encode fault)
for seed in 0 1 2 3 18446744073709551615; do
    same "the key of seed $seed is the decoder's" "$all" "$(key_faults --seed $seed)"
done
also check 'the HTML is well-formed' xmllint --noout sheet.html
also none 'and needs no other file' "$(grep -oE 'src=|href=|url\(|@import|<script' sheet.html)"
also none 'no answer stands before the key' "$(sed '/class="key"/,$d' sheet.html | sed -n '/<table class="blank"/,/<\/table>/p' | grep '<td>[^<]')"
also none 'the text fits 80 columns' "$(sed '/^Key: /,$d' sheet.txt | grep -E '^.{81}')"
same 'that of a function too' "$all" "$(key_faults --seed 1 "$data/shop-x86_64.elf" Cart.add)"
also holds 'whose own bits are asked about' '.function == "shop.Cart.add(shop.Item)" and
    [.exercises[].made_up] == [false, false, false, true, true]' sheet.json
same 'and with run-length bitmaps' "$all" "$(key_faults --seed 1 "$data/mail-aarch64.elf" -f Message.render)"
also check 'which get their rule' grep -q 'groups of 31' sheet.txt
same 'and on Arm, for a function that the seed picks' "$all" "$(key_faults --seed 4 "$data/meter-arm.elf")"

# A function with rows enough for every exercise, and a name that is markup and an escape sequence.
jq -n '{arch: "x86_64", stack_pointer_columns: false, functions: [{name: "<script>\u001b[2J&\"", frame_size: 200,
    safepoints: [range(9) | {offset: (8 + 8 * .), line: (1 + .), roots: [{register: "rbx"}, {base: "rbp", offset: (-24 - 8 * .)}]}]}]}' |
    "$SMVIEW" build - -o named
same 'a function with many rows has them in all exercises' "$all" "$(key_faults --seed 1 named)"
also holds 'none of which is made up' '[.exercises[].made_up] | any | not' sheet.json
also check 'its name stays text in HTML' grep -qF '<h1>The stack map of &lt;script&gt;\x1b[2J&amp;"</h1>' sheet.html
also check 'and in a terminal' grep -qF 'of <script>\x1b[2J&"' sheet.txt

# Real compiler output, whose answers are those of `dump`.
for sample in 'go [rsp+16] [rsp+24]' 'llvm [rsp+16] [rsp+8]' 'ocaml [rsp+0] [rsp+8]'; do
    "$SMVIEW" worksheet --seed 1 --json "$data/pair-${sample%% *}.elf" pair >other.json
    same "${sample%% *}: its entries are asked about" "${sample#* }" \
        "$(jq -r '[.exercises[1].table[].names | select(test("48") | not)] | unique | join(" ")' other.json)"
    "$SMVIEW" fields --json "$data/pair-${sample%% *}.elf" pair >fields.json
    # shellcheck disable=SC2016 # jq expands it
    also holds 'and its numbers are the fields' --slurpfile all fields.json '.exercises[0].table | length > 2 and
        all(. as $row | any($all[0].fields[]; .path == $row.path and (.value | tostring) == $row.number))' other.json
done
for seed in {1..30}; do
    "$SMVIEW" worksheet --seed "$seed" "$data/pair-go.elf" pair | grep -E '^  [a-z].*___' | sort | uniq -c
done >blanks.txt
same 'no two blanks of a sheet have one title' 1 "$(awk '{ print $1 }' blanks.txt | sort -u)"

# prose ARGUMENT...: the exercises, without the key, on one line.
prose() {
    "$SMVIEW" worksheet --seed 1 "$@" | sed '/^Key: /,$d' | tr -s ' \n' ' '
}
check "a sheet says how OCaml's roots are read" grep -q '2n + 1, is register n.* Register 0 is rax, 1 is rbx, 2 is rdi' <(prose "$data/pair-ocaml.elf" three)
check "and LLVM's locations" grep -q 'Kind 1 is the register.* Register 7 is rsp' <(prose "$data/pair-llvm.elf")
check "and Cangjie's stack pointers" grep -q 'give its stack pointers' <(prose "$data/shop-x86_64.elf" Cart.add)

same 'a seed repeats its sheet' "$("$SMVIEW" worksheet --seed 5)" "$("$SMVIEW" worksheet --seed=5)"
also check 'another gives another' test "$("$SMVIEW" worksheet --seed 5 | tail)" != "$("$SMVIEW" worksheet --seed 6 | tail)"
"$SMVIEW" worksheet >unseeded.txt
same 'without one, the sheet names its own' "$(<unseeded.txt)" \
    "$("$SMVIEW" worksheet --seed "$(grep -om1 'seed [0-9]*' unseeded.txt | cut -c6-)")"
same 'the locale does not change the HTML' "$("$SMVIEW" worksheet --seed 5 -o -)" "$(LC_ALL=C "$SMVIEW" worksheet --seed 5 -o -)"
exits 'a seed is a number' 2 "takes a whole number.*not '-1'" worksheet --seed -1
exits 'a function without a map is a sound no' 1 'has no map' worksheet "$data/shop-x86_64.elf" 'cj_entry$'
exits 'one without rows still has a header' 0 '1. Decode the first bytes' worksheet "$data/shop-x86_64.elf" shipping
exits 'namesakes are listed' 2 'names 2 functions' worksheet "$data/mail-aarch64.elf" ArrayList.add
cp "$data/pair-llvm.elf" program
exits 'the open file is not written over' 2 'cannot write' worksheet program -o program
exits 'nor is another program' 2 'cannot write' worksheet -o program
also check 'which is as it was' cmp program "$data/pair-llvm.elf"
exits 'nor a file that build wrote' 2 'it is no worksheet' worksheet -o named
echo 'my notes' >notes.html
exits 'nor any text but a worksheet' 2 'it is no worksheet.*--force' worksheet -o notes.html
"$SMVIEW" worksheet --force -o notes.html && "$SMVIEW" worksheet --seed 9 -o notes.html
check 'unless by force; and a worksheet is' grep -q 'seed 9' notes.html
exits 'HTML does not pass for PDF' 2 'a worksheet is HTML' worksheet -o sheet.pdf
finish
