#!/bin/bash
# What cannot be read gets its own message. All files here are synthetic.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/image/fixtures.sh
. "$SOURCE_DIR/tests/image/fixtures.sh"

linux=x86_64-linux-gnu
windows=x86_64-pc-windows-gnu
linked elf $linux 1.x
linked pe.exe $windows short-names
linked mac x86_64-apple-macos named
object coff.obj $windows short-names
object elf.o $linux named

# cut_off FILE SIZE PATTERN
cut_off() {
    head -c $(($2)) "$1" >damaged
    exits "$1 cut short: $3" 2 "$3" dump damaged
}

# changed FILE OFFSET HEX PATTERN
changed() {
    cp "$1" damaged
    poke damaged "$2" "$3"
    exits "$1 changed: $4" 2 "$4" dump damaged
}

cp elf overwritten
poke overwritten "$(readelf -hW elf | awk '/Start of section headers/ { print $5 }')" \
    0100000004000000000000000000000000000000000000000000ff7f000000000000ff7f00000000
same 'section 0 may hold anything' "$("$SMVIEW" dump - <elf)" "$("$SMVIEW" dump - <overwritten 2>&1)"

at() {
    printf 'file offset 0x%x' $(($1))
}

: >empty
exits "an empty file" 2 'is empty' dump empty
echo "MZ is how this text begins, and it goes on for longer than a DOS header does." >text
exits "text" 2 'not a binary' dump text
unhex cafebabe00000034 >Java.class
exits "a Java class is no universal file" 2 'not a binary' dump Java.class
for triple in i686-linux-gnu riscv64-linux-gnu powerpc64-linux-gnu i686-pc-windows-gnu i386-apple-macos; do
    llvm-mc -triple $triple -filetype obj -o foreign.o /dev/null
    exits "$triple" 2 'unsupported architecture' dump foreign.o
done
exits "a Mach-O object" 2 'Mach-O object files are not supported' dump mac.o
llvm-mc -triple $linux -filetype obj -o plain.o /dev/null
exits "an object without maps" 1 'no stack maps' dump plain.o
llvm-objcopy --only-keep-debug elf debug
exits "sections without contents" 1 'no stack maps' dump debug

linked ancient $linux 0.2x
exits "a header that is too old" 2 'too old' dump ancient
llvm-objcopy --strip-sections ancient
exits "the same without section headers" 2 'too old' dump ancient
linked ancient.exe $windows 0.2x
exits "the same in a PE file" 2 'too old' dump ancient.exe

sections=$(number_at elf 40)
cut_off elf 30 "$(at 0): truncated ELF header"
cut_off elf "$sections + 70" "$(at "$sections"): truncated section header table"
changed elf 16 0400 'core dump'
changed elf 58 2000 'section header table have 32 bytes, not 64'
changed elf 62 f000 'inconsistent section header table'
changed elf 56 f000 "$(at 64): truncated program header table"
changed elf "$sections + 64 + 32" ffffff00 'truncated section \.text'
changed elf "$sections + 64 + 16" f0ffffffffffffff 'runs past the last address'
cp elf overlapping
for number in 1 2 3; do
    poke overlapping "$sections + 64 * $number + 24" "0000000000000000$(little "$(wc -c <elf)")"
done
exits "sections that cover the file again and again" 2 'overlaps others' dump overlapping
llvm-objcopy --strip-sections elf bare
cut_off bare "$(wc -c <bare) - 1" 'truncated segment'

header=$(offset_of elf '\x78\x56\x34\x12')
descriptor=$((header + $(number_at elf "$header + 20")))
changed elf "$header" 00 "$(at "$header"): section .cjmetadata does not begin with a Cangjie header"
changed elf "$header + 24" 00000100 "$(at "$header + 20"): .* 65536 bytes of descriptors"
changed elf "$header + 24" 04000000 "$(at "$descriptor"): truncated descriptor"
changed elf "$header + 136" 00000000 'without GC flags'
changed elf "$descriptor" 04000000 "$(at "$descriptor"): the descriptor's map lies outside the table"
same "that is the error of one function" "true false false" \
    "$(query '[.functions[] | .error != null | tostring] | join(" ")' damaged 2>/dev/null)"
poke damaged "$header + 24" 00000000
exits "a header without descriptors" 1 'no stack maps' dump damaged

# names WHAT EXPECTED: the names in `damaged`.
names() {
    same "$1" "$2" "$(query '[.functions[].name] | join(",")' damaged 2>/dev/null)"
}
cp elf damaged
poke damaged "$descriptor + 8" 00000070
names "a name outside the file is lost alone" ,_CN4shop3addHv,_CN4shop4mainHv
cp elf damaged
poke damaged "$(offset_of elf '\x01\x02\x05\x04\0')" 08
names "so is one with a piece that only the dictionary's count promises" _CN4shop5totalHv,_CN4shop3addHv,
flags="1, 1, 1, 1, 1, 0" linked disagreeing $linux 1.x
exits "GC flags that disagree" 0 'object files disagree' dump disagreeing

llvm-strip --strip-all -o stripped.o elf.o
exits "a stripped object" 2 'lost its relocations' dump stripped.o
# The table's first entry is at its own offset 0 and of type R_X86_64_PC32.
relocation=$((16#$(llvm-readelf -r elf.o | sed -n "s/.*'.rela.cjmetadata.methodinfo' at offset 0x\([0-9a-f]*\).*/\1/p")))
changed elf.o "$relocation" 00100000 "$(at "$relocation"): relocation 0 .* outside the section"
changed elf.o "$relocation + 12" ffff0000 "$(at "$relocation"): .* a symbol that does not exist"
changed elf.o "$relocation + 8" 0a "map has a relocation that cannot be applied"

pe=$(number_at pe.exe 60)
cut_off pe.exe 40 'truncated DOS header'
cut_off pe.exe "$pe + 10" "$(at "$pe"): truncated PE header"
cut_off pe.exe "$pe + 30" 'truncated optional header'
cut_off pe.exe "$pe + 300" 'truncated section table'
cut_off pe.exe 1030 'truncated section \.text'
changed pe.exe "$pe" 4e "$(at "$pe"): no PE signature"
changed pe.exe "$pe + 4" 4c01 'unsupported architecture: PE machine 0x14c'
changed pe.exe "$pe + 24" 0b01 'not that of a 64-bit PE file'

cut_off coff.obj 10 'truncated COFF header'
cut_off coff.obj "$(number_at coff.obj 8) + 5" 'truncated symbol table'
cut_off coff.obj "$(wc -c <coff.obj) - 1" 'truncated string table'
changed coff.obj 52 ff7f 'truncated relocation table'
relocation=$(number_at coff.obj 44)
changed coff.obj "$relocation + 4" ffff0000 "$(at "$relocation"): .* a symbol that does not exist"

cut_off mac 20 'truncated Mach-O header'
cut_off mac 100 "$(at 32): truncated table of load commands"
changed mac 36 00000000 "$(at 32): load command 0 has an impossible size"
changed mac 96 09000000 "$(at 32): a segment command of 72 bytes cannot hold 9 sections"
llvm-lipo -create mac -output universal
cut_off universal 20 'truncated list of slices'
cut_off universal 5000 "$(at 4096): truncated slice"
changed universal 4096 00 'the slice is no Mach-O file'
changed universal 4132 00000000 "$(at 4128): load command 0"

llvm-ar rcT thin.a elf.o
exits "a thin archive" 2 'thin archive' dump thin.a
llvm-ar rc text.a text
exits "an archive without objects" 1 'no stack maps' dump text.a
llvm-ar rc mac.a mac.o
exits "an archive of Mach-O objects" 2 'member mac.o: Mach-O object files' dump mac.a

for name in first.o the-second-has-a-long-name.o third.o; do cp elf.o $name; done
llvm-ar rcS --format=gnu three.a first.o the-second-has-a-long-name.o third.o
second=$(offset_of three.a '/0 {14}')
third=$(offset_of three.a 'third\.o/')
# survivors MEMBERS: those that `damaged` still shows.
survivors() {
    same "still shown: $1" "$1" "$(query '[.functions[].member] | unique | join(" ")' damaged 2>/dev/null)"
}
changed three.a "$second + 58" 0000 "$(at "$second"): not a member header"
survivors "first.o third.o"
changed three.a "$second + 48" 393939393939 "long-name.o: $(at "$second + 60"): truncated member"
survivors "first.o third.o"
changed three.a "$second + 1" 393939 "$(at "$second"): a member's long name is not where"
survivors "first.o third.o"
changed three.a "$second + 60 + 60" ff00 'member the-second.*: file offset .* truncated section header'
survivors "first.o third.o"
cut_off three.a "$third + 30" "$(at "$third"): truncated member header"
survivors "first.o the-second-has-a-long-name.o"

finish
