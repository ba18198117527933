#!/bin/bash
# What lies at an address, and what a library calls itself: LLVM's own output in every container.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/formats/llvm/fixtures.sh
. "$SOURCE_DIR/tests/formats/llvm/fixtures.sh"

ask() {
    "$BUILD_DIR/tests/image/ask" "$@"
}

# symbol FILE NAME [OFFSET]
symbol() {
    printf '0x%x' $((16#$(llvm-nm "$1" | sed -En "s/ [tT] _?$2\$//p") + ${3-0}))
}

inlined='interior gc.src:11
field field.src:2 < interior gc.src:13'
reads_dwarf || inlined=

# positions TITLE FILE
positions() {
    local offsets
    mapfile -t offsets < <(query '.functions[0].safepoints[].offset' "$2" | xargs printf '%x\n')
    aside same "$1: an inlined call has its caller's position too" \
        "<$inlined>" "<$(ask "$2" row "${offsets[@]}")>"
}

for arch in x86_64 aarch64; do
    compile $arch-linux-gnu -dwarf-version=5 -function-sections
    positions "$arch ELF object" gc.o
    ld.lld -shared -z notext -soname libgc.so.1 --image-base=0x700000 -o elf gc.o
    positions "$arch ELF" elf
    aside same "$arch ELF: soname" libgc.so.1 "$(ask elf soname 0)"
    size=$(query '.functions[0].size' elf)
    aside same "$arch ELF: a symbol holds its first and last byte, and no data" 'interior interior none' \
        "$(ask elf around "$(symbol elf interior)" "$(symbol elf interior $((size - 1)))" 700000 | xargs)"
    table=$(table_at elf)
    aside same "$arch ELF: a file offset has an address, if it is loaded" \
        "$(printf '0x%x' "0x$(llvm-objdump -h elf | awk '$2 == ".llvm_stackmaps" { print $4 }')") none" \
        "$(ask elf offset "$(printf %x "$table")" "$(printf %x $(($(wc -c <elf) - 1)))" | xargs)"
    llvm-strip -o stripped elf
    aside same "$arch ELF: a stripped function is not its neighbour" none \
        "$(ask stripped around "$(symbol elf empty 1)")"
    ld.lld -shared -z notext -o nameless gc.o
    aside same "$arch ELF: no soname" none "$(ask nameless soname 0)"

    cpu=${arch/aarch64/arm64}
    compile "$cpu-apple-macos"
    positions "$cpu Mach-O object" gc.o
    ld64.lld -arch "$cpu" -platform_version macos 11 11 -dylib -install_name @rpath/libgc.dylib \
        -o macho gc.o runtime.o
    aside same "$cpu Mach-O: soname" libgc.dylib "$(ask macho soname 0)"
    aside same "$cpu Mach-O: the nearest symbol" _deopt "$(ask macho around "$(symbol macho deopt 9)")"

    compile $arch-windows-gnu
    positions "$arch COFF" gc.o
    lld-link -dll -noentry -debug:dwarf -export:deopt -out:gc.dll gc.o runtime.o
    positions "$arch PE" gc.dll
    aside same "$arch PE: soname" gc.dll "$(ask gc.dll soname 0)"
    aside same "$arch PE: the nearest symbol" deopt "$(ask gc.dll around "$(symbol gc.dll deopt 9)")"
done

finish
