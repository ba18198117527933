# shellcheck shell=bash
# Synthetic Cangjie programs for every container, as assembly. Sourced after tap.sh.
# Each has three functions: one with rows, one without a recorded name, one without a map.
#
# Variables that change what `program` writes:
#   flags     the GC flags             versions  the compilers, separated by spaces
#   decoy     code before the first function      short     Mach-O: 28-byte descriptors
#   extra     anything else, at the end           thumb     Arm: Thumb code
#   comdat    a section for each descriptor

# llvm-lipo and ld64.lld are on the path only with a version suffix, if at all.
PATH=$PATH:$(llvm-config --bindir)

# section KIND NAME FLAGS
section() {
    case $1 in
    elf) echo ".section $2,\"a$3\"" ;;
    coff) echo ".section $2,\"d$3\"" ;;
    macho) echo ".section __CJ_METADATA,$2" ;;
    esac
}

# code TRIPLE NUMBER SYMBOL: 128 bytes that point at descriptor NUMBER.
code() {
    printf '%s\n' ".p2align 4" ".globl $3"
    case $1 in
    x86_64-apple*) echo "$3: push %rbp; mov %rsp, %rbp; call 1f; 1: lea d$2(%rip), %r10" ;;
    arm64-apple*) printf '%s\n' "$3:" "1: stp x29, x30, [sp, #-16]!" "mov x29, sp" "adr x9, 1b" \
        "adrp x10, d$2@PAGE" "add x10, x10, d$2@PAGEOFF" ;;
    *windows*) echo ".def $3; .scl 2; .type 32; .endef; .long d$2 - .; $3: push %rbp" ;;
    x86_64*) echo ".type $3, %function; .long d$2 - .; $3: push %rbp" ;;
    aarch64*) echo ".type $3, %function; .long d$2 - .; $3: stp x29, x30, [sp, #-16]!" ;;
    arm*) echo "${thumb:+.thumb;} .type $3, %function; .long d$2 - .; $3: push {r4, lr}" ;;
    esac
    echo ".org $3 + 128"
}

# descriptor KIND NUMBER MAP NAME
descriptor() {
    echo "d$2: .long $3, 128, $4 - d$2, directory - d$2, file - d$2, dictionary - d$2, 0"
    if [[ $1 == macho && $2 != "${short-}" ]]; then echo ".long 0"; fi
}

# table KIND NUMBER: the contents of a table, in the order of the names in `program`.
table() {
    local version
    case $2 in
    0)
        descriptor "$1" 0 "rows - d0" total
        if [[ ${comdat-} ]]; then section "$1" "$comdat" w; fi
        descriptor "$1" 1 "no_rows - d1" nameless
        descriptor "$1" 2 0 main
        ;;
    1) printf '%s\n' "dictionary: .long 999, 8" \
        ".asciz \"${prefix}_CN,4shop,5total,Hv,4main,cart.cj,/src,\"" ;;
    2) printf '%s\n' "total: .byte 1, 2, 3, 4, 0" "main: .byte 1, 2, 5, 4" "nameless: .byte 0" \
        "file: .byte 6, 0" "directory: .byte 7, 0" ;;
    3) printf '%s\n' "no_rows: .byte 0, 0, 4" "rows:" \
        ".byte 0x8c,4,0x33,0x32,0x33,0x32,0xa3,4,0x2a,0,0,0,0x49,0,0,0x51,0,0,0,0x91,0xc1,0,0x7c,0" \
        ".byte 0,0,0x40,0x18,0,0xc3,0xd,8,0,0,0x82,0x80,0xc1,0xc1,0xe,0x76,0x81,0x23,0xc4,0x3e" \
        ".byte 0x80,0,0" ;;
    4) echo ".byte ${flags-1, 1, 1}" ;;
    5) for version in ${versions-1.0.5}; do echo "$pointer v$version"; done ;;
    esac
}

# header KIND SIZE ENTRY...: a header of SIZE bytes, then the tables. An ENTRY is a table's number
# or - for one that is empty; "versions" is the lone position of 1.x.
header() {
    local kind=$1 size=$2 entry number position=".long" from=" - header"
    if [[ $kind == coff ]]; then position=.quad from=; fi
    echo ".p2align 4; header: .long 0x12345678, 0x80000000, 0, 0"
    for entry in "${@:3}"; do
        case $entry in
        versions) echo "$position t5$from" ;;
        -) echo "$position t0$from; .long 0" ;;
        *) echo "$position t$entry$from; .long e$entry - t$entry" ;;
        esac
    done
    echo ".org header + $size"
    for number in 5 0 1 2 3 4; do
        if [[ $number != 5 || $3 == versions ]]; then
            echo ".p2align 4; t$number:"
            table "$kind" "$number"
            echo "e$number:"
        fi
    done
}

# program TRIPLE LAYOUT [SECTION]: LAYOUT is named, named-0.x, short-names, 1.x, 0.x or 0.2x; the
# last three have a header in SECTION.
program() {
    local kind=elf prefix='' pointer=.quad names=() number version wide=0
    case $1 in
    *windows*) kind=coff wide=64 ;;
    *apple*) kind=macho prefix=_ ;;
    arm*) pointer=.long && echo ".arch armv7-a" ;;
    esac
    printf '%s\n' .text "${decoy-}"
    code "$1" 0 "${prefix}start"
    code "$1" 1 "${prefix}_CN4shop3addHv"
    code "$1" 2 "${prefix}last"
    echo .data
    for version in $(tr ' ' '\n' <<<"${versions-1.0.5}" | sort -u); do
        echo "v$version: .asciz \"$version\""
    done
    case $kind-$2 in
    macho-*) names=(__cj{methodinfo,strpooldict,strpool,stackmap,gcflags,sdkversion}) ;;
    *-named) names=(.cjmetadata.{methodinfo,stringpooldict,stringpool,stackmap,gcflags,sdk.version}) ;;
    *-named-0.x) names=(.cjmetadata.rw.{methodinfo,stringpooldict,stringpool,stackmap,gcflags}) ;;
    *-short-names) names=(.cj{mthd,spdct,sp,sm,gcflg,sdkv}) ;;
    *) section $kind "${3-.cjmetadata}" w ;;
    esac
    for number in "${!names[@]}"; do
        section $kind "${names[number]}" w
        table $kind "$number"
    done
    case $2 in
    1.x) header $kind $((176 + wide)) versions 0 - 1 2 3 - - - - - - - - - 4 ;;
    0.x) header $kind $((144 + wide)) 0 - - - 1 2 3 - - - - - 4 ;;
    0.2x) header $kind $((160 + wide)) 0 ;;
    esac
    echo "${extra-}"
}

# object FILE TRIPLE LAYOUT [SECTION]
object() {
    program "${@:2}" | llvm-mc -triple "$2" -filetype obj -o "$1"
}

# linked FILE TRIPLE LAYOUT [SECTION]; `link` holds more options for the linker.
linked() {
    local options
    read -ra options <<<"${link-}"
    object "$1.o" "${@:2}"
    case $2 in
    *windows*) lld-link /entry:start /subsystem:console "${options[@]}" "/out:$1" "$1.o" ;;
    *apple*) ld64.lld -arch "${2%%-*}" -platform_version macos 11 11 -e _start "${options[@]}" \
        -o "$1" "$1.o" ;;
    *) ld.lld -e start "${options[@]}" -o "$1" "$1.o" ;;
    esac
}

# query FILTER ARGUMENT...: jq over the dump.
query() {
    "$SMVIEW" dump --json "${@:2}" | jq -r "$1"
}

# reads NAME FILE "CONTAINER ARCH" [OPTION...]: all that the descriptors and maps hold is found.
reads() {
    same "$1" "$3
shop.total() /src cart.cj 128 72 42,81,124
/src cart.cj 128 0
shop.main() /src cart.cj 128" "$(query '"\(.container) \(.arch)", (.functions | del(.[1].demangled)[]
        | [.demangled, .directory, .file, .size, .frame_size, ([.safepoints[].offset] | join(","))]
        | map(select(. != null and . != "")) | join(" "))' "$2" "${@:4}")"
}

# located NAME FILE [UNSTRIPPED]: the functions are where the symbols are.
located() {
    local address expected=
    for address in $(llvm-nm -n "${3-$2}" | awk '$3 ~ /^_?(start|_CN4shop3addHv|last)$/ { print $1 }'); do
        expected+=$(printf '0x%x ' $((16#$address & ~1)))
    done
    same "$1" "${expected:-no symbols}" "$(query '[.functions[].address + " "] | add' "$2")"
}

# offset_of FILE PATTERN: the file offset of the first bytes that match (grep -P).
offset_of() {
    LC_ALL=C grep -obUaP -- "$2" "$1" | LC_ALL=C sed -n '1s/:.*//p'
}

# number_at FILE OFFSET: the 32-bit number there.
number_at() {
    echo $(($(od -An -tu4 --endian=little -j $(($2)) -N4 "$1")))
}

# little NUMBER: its four bytes in hex, for poke.
little() {
    printf '%02x' $(($1 & 255)) $(($1 >> 8 & 255)) $(($1 >> 16 & 255)) $(($1 >> 24 & 255))
}
