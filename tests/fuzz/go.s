# A synthetic Go 1.20 module for amd64: real ones are too large to mutate well.
.text
.globl start
start:
    sub $40, %rsp; call leaf; call *%rax; call leaf; add $40, %rsp; ret
    .org start + 32
leaf:
    call start; ret
    .org start + 48

.section .gopclntab, "a"
header: .long 0xfffffff1; .byte 0, 0, 1, 8
    .quad 2, 2, 0, names - header, units - header, files - header, pcs - header, index - header
names: .asciz "main.(*Cart).total"
leaf_name: .asciz "example.org/shop%2ev2.Map[go.shape.int]"
    .p2align 2
units: .long 0, other_file - files
files: .asciz "/src/cart.go"
other_file: .asciz "list.go"
pcs: .byte 0
sp: .byte 2, 4, 80, 16, 79, 1, 0
file: .byte 2, 9, 2, 2, 1, 10, 0
line: .byte 26, 9, 4, 2, 1, 10, 0
unsafe: .byte 0, 16, 1, 5, 0
maps: .byte 0, 4, 2, 5, 2, 12, 0
inlined: .byte 0, 9, 2, 2, 1, 10, 0
flat: .byte 2, 6, 0
    .p2align 3
index: .long 0, first - index, 32, second - index, 48, 0
first: .long 0, 0, 16, 0, sp - pcs, file - pcs, line - pcs, 3, 0, 11; .byte 0, 0, 0, 4
    .long unsafe - pcs, maps - pcs, inlined - pcs
    .long 0, locals - funcdata, objects - funcdata, tree - funcdata
second: .long 32, leaf_name - names, 0, 0, flat - pcs, flat - pcs, flat - pcs, 0, 0, 3, 0
end:

.section .rodata
funcdata: .long 2, 2; .byte 1, 3; .p2align 2
locals: .long 2, 3; .byte 5, 2; .p2align 3
objects: .quad 1; .long -32, 16, 16, mask - funcdata
tree: .long 0, leaf_name - names, 4, 20
mask: .byte 3

.section .go.buildinfo, "aw"
    .p2align 4
    .ascii "\377 Go buildinf:"; .byte 8, 2; .zero 16; .byte 8; .ascii "go1.22.3"

.data
    .p2align 3
module: .quad header
    .quad names, units - names, units - names, units, 2, 2, files, pcs - files, pcs - files
    .quad pcs, index - pcs, index - pcs, index, end - index, end - index, index, 3, 3
    .org module + 22 * 8; .quad start
    .org module + 39 * 8; .quad funcdata, funcdata, sections, 1, 1
sections: .quad 0, 48, start
