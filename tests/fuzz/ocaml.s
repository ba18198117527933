# A synthetic OCaml 5.2 frame table, with allocations, inlining and a callback. CALL is replaced.
.text
.globl camlShop.total_7, caml_call_gc, camlShop.frametable
camlShop.total_7:
    CALL caml_call_gc
1:  CALL caml_call_gc
2:  CALL caml_call_gc
caml_call_gc:
3:  CALL caml_call_gc
4:  ret

.data
    .p2align 3
camlShop.frametable:
    .quad 4
    .quad 4b; .short 0xffff, 0; .p2align 3
    .quad 3b; .short 33, 1, 1; .p2align 2; .long 5f - .; .p2align 3
    .quad 2b; .short 51, 3, 1, 5, 16; .byte 2, 0, 255; .p2align 2; .long 0, 5f - .; .p2align 3
    .quad 1b; .short 32, 2, 0, 8; .p2align 3
5:  .long 8f - . + 1, 7 << 19 | 2 << 10 | 9 << 3
    .long 9f - ., 30 << 19 | 4 << 10 | 20 << 3
6:  .asciz "shop.ml"
7:  .asciz "list.ml"; .p2align 2
8:  .long 7b - .; .asciz "List.cons"; .p2align 2
9:  .long 6b - .; .asciz "Shop.total"; .p2align 3
