#!/bin/bash
# Synthetic OCaml frame tables: AArch64, other containers and releases, and damage.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
if ! command -v llvm-mc >/dev/null; then
    echo "1..0 # SKIP no llvm-mc"
    exit
fi

# module FILE [TRIPLE [PREFIX]] < TABLE: a function of four calls, which return to L1 to L4.
module() {
    local triple=${2:-aarch64-linux} prefix=${3:-camlShop.} call=bl private=.L
    [[ $triple != x86* ]] || call=call
    [[ $triple != *apple* ]] || private=L
    {
        printf '.text\n.globl "%s"\n"%s":\n' "${prefix}total_7"{,}
        printf "$call caml_call_gc\nL%s:\n" 1 2 3 4
        printf '.data\n.p2align 3\n.globl "%s"\n"%s":\n' "${prefix}frametable"{,}
        tr ';' '\n'
    } | sed -E "s/\bL([0-9]|at|name|file|other|inner|outer)\b/$private\1/g" | llvm-mc -triple "$triple" -filetype obj -o "$1"
}

rows() { "$SMVIEW" dump --json "$1" | jq -r -f "$SOURCE_DIR/tests/formats/ocaml/rows.jq"; }
ask() { "$SMVIEW" dump --json "$1" 2>/dev/null | jq -c "$2"; }

# located LOW HIGH [COLUMNS]: one descriptor whose location has those two halves.
located() {
    echo ".quad 1, L1; .short 17, 0; .long Lat - .; Lat: .long Lname - . + $1, $2
        Lfile: .asciz \"shop.ml\"; .p2align 2; Lname: .long Lfile - .; ${3:-}
        .asciz \"Shop.total\"; .p2align 3"
}

module arm64.o <<'END'
.quad 4
.quad L4; .short 0xffff, 0; .p2align 3
.quad L3; .short 34, 1, 1; .byte 0; .p2align 3
.quad L2; .short 51, 5, 1, 31, 33, 45, 16; .byte 2, 0, 255; .p2align 2; .long 0, Lat - .; .p2align 3
.quad L1; .short 32, 2, 0, 8; .p2align 3
Lat: .long Linner - . + 1, 7 << 19 | 2 << 10 | 9 << 3
.long Louter - ., 30 << 19 | 4 << 10 | 20 << 3
Lfile: .asciz "shop.ml"
Lother: .asciz "li\033st.ml"; .p2align 2
Linner: .long Lother - .; .asciz "List.cons"; .p2align 2
Louter: .long Lfile - .; .asciz "Shop.total"; .p2align 3
END
same "AArch64 registers, slots, allocations and inlining" "camlShop.total_7 4 32 sp+0 sp+8;;
camlShop.total_7 8 48 x0 x15 x19 x25 sp+16; 1 256; unknown List.cons (li^st.ml:7:2-9) inlined in Shop.total (shop.ml:30:4-20)
camlShop.total_7 12 32 x0;;
camlShop.total_7 16 32;;" "$(rows arm64.o | tr '\033' ^)"
same "kinds and lines" '["shop.ml",[null,null],[null,7],["poll",null],["callback",null]]' \
    "$(ask arm64.o '.functions[] | [.file, (.safepoints[] | [.kind, .line])]')"
exits "check" 0 ' 0 errors, 0 warnings in 1 function, 4 safepoints' check arm64.o
exits "a register is explained" 0 'register 33>>1 = 16 .*: x19' fields --json arm64.o Shop.total
exits "a length is explained" 0 '255\+1 = 256 words' fields --json arm64.o Shop.total
also same "no escape from a name gets through" 0 \
    "$({ "$SMVIEW" dump arm64.o && "$SMVIEW" fields arm64.o Shop.total; } | grep -c $'\e')"

while read -r triple prefix; do
    located 0 '7 << 19 | 2 << 10 | 9 << 3' | module other.o "$triple" "$prefix"
    same "$triple" '[["Shop.total",7]]' \
        "$(ask other.o '[.functions[] | [.demangled, .safepoints[].line]]')"
done <<'END'
arm64-apple-macos _camlShop.
x86_64-apple-macos _camlShop$
x86_64-windows-msvc camlShop$
END

# The AArch64 emitter's .asciz for each 80 bytes. A string of whole parts ends all the same.
in_parts() { fold -w 80 <<<"$1" | sed 's/.*/.asciz "&"/'; }
for length in 79 80 81 160 200 320; do
    printf -v long "%${length}s" ''
    name=${long// /n} path=${long// /p}
    module long.o <<END
.quad 1, L1; .short 17, 0; .long Lat - .
Lat: .long Linner - . + 1, 7 << 19 | 2 << 10 | 9 << 3
.long Louter - ., 30 << 19 | 4 << 10 | 20 << 3
Lother: $(in_parts "$path")
Lfile: $(in_parts "${path//p/q}"); .p2align 2
Linner: .long Lother - .; $(in_parts "$name"); .p2align 2
Louter: .long Lfile - .; .asciz "Shop.total"; .p2align 3
END
    same "names and paths of $length bytes are whole" \
        "[\"${path//p/q}\",\"$path\",\"$name ($path:7:2-9) inlined in Shop.total (${path//p/q}:30:4-20)\"]" \
        "$(ask long.o '.functions[] | [.file, (.safepoints[] | .file, .debug[])]')"
    exits "and no part is taken for padding" 0 ' 0 errors, 0 warnings' check long.o
done
aside same "a position is cut as in a backtrace" "${name::80}|${path::80}:7" \
    "$("$BUILD_DIR/tests/lib/positions" long.o | head -n 1 | cut -d'|' -f3,4)"

# packing NAME EXPECTED LOW HIGH [COLUMNS]
packing() {
    located "${@:3}" | module packed.o
    same "$1" "[\"Shop.total (shop.ml$2)\"]" "$(ask packed.o '.functions[].safepoints[].debug')"
}
packing "5.1 packs one line" :7:2-9 '9 << 26' '7 << 12 | 2 << 4'
packing "5.1, far down a file" :130:2-9 '9 << 26' '130 << 12 | 2 << 4'
packing "5.2 packs a range" :7:2-8:10 '5 << 26' '7 << 19 | 1 << 16 | 2 << 10 | 10 << 3'
packing "5.2 extends what does not fit" :5000:70-5009:300 '9 << 26' '1 << 31 | 5000 << 12' \
    '.short 70, 300; .long 900'
packing "what could be either has no line" "" '9 << 26' '400 << 12 | 2 << 4'

# refused NAME PATTERN TABLE [TRIPLE]
refused() {
    module bad.o "${4:-}" <<<"$3"
    exits "$1" 2 "$2" dump bad.o
}
one='.quad L1; .short 16, 0; .p2align 3'
refused "4.10" 'as OCaml 4\.10 and older' '.quad 1, L1; .short 17, 0; .p2align 3; .quad Lat; Lat: .quad 0, 0'
refused "relative return addresses" 'as OxCaml' '.quad 1; .long L1 - .; .short 16, 0; .quad 0'
refused "32-bit Arm" '32-bit Arm' '.long 1, L1; .short 16, 0' armv7-linux
refused "an unknown flag" 'frame word 0x14 has the unknown flag 0x4' '.quad 1, L1; .short 20, 0'
refused "a table without its count" 'no room for another descriptor' '.long 1'
refused "a count past the table" 'file offset 0x68: no room .* at file offset 0x50, which counts 1000000000000 ' \
    ".quad 1000000000000; $one"
same "the descriptors before it stay" '[[1,false],[0,true]]' \
    "$(ask bad.o '[.functions[] | [(.safepoints | length), has("error")]]')"
refused "a return address in no code" 'file offset 0x68: 0x1 is no address in code' ".quad 2; $one; .quad 1, 0"
refused "live offsets past the table" 'rows/1/live_count at bit 208: file offset 0x72: .* 9 live offsets' \
    ".quad 2; $one; .quad L2; .short 16, 9, 0, 0"
exits "check names the field" 1 'rows/1/live_count' check bad.o
exits "fields shows what came before" 2 'rows/0/frame_size' fields bad.o Shop.total
refused "lengths past the table" 'a descriptor of 213 bytes' '.quad 1, L1; .short 18, 0; .byte 200, 0'
refused "an unknown register" 'rows/0/live/0 .* register 23' '.quad 1, L1; .short 16, 1, 47'
exits "check knows it as one" 1 'unknown-register' check bad.o
refused "a location past the table" 'rows/0/debug/0 .* location at file offset 0x1064 is past' \
    '.quad 1, L1; .short 17, 0; .long 4096'
refused "a name past the table" 'has a name that is past' "$(located 4096 0)"
refused "a file before the table" 'has a file name that is outside' \
    '.quad 1, L1; .short 17, 0; .long 4, 8, 0, -4096, 0'
refused "endless inlining" 'deeper than the limit of 1024' \
    '.quad 1, L1; .short 17, 0; .long 4; .rept 1100; .long Lname - . + 1, 0; .endr; Lname: .long 4, 0'
refused "one long chain many times over" 'written out, pass the limit' \
    '.quad 1, L1; .short 19, 0; .byte 255; .zero 255; .rept 255; .long Lat - .; .endr
    Lat: .rept 200; .long Lname - . + 1, 0; .endr; .long Lname - ., 0; Lname: .long 4, 0'

module arm.o armv7-linux <<<'.long 1, L1; .short 16, 0'
llvm-ar rc mixed.a arm64.o arm.o
exits "check names a member that is not supported" 1 'member arm\.o: .*32-bit Arm' check mixed.a
exits "dump does not call it damaged" 2 '^  not read: member arm\.o: .*32-bit Arm' dump mixed.a

module twice.o <<<".quad 2; $one; $one"
exits "a repeated return address" 1 'repeated-pc' check twice.o
finish
