#!/bin/bash
# LLVM's own output in every container, against what llvm-readobj says of it.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/formats/llvm/fixtures.sh
. "$SOURCE_DIR/tests/formats/llvm/fixtures.sh"

# llvm-readobj reads only the first table of a linked file, so it is asked about each object.
account() {
    local name kind
    for name in "${@:2}"; do
        kind=statepoint
        if [[ $name == patch ]]; then kind=plain; fi
        llvm-readobj --stackmap "$name.o" |
            jq -RncS --arg arch "$1" --arg kind $kind -f "$SOURCE_DIR/tests/formats/llvm/readobj.jq"
    done
}

records() {
    query '.functions[] | {frame_size, safepoints: (.safepoints | map(del(.line, .file, .record)
        | with_entries(select(.value != []))))}' "$1" | jq -cS .
}

names='interior deopt empty kinds patched dynamic nulls own_slot vector'
lines='["gc.src","/project",[11,2,"field.src"]] ["gc.src","/project",[21]] ["gc.src","/project",[31]]'
reads_dwarf || lines='[null,null,[null,null]] [null,null,[null]] [null,null,[null]]'

has_lines() {
    same "$1: lines" "$lines" "$(query '.functions[:3][]
        | [.file, .directory, [.safepoints[] | .line, .file // empty]]' "$2" | paste -sd ' ')"
}

# whole TITLE FILE: it holds gc.o, patch.o and explicit.o, whose account is in $expected.
whole() {
    same "$1: records" "$expected" "$(records "$2")"
    same "$1: names" "$names" "$(query '[.functions[].demangled] | join(" ")' "$2")"
    exits "$1: check" 0 '0 errors, 0 warnings in 9 functions, 11 safepoints' check "$2"
}

located() {
    same "$1: addresses" \
        "$(for name in $names; do llvm-nm "$2" | sed -En "s/^0*([0-9a-f]+) [tT] _?$name\$/0x\1/p"; done)" \
        "$(query '.functions[].address' "$2")"
}

# objects ARCH TRIPLE [OPTION...]
objects() {
    local title=${*:2}
    compile "${@:2}"
    expected=$(account "$1" gc patch explicit)
    aside same "$title: llvm-readobj lists nine functions" 9 "$(wc -l <<<"$expected")"
    same "$title: object" "$(account "$1" gc)" "$(records gc.o)"
    has_lines "$title object" gc.o
    rm -f all.a
    llvm-ar rc all.a gc.o patch.o explicit.o runtime.o
    whole "$title archive" all.a
}

# linked TITLE LINKER...: the linker is to write the file `linked`.
linked() {
    rm -f linked
    aside check "$1: links" "${@:2}" gc.o patch.o explicit.o runtime.o
    whole "$1" linked
    located "$1" linked
}

for arch in x86_64 aarch64; do
    objects $arch $arch-linux-gnu -function-sections -dwarf-version=5
    objects $arch $arch-linux-gnu
    # The section is read-only, yet holds addresses.
    for how in -static -pie -shared '-shared --compress-debug-sections=zlib'; do
        read -ra options <<<"$how"
        linked "$arch lld $how" ld.lld -z notext -e unmanaged -o linked "${options[@]}"
        has_lines "$arch lld $how" linked
        if [[ $arch == "$(uname -m)" ]]; then
            linked "$arch GNU ld $how" ld.bfd -z notext -e unmanaged -o linked "${options[@]}"
            has_lines "$arch GNU ld $how" linked
        fi
    done
    llvm-strip linked
    same "$arch stripped: exported names stay" "${names/empty/}" \
        "$(query '[.functions[].name] | join(" ")' linked)"
    ld.lld -r gc.o patch.o explicit.o -o joined.o
    whole "$arch ld -r" joined.o

    cpu=${arch/aarch64/arm64}
    objects $arch "$cpu-apple-macos"
    exits "$cpu Mach-O object: calls are named" 0 '(call|bl) .*collect' dump --disassemble gc.o
    linked "$cpu Mach-O" ld64.lld -arch "$cpu" -platform_version macos 11 11 -dylib -o linked

    # For an MSVC target, LLVM 14 leaves the maps out of a module that uses floating point.
    objects $arch $arch-windows-gnu
    linked "$arch PE" lld-link -dll -noentry -debug:dwarf -out:linked
    has_lines "$arch PE" linked
    lld-link -dll -noentry -export:deopt -out:bare.dll gc.o patch.o explicit.o runtime.o
    same "$arch PE without symbols: records" "$expected" "$(records bare.dll)"
    same "$arch PE without symbols: section and export" '.llvm_st deopt' \
        "$(query '"\(.overview[0].tables[0].section) \(.functions[1].name)"' bare.dll)"
done

objects x86_64 x86_64-linux-gnu -max-registers-for-gc-values=4 -fixup-allow-gcptr-in-csr
same "references can stay in registers" '[["register"],["register"]]' \
    "$(query '.functions[0].safepoints[0] | [.roots[0], .derived[0].location | keys]' gc.o)"

finish
