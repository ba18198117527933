#!/bin/bash
# `verify` on what LLVM, OCaml and Go compile: sound as it is, and caught once a map is edited.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/verify/fixtures.sh
. "$SOURCE_DIR/tests/verify/fixtures.sh"
# shellcheck source=tests/verify/programs.sh
. "$SOURCE_DIR/tests/verify/programs.sh"
if ! command -v llc-19 >/dev/null || ! command -v ocamlopt >/dev/null; then
    echo '1..0 # SKIP it needs LLVM 19 and OCaml'
    exit
fi
go_programs
go_library_programs
llvm_programs
ocaml_programs

# passes FILE [OPTION...]: with no function skipped.
passes() {
    exits "$* is sound" 0 ': 0 errors, 0 warnings in .*; 0 functions skipped, '"${unjudged-0} " \
        verify "$@"
}

# round_trip FILE [OPTION...]
round_trip() {
    same "$*: an untouched dump changes nothing" "$("$SMVIEW" verify "$@")" \
        "$("$SMVIEW" dump --json "$@" | "$SMVIEW" verify --maps - "$@")"
}

# row_after FILE FUNCTION CALLEE: sets $row and $offset to those of its first such call.
row_after() {
    # shellcheck disable=SC2016 # jq's variables
    read -r row offset < <("$SMVIEW" dump --json --disassemble -f "$2" "$1" |
        jq -r --arg callee "$3" '.functions[0]
            | [.instructions[] | select(.call and (.target // "" | test($callee))) | .offset + (.bytes | length / 2)][0] as $at
            | "\(.safepoints | map(.offset) | index($at)) \($at)"')
}

# misses WHAT FILE FUNCTION CALLEE: once that call's row is emptied, roots are missed there alone.
misses() {
    row_after "${@:2}"
    same "$2: a root is missed $1" "missing-root $offset" \
        "$(edited "$2" "$3" ".safepoints[${row:-0}] += {roots: [], derived: []}" |
            grep -v ^status | cut -d ' ' -f 1,2 | uniq)"
}

# blames FILE FUNCTION CALLEE SLOT: the slot holds no reference at that call.
blames() {
    row_after "${@:1:3}"
    same "$1: an added slot is bogus" "bogus-root $offset [$sp+$4]" \
        "$(edited "$1" "$2" ".safepoints[${row:-0}].roots += [{base: \"$sp\", offset: $4}]" | grep -v ^status)"
}

for arch in x86_64 aarch64; do
    sp=rsp
    [[ $arch == x86_64 ]] || sp=sp
    for style in "${llvm_styles[@]}"; do passes "llvm-$arch-$style.so"; done
    passes "llvm-$arch-O2.o"
    misses 'in a case of a jump table' "llvm-$arch-O2.so" run '^print'
    misses 'that only a landing pad uses' "llvm-$arch-O2.so" try '^evaluate'
    misses 'inside a landing pad' "llvm-$arch-O2.o" try '^print'
    misses 'in a register' "llvm-$arch-registers.so" quicksort '^compare'
    blames "llvm-$arch-O2.so" stamp '^read_clock' 0
done

# Its slot still holds what the call before was given.
row_after llvm-x86_64-cleaned.so join '^concat'
same 'a slot that is never read again is a warning' "$(printf '%s\n' 'bogus-root [rsp+24]' 'status 0')" \
    "$(edited llvm-x86_64-cleaned.so join ".safepoints[${row:-0}, ${row:-0} + 1].roots += [{base: \"rsp\", offset: 24}]" |
        sed 's/ [0-9]* \[/ [/')"

for arch in x86_64 aarch64; do
    opt-19 -passes=always-inline,rewrite-statepoints-for-gc "$SOURCE_DIR/tests/verify/llvm/quirks.ll" |
        llc-19 -O2 -frame-pointer=all -mtriple "$arch-linux-gnu" -filetype=obj -o "quirks-$arch.o"
    passes "quirks-$arch.o"
done
check 'the last has outlined code' grep -q OUTLINED_FUNCTION <("$SMVIEW" dump --disassemble quirks-aarch64.o)
check 'pushed arguments do not hide a wrong frame size' grep '^frame-mismatch' \
    <(edited quirks-x86_64.o pushes '.frame_size += 16')

round_trip llvm-x86_64-O2.o
misses 'where arguments are pushed' llvm-x86_64-O2.so catalogue '^record'

sp=rsp
passes cart.o
round_trip cart.o
for library in ocaml-cart "$(ocamlopt -where)/stdlib.a"; do
    exits "OCaml: so is the standard library in ${library##*/}" 0 ': 0 errors, 0 warnings in [0-9]{3,} functions' \
        verify "$library"
done
misses 'in OCaml' cart.o Cart.guarded ''
same 'OCaml: so is one that only a handler uses' "$(printf '%s\n' 'missing-root [rsp+24]' 'status 1')" \
    "$(edited cart.o Cart.guarded '.safepoints[1].roots -= [{base: "rsp", offset: 24}]' | sed 's/ [0-9]* \[/ [/')"
blames cart.o Cart.guarded '' 0
cat >siblings.ml <<'END'
let[@inline never] note x = ignore (Sys.opaque_identity (ref x))
let make (text : string) =
  let rec even n = note n; odd (n - 1)
  and odd n = if n <= 0 then text else even (n - 1) in
  even
END
ocamlopt -inline 0 -c siblings.ml
check "OCaml: the step to a sibling's closure makes no integer of it" grep '^missing-root' \
    <(edited siblings.o Siblings.even '.safepoints[0].roots = []')
check 'OCaml: a call that has lost its row misses roots' grep '^missing-root' \
    <(edited cart.o Cart.guarded 'del(.safepoints[0])')
check "OCaml: a row's own frame size can be edited" grep '^frame-mismatch [0-9]' \
    <(edited cart.o Cart.guarded '.safepoints[1].frame_size += 16')

for arch in amd64 arm64; do
    sp=rsp
    [[ $arch == amd64 ]] || sp=sp
    # The collector never uses a row at a call of duffcopy.
    unjudged=1 passes go-$arch -f main.unload
    for function in main.stack main.tare; do passes go-$arch -f $function; done
    exits "Go's library is sound on $arch" 0 ': 0 errors, 0 warnings in [0-9]{3,} functions' verify wharf-$arch
    misses 'in Go' go-$arch main.stack weigh
    blames go-$arch main.stack weigh 16
done
round_trip go-amd64 -f main.tare
check "Go: a row's sp_delta can be edited" grep '^frame-mismatch [0-9]' \
    <(edited go-amd64 main.stack '.safepoints[0].sp_delta = 64')

finish
