#!/bin/bash
# Every container and layout gives the same functions. All files here are synthetic.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/image/fixtures.sh
. "$SOURCE_DIR/tests/image/fixtures.sh"

linux=x86_64-linux-gnu
windows=x86_64-pc-windows-gnu

for triple in $linux aarch64-linux-gnu armv7-linux-gnueabi; do
    arch=${triple%%-*}
    arch=${arch%v7}
    object "$arch.o" "$triple" named
    reads "$arch object" "$arch.o" "elf $arch"
    same "$arch object: a missing name comes from the symbol, and there is no address" \
        "_CN4shop3addHv null" "$(query '.functions[1] | "\(.name) \(.address)"' "$arch.o")"
    exits "$arch object: the version is read through a relocation" 0 '1\.0\.5' dump "$arch.o"

    link=-pie linked pie "$triple" 1.x
    reads "$arch PIE" pie "elf $arch"
    located "$arch PIE: addresses" pie
    llvm-objcopy --strip-sections pie bare
    reads "$arch without section headers" bare "elf $arch"
    located "$arch without section headers: addresses" bare pie
    exits "$arch without section headers: the loader's relocation gives the version" 0 '1\.0\.5' \
        dump bare
    for packing in android android+relr; do
        link="-pie --pack-dyn-relocs=$packing" linked packed "$triple" 1.x
        llvm-objcopy --strip-sections packed
        exits "$arch without section headers: so does one packed as $packing" 0 '1\.0\.5' dump packed
    done
    program "$triple" named | llvm-mc-19 -triple "$triple" -filetype obj --crel -o compact.o
    reads "$arch object with CREL" compact.o "elf $arch"
done

for style in gnu sysv; do
    link="-shared --hash-style=$style" linked library $linux 1.x
    llvm-objcopy --strip-sections library
    same "dynamic symbols are found through a $style hash table" _CN4shop3addHv \
        "$(query '.functions[1].name' library)"
done

thumb=yes linked thumb armv7-linux-gnueabi 1.x
located "the Thumb bit is no part of an address" thumb
same "a Thumb symbol names its function" _CN4shop3addHv "$(query '.functions[1].name' thumb)"

linked old $linux 0.x
reads "ELF with a 0.x header" old "elf x86_64"
exits "the overview names the generation" 0 '0\.4x to 0\.5x' dump old
linked named $linux named
reads "linked ELF with named sections" named "elf x86_64"
object old.o $linux named-0.x
reads "0.x ELF object" old.o "elf x86_64"
comdat=.cjmetadata.methodinfo.add object comdat.o $linux named
reads "descriptors in several sections" comdat.o "elf x86_64"

versions="1.0.3 1.0.3 1.0.5" linked mixed $linux 1.x
exits "each compiler is listed once" 0 ' 1\.0\.3, 1\.0\.5$' dump mixed
flags="1, 1, 0" linked four-columns $linux 1.x
same "the GC flags decide the columns" false "$(query .stack_pointer_columns four-columns 2>/dev/null)"

# Words that point at a descriptor by chance, before the real one.
decoy='.p2align 4; .long d0 - .; push %rbp' linked twin $linux 1.x
located "a symbol settles what looks like two starts" twin
decoy='.p2align 4; .long d0 - ., 0, d1 - .; push %rbp' linked chance $linux 1.x
llvm-strip -o stripped chance
located "without symbols the prologue and alignment settle it" stripped chance
decoy='.long d0 - .; nop' linked chance aarch64-linux-gnu 1.x
llvm-strip -o stripped chance
located "so does an AArch64 prologue" stripped chance

for layout in short-names "1.x .data" 1.x 0.x; do
    read -ra words <<<"$layout"
    link=/debug:dwarf linked full.exe $windows "${words[@]}"
    reads "PE, $layout" full.exe "pe x86_64"
    located "PE, $layout: addresses" full.exe
    linked stripped.exe $windows "${words[@]}"
    reads "stripped PE, $layout" stripped.exe "pe x86_64"
    located "stripped PE, $layout: addresses" stripped.exe full.exe
done
link="/dll /export:_CN4shop3addHv" linked shop.dll $windows short-names
reads "DLL" shop.dll "pe x86_64"
same "an export names its function" _CN4shop3addHv "$(query '.functions[1].name' shop.dll)"
same "Windows slots count from the frame address" fa \
    "$(query '.functions[0].safepoints[0].roots[1].base' shop.dll)"

for layout in short-names named named-0.x; do
    object shop.obj $windows $layout
    reads "COFF object, $layout" shop.obj "coff x86_64"
done
same "a COFF symbol names its function" _CN4shop3addHv "$(query '.functions[1].name' shop.obj)"

# An optional header of 16 bytes, made room for at the cost of the last section, which is empty.
extra='.section last, "d"' object optional.obj $windows named
count=$(($(number_at optional.obj 2) & 0xffff))
dd if=optional.obj bs=1 skip=20 count=$((count * 40 - 40)) status=none >table
dd if=table of=optional.obj bs=1 seek=36 conv=notrunc status=none
poke optional.obj 2 "$(printf %02x $((count - 1)))"
poke optional.obj 16 100000000b02
reads "COFF object with an optional header" optional.obj "coff x86_64"

# More than 16 bits can count.
many() {
    printf '%s\n' '.macro one' ".section s\\@,\"$1\"" .endm '.rept 66000' one .endr
}
decoy="$(many a; echo '.section .text.late,"ax"')" object many.o $linux named
reads "ELF object with extended section numbers" many.o "elf x86_64"
same "its symbols are found" _CN4shop3addHv "$(query '.functions[1].name' many.o)"
decoy="$(many d; echo .text; printf '%s\n' '.rept 66000' '.quad far' .endr)" \
    object many.obj $windows named
reads "big COFF object" many.obj "coff x86_64"
same "its symbols and last relocations are found" _CN4shop3addHv "$(query '.functions[1].name' many.obj)"

for pair in x86_64:x86_64 arm64:aarch64; do
    cpu=${pair%:*}
    linked "mac-$cpu" "$cpu-apple-macos" named
    reads "Mach-O $cpu" "mac-$cpu" "macho ${pair#*:}"
    located "Mach-O $cpu: addresses" "mac-$cpu"
done
same "Mach-O names keep their underscore" "__CN4shop5totalHv __CN4shop3addHv" \
    "$(query '[.functions[0, 1].name] | join(" ")' mac-arm64)"
# Only the next map offset or the table's end can show that a descriptor is short.
for number in 0 2; do
    short=$number link=-dylib linked short.dylib x86_64-apple-macos named
    reads "Mach-O library with a 28-byte descriptor ($number)" short.dylib "macho x86_64"
done

# The linker may be too old to write chained fixups, so another load command is made into theirs.
command=$(offset_of mac-arm64 '\x26\0\0\0\x10\0\0\0')
list=$(llvm-objdump -p mac-arm64 | awk '/__cjsdkversion/ { found = 1 } found && $1 == "offset" { print $2; exit }')
for fixup in 02:01001000 06:00001000; do
    cp mac-arm64 chained
    poke chained "$command" "3400008010000000$(little "$(wc -c <chained)")18000000"
    unhex "00000000080000000100000008000000000000000000${fixup%:*}00" >>chained
    poke chained $((list + 4)) "${fixup#*:}"
    exits "the version is read through a chained fixup of format ${fixup%:*}" 0 '1\.0\.5' dump chained
done

llvm-lipo -create mac-x86_64 mac-arm64 -output universal
reads "universal file, x86-64" universal "macho x86_64" --arch x86_64
reads "universal file, arm64" universal "macho aarch64" --arch arm64
exits "a universal file lists its slices" 2 'choose a slice with --arch \(x86_64, arm64\)' dump universal
exits "a slice that is not there" 2 'no arm slice .*x86_64, arm64' dump --arch arm universal
exits "--arch that a plain file contradicts" 2 'is for aarch64, not x86_64' dump --arch x86_64 mac-arm64
llvm-mc -triple i386-apple-macos -filetype obj -o i386.o /dev/null
llvm-lipo -create i386.o mac-arm64 -output universal
reads "the only usable slice needs no --arch" universal "macho aarch64"

# The odd size leaves the members after it at addresses that are no multiple of 8.
printf odd >notes.txt
cp x86_64.o a-name-longer-than-sixteen-bytes.o
llvm-mc -triple $linux -filetype obj -o plain.o /dev/null
for format in gnu bsd; do
    llvm-ar rc --format=$format $format.dll notes.txt a-name-longer-than-sixteen-bytes.o plain.o old.o
    same "$format archive, whatever its name" "a-name-longer-than-sixteen-bytes.o old.o 6 6" \
        "$(query '[.functions[0, 3].member, (.functions | length), ([.functions[].safepoints[]] | length)]
            | join(" ")' $format.dll)"
done
llvm-ar rc coff.a shop.obj
reads "archive of COFF objects" coff.a "coff x86_64"

finish
