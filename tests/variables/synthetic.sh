# shellcheck shell=bash
# Synthetic DWARF 4 for the function `total` of tests/image/fixtures.sh, which is sourced first.
# Its rows have, in this order:
#   +0x2a  line 12  rbx [rbp-40]
#   +0x51  line 14  rbx [rbp-40] [rbp-56], r12 derived from [rbp-40], and [rbp-64]
#   +0x7c  line 12  rdi
# Entries are assembly, and may use the macros and the types below.

# The first number of an entry is its form: tag, children, then each attribute and how it is stored.
dwarf_forms='
    .byte 1, 0x11, 1, 0x25, 8, 0x11, 1, 0x12, 6, 0, 0
    .byte 2, 0x2e, 1, 0x11, 1, 0x12, 6, 0x40, 0x18, 0, 0
    .byte 3, 0x0b, 1, 0x11, 1, 0x12, 6, 0, 0
    .byte 4, 0x1d, 1, 0x11, 1, 0x12, 6, 0x59, 0x0b, 0, 0
    .byte 5, 0x34, 0, 3, 8, 0x49, 0x13, 0x3b, 0x0b, 2, 0x18, 0, 0
    .byte 6, 0x34, 0, 3, 8, 0x49, 0x13, 2, 0x17, 0, 0
    .byte 7, 0x13, 1, 3, 8, 0x0b, 0x0b, 0, 0
    .byte 8, 0x02, 1, 3, 8, 0x0b, 0x0b, 0, 0
    .byte 9, 0x17, 1, 3, 8, 0x0b, 0x0b, 0, 0
    .byte 10, 0x0d, 0, 3, 8, 0x49, 0x13, 0x38, 0x0b, 0, 0
    .byte 11, 0x0f, 0, 0x49, 0x13, 0, 0
    .byte 12, 0x26, 0, 0x49, 0x13, 0, 0
    .byte 13, 0x01, 1, 0x49, 0x13, 0, 0
    .byte 14, 0x21, 0, 0x37, 0x0b, 0, 0
    .byte 15, 0x34, 0; .fill 200, 2, 0x193f; .byte 0, 0
    .byte 16, 0x05, 0, 3, 8, 0x49, 0x13, 2, 0x18, 0, 0
    .byte 0'

dwarf_macros=$(
    cat <<'END'
.set fbreg, 0x91; .set rbx_, 0x53; .set r12_, 0x5c; .set deref, 6; .set piece, 0x93
.macro end_; .byte 0; .endm
.macro function from=0; .byte 2; .quad start + \from; .long 128; .byte 1, 0x56; .endm
.macro block from, to; .byte 3; .quad start + \from; .long \to - \from; .endm
.macro inlined from, to, line; .byte 4; .quad start + \from; .long \to - \from; .byte \line; .endm
.macro fixed name, type, line, bytes:vararg
    .byte 5; .asciz "\name"; .long \type - unit; .byte \line, 2f - 1f; 1: .byte \bytes; 2:
.endm
.macro parameter name, type, at; .byte 16; .asciz "\name"; .long \type - unit; .byte 2, fbreg, \at; .endm
.macro listed name, type, list; .byte 6; .asciz "\name"; .long \type - unit, \list - lists; .endm
.macro place from, to, bytes:vararg; .quad \from, \to; .short 2f - 1f; 1: .byte \bytes; 2:; .endm
.macro last_place; .quad 0, 0; .endm
.macro record form, name, size; .byte \form; .asciz "\name"; .byte \size; .endm
.macro member name, type, at; .byte 10; .asciz "\name"; .long \type - unit; .byte \at; .endm
.macro made form, type; .byte \form; .long \type - unit; .endm
# The slots' offsets, as DWARF writes small signed numbers.
.set at40, 128 - 40; .set at48, 128 - 48; .set at56, 128 - 56; .set at64, 128 - 64
END
)

dwarf_types='
    cart: record 8, Cart, 80; member owner, pointer, 8; end_
    constant: made 12, cart
    pointer: made 11, cart
    two: made 13, pointer; .byte 14, 2; end_
    order: record 7, Order, 32; member first, pointer, 0; member rest, two, 8; member last, pointer, 24; end_
    either: record 9, Either, 16; member one, pointer, 0; member both, two, 0; end_
    closure: record 7, "() -> Unit", 32; member code, pointer, 0; member state, pointer, 16; end_
    option: record 7, Option, 80; member value, cart, 0; end_'

# described FILE ENTRIES [LISTS]: links the program, with ENTRIES as the children of its unit.
# `triple` and `producer` change the target and the compiler's name.
described() {
    local triple=${triple-x86_64-linux-gnu} traits='""'
    [[ $triple != *windows* ]] || traits='"dr"'
    extra="$dwarf_macros
        .section .debug_abbrev, $traits; $dwarf_forms
        .section .debug_info, $traits
        unit: .long unit_end - unit - 4; .short 4; .long 0; .byte 8
        .byte 1; .asciz \"${producer-synthetic}\"; .quad start; .long 128
        $dwarf_types
        $2
        end_; unit_end:
        .section .debug_loc, $traits; lists: last_place
        ${3-}" linked "$1" "$triple" 1.x
}

sample_entries() {
    echo 'function; fixed whole, order, 0, fbreg, at64; block 0, 0x40; fixed held, pointer, 0, rbx_; end_; end_'
}
