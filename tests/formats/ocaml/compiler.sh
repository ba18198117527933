#!/bin/bash
# OCaml frame tables against the ocamlopt on PATH: its assembly, and its runtime's backtraces.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
if [[ $(ocamlopt -config-var architecture 2>/dev/null) != amd64 ]]; then
    echo "1..0 # SKIP no ocamlopt for x86-64"
    exit
fi
fixtures=$SOURCE_DIR/tests/formats/ocaml
version=$(ocamlopt -version)
IFS=. read -r major minor _ <<<"$version"
release=$((major * 100 + minor))

rows() { "$SMVIEW" dump --json "$1" | jq -r -f "$fixtures/rows.jq" | grep "^$2" | sort; }
ask() { "$SMVIEW" dump --json -f "$2" "$1" | jq -c ".functions[] | $3"; }

# assembly_rows FILE.s: the compiler's own account. -L keeps the labels of the return addresses.
assembly_rows() {
    as -L "$1" -o labels.o && nm -t d labels.o >labels &&
        awk -v ranges=$((release >= 502)) -f "$fixtures/frames.awk" labels "$1" | sort
}

cp "$fixtures/cart.ml" .
ocamlopt -c -S cart.ml
same "an object without -g" "$(assembly_rows cart.s)" "$(rows cart.o camlCart)"
mv cart.o plain.o

# Most installations export every symbol anyway, which is what a stripped program is read by.
ocamlopt -g -S -dstartup -ccopt -Wl,-E cart.ml -o cart
ocamlopt -a cart.cmx -o shop.cmxa
ocamlopt -shared cart.cmx -o cart.cmxs
strip cart -o stripped
expected=$(assembly_rows cart.s)
aside check "the assembly has descriptors" test "$(wc -l <<<"$expected")" -gt 20
for file in cart.o shop.a cart.cmxs cart stripped; do
    same "$file has the descriptors of the assembly" "$expected" "$(rows $file camlCart)"
    exits "$file passes check" 0 ' 0 errors, 0 warnings' check $file
done
same "the startup module" "$(assembly_rows cart.startup.s)" \
    "$(rows cart 'caml_\(program\|apply\|curry\|tuplify\|send\)')"

./cart >backtrace
"$SMVIEW" dump --json cart | jq -r '.functions[].safepoints[].debug[]? | split(" inlined in ")[]' >locations
aside same "the runtime walks five locations" 5 "$(wc -l <backtrace)"
none "each is among those read" "$(grep -vxFf locations backtrace)"

# Each function keeps one argument, and the code shows which register that is.
for i in {0..9}; do echo "let keep$i a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 = Some a$i"; done >keep.ml
ocamlopt -c -S keep.ml
same "registers are those that the code stores" \
    "$(sed -n 's/.*movq.%\([a-z0-9]*\), (%.*/\1/p' keep.s | head -n 10)" \
    "$("$SMVIEW" dump --json keep.o | jq -r '.functions[].safepoints[].roots[].register')"

same "labels" "Cart.(+!) Cart.entry Cart.leaf Cart.two__parts' Stdlib.List.map" \
    "$("$SMVIEW" dump --json cart | jq -r '.functions[].demangled' |
        grep -E '^Cart.(\(|two|entry|leaf)|List.map$' | sort | paste -sd' ')"
same "a leaf function has no map" '[null,[]]' "$(ask cart Cart.leaf '[.frame_size, .safepoints]')"
same "a handler adds 16 bytes to some rows" '[16]' \
    "$(ask cart Cart.guarded '[(.safepoints[].frame_size // empty) - .frame_size] | unique')"
exits "and their slots are named for both sizes" 0 '\[rsp\+16\]=\[rsp\+0\].*frame_size' \
    dump -f Cart.guarded cart
same "a raise" '["cart.ml",9]' \
    "$(ask cart Cart.label '[.file, (.safepoints[] | select(.kind == "raise").line)]')"
same "inlined code has its own file" '["cart.ml","stdlib.ml"]' \
    "$(ask cart 'Cart.(+!)' '[.file, (.safepoints[0] | .file // .source)]')"
polls='[]'
((release < 413)) || polls='["poll"]'
same "polls" "$polls" "$(ask cart Cart.count '[.safepoints[].kind] | unique')"
same "the callback sentinel" '["callback",[]]' \
    "$(ask cart caml_start_program '.safepoints[] | [.kind, .roots]')"
same "the version" "$version" "$("$SMVIEW" dump --json cart | jq -r '.overview[0].version')"

address=$(ask cart Cart.guarded .address | tr -d '"')
offset=$(ask cart Cart.guarded '.safepoints[0].offset')
exits "lookup by address" 0 'Cart\.guarded' lookup cart "$(printf 0x%x $((address + offset)))"
exits "lookup by name" 0 'roots \[rsp' lookup cart.o "Cart.guarded+$offset"
exits "lookup between rows" 1 'Cart\.guarded' lookup cart "Cart.guarded+$((offset + 1))"
exits "lookup by line" 0 'Cart\.label' lookup cart cart.ml:9
exits "lookup by a line of inlined code" 0 'Cart\.\(\+!\)' \
    lookup cart.o "stdlib.ml:$(ask cart 'Cart.(+!)' '.safepoints[0].line')"
exits "lookup at a function's last byte" 0 'Cart\.nth' \
    lookup cart "Cart.nth+$(ask cart Cart.nth '.safepoints[-1].offset')"
for frame in 'Raised at Cart.label in file "cart.ml", line 9, characters 17-32' \
    'Called from Cart.label in file "cart.ml", lines 9-10, characters 17-32' \
    'Raised by primitive operation at file "cart.ml", line 9, characters 17-32'; do
    exits "$frame" 0 'Cart\.label' lookup cart "$frame"
done
cat >fails.ml <<'END'
let[@inline never] stop x = if x > 0 then raise Exit; x
let[@inline] inner x = 1 + stop x
let[@inline never] outer x = 1 + inner x
let () = Printexc.record_backtrace true; print_int (outer 1)
END
ocamlopt -g fails.ml -o fails
./fails 2>trace
same "a real backtrace, whose inlined frame shares a row" \
    'safepoint Fails.stop 1,safepoint Fails.outer 2,safepoint Fails.entry 4' \
    "$("$SMVIEW" lookup --json fails <trace |
        jq -r '.results[] | "\(.verdict) \(.demangled) \(.safepoint.line)"' | uniq | paste -sd,)"
cat >spread.ml <<'END'
let[@inline never] stop x = if x > 0 then raise Exit; x
let[@inline] inner x = 1 + stop
    x
let[@inline never] outer x = (* past the columns that 5.2 packs in a word *) 1 + inner x
let () = Printexc.record_backtrace true; print_int (outer 1)
END
ocamlopt -g spread.ml -o spread
./spread 2>&1 | sed -En 's/.* ([^ ]+) in file "(.*)".*, lines? ([0-9]+).*, characters /\1|\2:\3|/p' >printed
aside same "every level of a call has the position that the runtime prints" \
    "$(paste -d'|' <(printf '%s\n' 0 0 1 0) printed | sort)" \
    "$("$BUILD_DIR/tests/lib/positions" spread | cut -d'|' -f2- | grep -Ff printed | sort -u)"
aside check "each block of an allocation starts a chain" test "$("$BUILD_DIR/tests/lib/positions" cart.o |
    grep '^Cart.label+.*|0|' | cut -d'|' -f1 | uniq -d | wc -l)" -ge 1
exits "code" 0 'call.*caml_call_gc' dump --disassemble -f Cart.label cart
same "stats counts every row" "$(rows cart.o camlCart | wc -l)" \
    "$("$SMVIEW" stats --json cart.o | jq .safepoints)"
exits "stats has the module as the package" 0 'Stdlib\.Printexc' stats cart
no_difference "diff finds a stripped copy equal" cart stripped
exits "diff finds what -g adds" 1 'Cart\.label' diff plain.o cart.o

mkdir moved
{ echo && cat cart.ml; } >moved/cart.ml
(cd moved && ocamlopt -g -c cart.ml)
no_difference "diff ignores lines that only moved" cart.o moved/cart.o
{ echo 'let z = 1' && sed 's/first ^ second/first ^ second ^ x/' cart.ml; } >moved/cart.ml
(cd moved && ocamlopt -g -c cart.ml)
same "diff pairs functions whose stamps changed, anonymous ones too" '[0,0,1]' \
    "$("$SMVIEW" diff --json cart.o moved/cart.o | jq -c '.counts | [.added, .removed, .changed]')"

exits "the compiler itself passes check" 0 ' 0 errors, 0 warnings in [0-9]{5} functions' \
    check "$(readlink -f "$(command -v ocamlopt.opt)")"
{
    echo 'let[@inline never] level0 x = Sys.opaque_identity x'
    for i in {1..400}; do echo "let[@inline always] level$i x = 1 + level$((i - 1)) x"; done
    echo "let all x = 0$(printf ' + level400 x%.0s' {1..40})"
} >deep.ml
ocamlopt -g -c deep.ml
exits "and a call that is inlined 400 deep" 0 ' 0 errors, 0 warnings' check deep.o
exits "so does its library" 0 ' 0 errors, 0 warnings in [0-9]{4} functions' \
    check "$(ocamlopt -where)/stdlib.a"

echo '{ local: *; };' >hide
ocamlopt -g cart.cmx -ccopt -Wl,--version-script=hide -o hidden
strip hidden -o bare
exits "stripping is named as the cause" 1 'native OCaml program, but stripping' dump bare
exits "the bytecode runtime is no such program" 1 'no stack maps' dump "$(command -v ocamlrun)"
strip -K caml_frametable hidden -o listed
same "caml_frametable alone leads to every descriptor" "$(rows cart caml | grep -c . | grep -vx 0)" \
    "$(rows listed caml_frametable | wc -l)"

cp cart future
grep -boaF "$version" cart | while IFS=: read -r at _; do poke future "$at" 39; done
exits "an unknown version is refused by name" 2 "compiled by OCaml 9\.$minor" dump future
finish
