#!/bin/bash
# Weak and COMDAT functions: only the records of the copy that a real linker kept are safepoints.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/formats/llvm/fixtures.sh
. "$SOURCE_DIR/tests/formats/llvm/fixtures.sh"

programs=$SOURCE_DIR/tests/programs

# map NAME FILE: every function of that name.
map() {
    query "[.functions[] | select(.demangled == \"$1\") | [.frame_size, (.safepoints[] | .offset, .roots)]]" "$2"
}

# link_with LINKER OBJECT...: writes the library `linked`.
link_with() {
    rm -f linked
    case $1 in
    lld-link) lld-link-19 -dll -noentry -debug:symtab -out:linked "${@:2}" ;;
    ld64) ld64.lld-19 -arch "${triple%%-*}" -platform_version macos 13 13 -dylib -o linked "${@:2}" ;;
    *) $1 -shared -z notext -o linked "${@:2}" 2>/dev/null ;;
    esac
}

# keeps TITLE NAME KEPT LINKER OBJECT...
keeps() {
    link_with "${@:4}" callee.o
    same "$triple $4: $1" "$(map "$2" "$3")" "$(map "$2" linked)"
}

strong='declare void @g()
define ptr addrspace(1) @w(ptr addrspace(1) %p) gc "statepoint-example" {
  call void @g()
  call void @g()
  ret ptr addrspace(1) %p
}'

for triple in {x86_64,aarch64}-{linux-gnu,windows-gnu} {x86_64,arm64}-apple-macos; do
    without=
    case $triple in
    *windows*) linkers=(lld-link) ;;
    *apple*) linkers=(ld64) without='/^.dup = comdat/d; s/ comdat / /' ;;
    "$(uname -m)"-*) linkers=(ld.lld ld.bfd ld.gold 'ld.lld --icf=all') ;;
    *) linkers=(ld.lld) ;;
    esac
    managed callee.o <<<'define void @g() { ret void }'
    sed "$without" "$programs/comdat.ll" | managed fast.o
    sed "$without; s/@first/@twin/" "$programs/comdat.ll" | managed twin.o
    sed "$without; s/@first/@second/" "$programs/comdat.ll" | managed slow.o -O0 -frame-pointer=all
    managed weak.o <"$programs/weak.ll"
    managed strong.o <<<"$strong"
    managed unmanaged.o <<<'define ptr @w(ptr %p) { ret ptr %p }'
    for linker in "${linkers[@]}"; do
        keeps "the first copy" dup fast.o "$linker" fast.o slow.o twin.o
        exits "$triple $linker: nothing to find" 0 ' 0 errors, 0 warnings' check linked
        keeps "the first copy, in the other order" dup slow.o "$linker" slow.o fast.o
        keeps "a strong definition after a weak one" w strong.o "$linker" weak.o strong.o
        keeps "and before it" w strong.o "$linker" strong.o weak.o
        keeps "a definition without maps" w fast.o "$linker" weak.o unmanaged.o fast.o
    done
done

triple=x86_64-linux-gnu
managed fast.o <"$programs/comdat.ll"
sed s/@first/@second/ "$programs/comdat.ll" | managed slow.o -O0 -frame-pointer=all
ld.lld -r fast.o slow.o -o joined.o
same "ld -r discards copies too" "$(map dup fast.o)" "$(map dup joined.o)"
exits "the overview counts them" 0 'left out +the records of 1 function that the linker discarded' dump joined.o

# A function that is local to the discarded group is left with the address 0.
for name in first second; do
    # shellcheck disable=SC2016 # LLVM's own dollar
    echo 'define internal void @inner() comdat($dup) gc "statepoint-example" { call void @g() ret void }' |
        cat "$programs/comdat.ll" - | sed "s/@first/@$name/" | triple=$(uname -m)-linux-gnu managed $name.o
done
for linker in ld.lld ld.bfd ld.gold; do
    link_with $linker --noinhibit-exec first.o second.o
    exits "$linker: a discarded local function" 0 ' 0 errors, 0 warnings in 4 functions' check linked
done

# The same instructions: only the records differ.
sed 's/@g()$/@g() ["deopt"(i32 1)]/; s/^declare.*/declare void @g()/' "$programs/weak.ll" | managed weak.o
sed 's/define weak/define/' "$programs/weak.ll" | managed strong.o
link_with ld.lld weak.o strong.o
exits "copies that the code cannot tell apart are said" 0 'warning: copies cannot be told apart' check linked
same "and both stay" 2 "$(query '.functions | length' linked)"

link_with ld.lld strong.o
poke linked $(($(table_at linked) + 16 + 24 + 8)) 7f
exits "a damaged offset does not pass for a discarded copy" 1 'pc-past-end' check linked

finish
