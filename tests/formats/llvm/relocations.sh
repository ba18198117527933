#!/bin/bash
# Every way in which real tools store a function's address or its lines, and what is said of the rest.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/formats/llvm/fixtures.sh
. "$SOURCE_DIR/tests/formats/llvm/fixtures.sh"

programs=$SOURCE_DIR/tests/programs

functions() {
    query '[.functions[] | .demangled, .address // empty] | join(" ")' "$1"
}

# symbols FILE NAME...: as `functions` should give them.
symbols() {
    local name
    for name in "${@:2}"; do
        llvm-nm-19 "$1" | sed -En "s/^0*([0-9a-f]+) [tTW] _?$name\$/$name 0x\1/p"
    done | xargs
}

has_lines() {
    local lines='["lib.x",4,5]'
    reads_dwarf || lines='[null,null,null]'
    same "$1" "$lines" "$(query '.functions[0] | [.file, .safepoints[].line]' "$2")"
}

# Enough neighbours for a packed table to group them.
{
    echo 'declare void @g()'
    printf 'define internal void @f%s() gc "statepoint-example" { call void @g() ret void }\n' {1..20}
} >many.ll
names=(first dup w f{1..20})

for arch in x86_64 aarch64; do
    triple=$arch-linux-gnu
    managed weak.o <"$programs/weak.ll"
    managed lines.o <"$programs/comdat.ll"
    managed many.o <many.ll
    for packing in android android+relr relr 'android -z rel'; do
        read -ra options <<<"--pack-dyn-relocs=$packing"
        ld.lld -shared -z notext "${options[@]}" lines.o weak.o many.o -o packed.so
        same "$arch, packed as $packing" "$(symbols packed.so "${names[@]}")" "$(functions packed.so)"
        llvm-objcopy-19 --strip-sections packed.so bare.so
        same "$arch, packed as $packing, without section headers" \
            "$(query '[.functions[] | .address, (.safepoints[] | .offset, .roots)]' packed.so)" \
            "$(query '[.functions[] | .address, (.safepoints[] | .offset, .roots)]' bare.so)"
    done
    ld.lld -shared -z notext --pack-dyn-relocs=android lines.o -o packed.so
    exits "$arch: a call is named through packed relocations" 0 '(call|bl) .*\<g\>' dump --disassemble packed.so

    managed crel.o -crel -function-sections <many.ll
    same "$arch CREL" "${names[*]:3}" "$(functions crel.o)"
    managed crel.o -crel <"$programs/comdat.ll"
    has_lines "$arch CREL: lines" crel.o
    exits "$arch CREL: calls" 0 '(call|bl) .*\<dup\>' dump --disassemble crel.o
    for version in 4 5; do
        managed wide.o -dwarf64 -dwarf-version=$version <"$programs/comdat.ll"
        has_lines "$arch DWARF64, version $version" wide.o
    done

    triple=$arch-windows-msvc
    managed weak.obj <"$programs/weak.ll"
    same "$arch: a COFF weak external" w "$(functions weak.obj)"
    llc-19 -mtriple "$triple" -filetype=obj -o g.obj <<<'define void @g() { ret void }'
    sed 's/^declare.*/&\ndefine void @other() { ret void }/' "$programs/weak.ll" | managed beside.obj
    for object in weak.obj beside.obj; do
        lld-link-19 -dll -noentry -debug:symtab -opt:noref $object g.obj -out:weak.dll
        same "$arch: and $object linked" w "$(functions weak.dll | cut -d ' ' -f 1)"
    done

    triple=${arch/aarch64/arm64}-apple-macos
    managed weak.o <"$programs/weak.ll"
    managed many.o <many.ll
    for fixups in -fixup_chains '-fixup_chains -flat_namespace' -no_fixup_chains; do
        read -ra options <<<"$fixups"
        ld64.lld-19 -arch "${triple%%-*}" -platform_version macos 13 13 -dylib "${options[@]}" \
            -undefined dynamic_lookup weak.o many.o -o weak.dylib
        same "$arch: a weak definition, $fixups" "$(symbols weak.dylib "${names[@]:2}")" "$(functions weak.dylib)"
    done
done

triple=x86_64-linux-gnu
managed lines.o <"$programs/comdat.ll"
ld.lld -shared -z notext lines.o -o lines.so
objcopy --compress-debug-sections=zlib-gnu lines.so gnu.so
has_lines "GNU's .zdebug sections" gnu.so

# said TITLE PATTERN FILE: by both commands, as no damage, and with the rows still there.
said() {
    exits "$1: dump" 0 "lines +cannot be read: $2" dump "$3"
    exits "$1: check" 0 "warning: lines cannot be read: $2.*unread-data" check "$3"
    same "$1: rows" 4 "$(query '[.functions[].safepoints[]] | length' "$3")"
}

if reads_dwarf; then
    llvm-objcopy-19 --compress-debug-sections=zstd lines.o zstd.o
    said "zstd in an object" '.*zstd' zstd.o
    llvm-objcopy-19 --compress-debug-sections=zlib lines.o zlib.o
    said "zlib in an object" 'the DWARF is compressed' zlib.o
    llvm-objcopy-19 --compress-debug-sections=zstd lines.so zstd.so
    # Newer versions of libelf unpack it.
    if [[ $(query '.functions[0].file' zstd.so) == null ]]; then
        said "zstd in a library" '.*zstd' zstd.so
    else
        has_lines "zstd in a library" zstd.so
    fi
    llvm-objcopy-19 --remove-section=.debug_info lines.so partial.so
    said "lines without units" 'the DWARF has no unit' partial.so
    sed 's/"Dwarf Version", i32 5/"CodeView", i32 1/' "$programs/comdat.ll" |
        triple=x86_64-windows-msvc managed codeview.obj
    said CodeView 'they are in CodeView' codeview.obj
else
    exits "a build without libdw says so" 0 'lines +cannot be read: .*libdw' dump lines.so
fi
llvm-objcopy-19 --strip-debug --add-gnu-debuglink=lines.o lines.so stripped.so
exits "a separate debug file is named as the reason" 0 'lines +cannot be read: .*separate' dump stripped.so

# section_at FILE NAME
section_at() {
    echo "0x$(llvm-readelf-19 -SW "$1" | sed 's/^.*\] //' | awk -v name="$2" '$1 == name { print $4 }')"
}

# unread TITLE PATTERN FILE
unread() {
    exits "$1: dump" 2 "its address and name cannot be read: $2" dump "$3"
    exits "$1: check" 1 "its address and name cannot be read: $2" check "$3"
    same "$1: rows" 4 "$(query '[.functions[].safepoints[]] | length' "$3" 2>/dev/null)"
}

# These three are changed by hand.
cp lines.o odd.o
poke odd.o $(($(section_at odd.o .rela.llvm_stackmaps) + 8)) c8
unread "an unknown relocation" 'its relocation is of type 200' odd.o
llvm-objcopy-19 --remove-section=.rela.llvm_stackmaps lines.o bare.o
unread "no relocation" 'no relocation of a known kind' bare.o
ld.lld -shared -z notext --pack-dyn-relocs=android lines.o -o packed.so
poke packed.so $(($(section_at packed.so .rela.dyn) + 3)) 33
unread "an unknown packing" 'no relocation of a known kind' packed.so

managed crel.o -crel <"$programs/weak.ll"
poke crel.o "$(section_at crel.o .crel.llvm_stackmaps)" 7c
exits "CREL that ends early" 2 'packed relocations are cut short' dump crel.o
poke crel.o "$(section_at crel.o .crel.llvm_stackmaps)" ffffff7f
exits "CREL with an impossible count" 2 'more than the file can need' dump crel.o

finish
